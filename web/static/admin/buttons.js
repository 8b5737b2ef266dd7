// Wired buttons, phones and the wiring wizard.

import { h, patch } from "../dom.js";
import { duration } from "../wording.js";
import { api, toast } from "./api.js";
import { button, field, form, panel, risky, table, tick } from "./parts.js";

export async function buttonsTab(latest, send) {
  const { names } = await api("GET /api/settings");
  const label = (number) => ({ "-1": "Host: right", "-2": "Host: wrong" })[number] ?? `${number + 1}. ${names[number] ?? ""}`;
  const [health, phones, wizard, seats] = [h(""), h(".stack"), h(".stack", { "aria-live": "polite" }), h(".grid")];

  const pads = new Map([...names.keys(), -1, -2].map((number) => {
    let down = false;
    const set = (pressed) => () => pressed !== down && send({ type: "key", button: number, down: (down = pressed) });
    const byKey = (pressed) => (event) => [" ", "Enter"].includes(event.key) && set(pressed)();
    return [number, h("button.pad", {
      onpointerdown: set(true), onpointerup: set(false), onpointerleave: set(false), onblur: set(false),
      onkeydown: byKey(true), onkeyup: byKey(false), oncontextmenu: (event) => event.preventDefault(),
    }, label(number))];
  }));

  async function rename(fields) {
    names.splice(0, names.length, ...names.map((_, n) => fields[`name${n}`].value));
    await api("POST /api/settings", { names });
    pads.forEach((pad, number) => { pad.textContent = label(number); });
    toast("The names are saved.");
  }

  function update() {
    const { host, state } = latest;
    for (const line of host.buttons) pads.get(line.button)?.classList.toggle("down", line.down);
    patch(health, [host.buttons, names], () => table("Health", ["Button", "Pin", "State", "Presses", "Bounce", "Longest", "Noise"], host.buttons.map((line) => [
      label(line.button), String(line.pin ?? "–"), line.fault ? h("b.concern", `${line.fault}: set aside`) : line.down ? "down" : "up",
      String(line.presses), duration(line.bounce_us), duration(line.longest_bounce_us), String(line.noise)])));
    patch(seats, state.lobby?.seats, () => state.lobby?.seats.map((seat) => tick(seat.name, {
      checked: seat.seated, "data-key": seat.button, onchange: ({ target }) => api("POST /api/lobby", { button: seat.button, seated: target.checked }),
    })) ?? h("p.hint", "A game is on."));
    patch(phones, [host.phones.map((phone) => [phone.button, phone.name, phone.error_us === null]), host.locked, latest.invitation], () => room(host, latest.invitation));
    patch(wizard, host.wizard, () => wizardStep(host.wizard));
  }

  return {
    update,
    node: [
      panel("Button test", h("p.hint", "Each lights up while its button is down. Pressing one here presses it on the box."), h(".pads", [...pads.values()]), health),
      panel("Seated in the lobby", seats),
      panel("Phones", phones),
      panel("Names", form(rename, h(".grid", names.map((name, n) => field(`Button ${n + 1}`, h("input", { name: `name${n}`, value: name, required: true, maxlength: 80 })))), h(".row", h("button", "Save names")))),
      panel("Wiring wizard", wizard),
    ],
  };
}

function room(host, invitation) {
  const address = `${invitation?.address ?? location.origin}/play`;
  const rename = (phone) => {
    const name = prompt("New name", phone.name);
    return name && api(`PUT /api/phones/${phone.button}`, { name });
  };
  return [
    h(".row", h("img.qr", { src: `/qr.svg?text=${encodeURIComponent(`${address}#${host.code}`)}`, alt: "QR code to play" }), h("p", `${address}, room `, h("b", host.code))),
    h("p.hint", "The Pi’s own hotspot holds only 7 to 10 phones. For a whole class, use the school’s network or a travel router."),
    tick("Lock the room", { checked: host.locked, "data-key": "lock", onchange: ({ target }) => api("POST /api/room", { locked: target.checked }) }),
    host.phones.length > 0 && table("Phones", ["Name", "Link", "Change"], host.phones.map((phone) => [phone.name, phone.error_us === null ? "away" : "here", h(".row",
      button("Rename", () => rename(phone), { "aria-label": `Rename ${phone.name}` }),
      risky("Remove", `Remove ${phone.name}?`, () => api(`DELETE /api/phones/${phone.button}`), { "aria-label": `Remove ${phone.name}` }))])),
  ];
}

function wizardStep(wizard) {
  const step = (label, verb, attributes) => button(label, () => api("POST /api/wizard", { do: verb }), { "data-key": verb === "cancel" ? verb : "next", ...attributes });
  if (!wizard) return [h("p.hint", "Wire the buttons to any free pins, and let go of them all. The box finds each one as you slap it."), h(".row", step("Start the wizard", "start"))];
  const pins = wizard.found.filter((pin) => pin !== null);
  return [h("p.status", wizard.prompt ?? "All done."), h("p", pins.length ? `Found on GPIO ${pins.join(", ")}.` : "Nothing found yet."),
    h(".row", wizard.prompt ? step(wizard.found.length < 10 ? "No more seats" : "Not fitted", "skip") : step("Save the wiring", "save", { class: "primary" }), step("Cancel", "cancel"))];
}
