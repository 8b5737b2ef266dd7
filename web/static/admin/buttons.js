// The Buttons tab: the wired and USB buttons, their names and their health.

import { HOST_BUTTONS } from "../lib/keys.js";
import { buttonLabel, isUsb, usbLabel } from "../lib/lobby.js";
import { classes, html } from "../lib/preact.js";
import { usePress } from "../lib/press.js";
import { duration, say } from "../lib/wording.js";
import { api, useReply } from "./api.js";
import { Field, Form, Stored, Submit, Tick } from "./controls.js";
import { useChanges } from "./drafts.js";
import { Hint, Panel, Table } from "./layout.js";
import { Room } from "./room.js";
import { toast } from "./toast.js";
import { UsbDevices } from "./usb.js";
import { Wizard } from "./wizard.js";

/** @import { Send } from "../lib/live.js" */
/** @typedef {Views.HostView["buttons"]} Lines */
/** @typedef {Map<number, string>} Names The names of the wired buttons, and then of the USB ones. */

/** @param {import("./admin.js").TabProps} props */
export function ButtonsTab({ state, host, invitation, send }) {
  /** @type {import("./api.js").Reply<Views.SettingsView>} */
  const settings = useReply("/api/settings");
  if (!settings.data) return null;
  const usbButtons = host.usb.flatMap((device) => device.buttons).sort((one, other) => one.button - other.button);
  const names = new Map(settings.data.names.entries());
  for (const { button, name } of usbButtons) names.set(button, name);
  // A nickname is the name that everyone sees, so it is the one to change.
  for (const [button, name] of names) {
    const seat = state.lobby?.seats.find((one) => one.button === button);
    names.set(button, seat?.name ?? settings.data.nicknames[button] ?? name);
  }
  return html`
    <${UsbDevices} devices=${host.usb} lines=${host.buttons} />
    <${Panel} title=${say.buttons.test}>
      <${Hint}>${say.buttons.aboutTest}<//>
      <${TestPads} names=${names} lines=${host.buttons} send=${send} />
      <${Health} names=${names} lines=${host.buttons} />
    <//>
    <${Panel} title=${say.buttons.seated}><${Seated} lobby=${state.lobby} /><//>
    <${Room} host=${host} invitation=${invitation} />
    <${Names} names=${names} onSaved=${settings.reload} />
    <${Wizard} wizard=${host.wizard} onSaved=${settings.reload} />`;
}

/** @type {(button: number, names: Names) => string} */
function labelOf(button, names) {
  if (button === HOST_BUTTONS.right) return say.buttons.hostRight;
  if (button === HOST_BUTTONS.wrong) return say.buttons.hostWrong;
  return `${isUsb(button) ? usbLabel(button) : button + 1}. ${names.get(button) ?? ""}`;
}

/** @param {{ names: Names, lines: Lines, send: Send }} props */
function TestPads({ names, lines, send }) {
  const wired = [...names.keys()].filter((button) => !isUsb(button));
  const pads = [...wired, ...Object.values(HOST_BUTTONS)].map((button) => {
    const lit = lines.some((line) => line.button === button && line.down);
    return html`<${TestPad} key=${button} button=${button} label=${labelOf(button, names)} lit=${lit} send=${send} />`;
  });
  return html`<div class="pads">${pads}</div>`;
}

/** @param {{ button: number, label: string, lit: boolean, send: Send }} props */
function TestPad({ button, label, lit, send }) {
  const { handlers } = usePress((_, down) => send({ type: "key", button, down }));
  return html`<button type="button" class=${classes("pad", lit && "down")} ...${handlers}>${label}</button>`;
}

/** @param {{ names: Names, lines: Lines }} props */
function Health({ names, lines }) {
  const rows = lines.map((line) => [
    labelOf(line.button, names),
    line.pin ?? "–",
    stateOf(line),
    line.presses,
    duration(line.bounce_us),
    duration(line.longest_bounce_us),
    line.noise,
  ]);
  return html`<${Table} label=${say.buttons.health} headings=${say.buttons.healthHeadings} rows=${rows} />`;
}

/** @param {Lines[0]} line */
function stateOf({ fault, down }) {
  if (fault) return html`<b class="concern">${say.buttons.setAside(fault)}</b>`;
  return down ? say.buttons.down : say.buttons.up;
}

/** @param {{ lobby: Views.LobbyView | null }} props */
function Seated({ lobby }) {
  if (!lobby) return html`<${Hint}>${say.buttons.gameIsOn}<//>`;
  const ticks = lobby.seats.map(({ button, name, seated }) => {
    const save = (/** @type {boolean} */ ticked) => api("POST /api/lobby", { button, seated: ticked });
    return html`<${Stored} key=${button} control=${Tick} label=${name} value=${seated} save=${save} />`;
  });
  return html`<div class="grid">${ticks}</div>`;
}

/** @param {{ names: Names, onSaved: () => void }} props */
function Names({ names, onSaved }) {
  const changes = useChanges("button names", Object.fromEntries(names));
  async function save() {
    for (const button of [...names.keys()].map(String)) {
      /** @type {import("./drafts.js").SendChanges} */
      const send = (changed, was) =>
        api(`PUT /api/settings/names/${button}`, { name: changed[button], was: { name: was[button] } });
      await changes.save(send, [button]);
    }
    toast(say.buttons.namesSaved);
    onSaved();
  }
  const fields = [...names.keys()].map((button) => {
    const label = buttonLabel(button);
    return html`<${Field} key=${button} label=${label} required maxlength="80" ...${changes.bind(String(button))} />`;
  });
  return html`
    <${Panel} title=${say.buttons.names}>
      <${Form} submit=${save}>
        <div class="grid">${fields}</div>
        <div class="row"><${Submit}>${say.buttons.saveNames}<//></div>
      <//>
    <//>`;
}
