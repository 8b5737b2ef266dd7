// The box's health, sound, microphone, network and power.

import { fill, h } from "../dom.js";
import { reason } from "../wording.js";
import { api, toast } from "./api.js";
import { button, field, form, link, panel, risky, table } from "./parts.js";

export async function boxTab() {
  const [settings, { findings }] = await Promise.all([api("GET /api/settings"), api("GET /api/doctor")]);
  const [meter, heard] = [h("meter", { min: -70, max: 0, value: -70 }), h("p", { role: "status" })];

  async function saveSound({ volume, quiet }) {
    await api("POST /api/settings", { volume: volume.valueAsNumber, quiet_hours: quiet.value.trim() });
    toast("Saved.");
  }

  async function tryVoice() {
    fill(heard, "Say a word when the meter moves…");
    const { hearing, fault } = await api("POST /api/voice/try").finally(() => { meter.value = -70; });
    fill(heard, hearing.heard.length ? `Heard “${hearing.heard.join(" ")}”. ${reason(hearing.reason)}` : fault ?? "Nothing was heard.");
  }

  async function join({ ssid, password }) {
    await api("POST /api/network", { name: ssid.value, password: password.value });
    toast("Trying it. If that fails, the box comes back to this network within a minute.");
  }

  return {
    level: ({ decibels }) => { meter.value = decibels; },
    node: [
      panel("Health", table("Health", ["Part", "State", "Details"], findings.map(({ part, level, text }) => [part, h(level === "fault" ? "b.concern" : "span", level), text]))),
      panel("Sound", form(saveSound, h(".grid",
        field("Volume", h("input", { name: "volume", type: "range", min: 0, max: 100, value: settings.volume })),
        field("Quiet hours, as in 22:00-07:00", h("input", { name: "quiet", value: settings.quiet_hours, pattern: " *\\d?\\d:\\d\\d *- *\\d?\\d:\\d\\d *" }))),
      h(".row", h("button", "Save sound")))),
      panel("Microphone", field("Level", meter), h(".row", button("Try it", tryVoice)), heard),
      settings.installed && panel("Wi-Fi", form(join, h(".grid",
        field("Network", h("input", { name: "ssid", required: true, maxlength: 32 })),
        field("Password", h("input", { name: "password", type: "password", minlength: 8, maxlength: 63, autocomplete: "off" }))),
      h(".row", h("button", "Join")))),
      panel("This box", h(".row", link("Shared screen", "/"), link("LED display", "/matrix"),
        button("Log out", async () => { await api("POST /admin/logout"); location.reload(); }),
        settings.installed && risky("Shut down", "Switch the box off?", async () => { await api("POST /api/shutdown"); toast("Unplug it when the green light stays off."); }))),
    ],
  };
}
