// The USB devices: what each is used as, and which buttons it has.

import { usbLabel } from "../lib/lobby.js";
import { html, useState } from "../lib/preact.js";
import { dotted, say } from "../lib/wording.js";
import { api, useReply } from "./api.js";
import { Button, SelectField, Stored } from "./controls.js";
import { Folded, Hint, Panel } from "./layout.js";

/** @typedef {Views.HostView["buttons"]} Lines */

/** @param {{ devices: Views.UsbEntry[], lines: Lines }} props */
export function UsbDevices({ devices, lines }) {
  /** @type {import("./api.js").Reply<Views.UsbList>} */
  const usb = useReply("/api/usb");
  const items = devices.map((device) => html`<${Device} key=${device.id} device=${device} lines=${lines} />`);
  return html`
    <${Panel} title=${say.usb.title}>
      ${devices.length ? items : html`<${Hint}>${say.usb.none}<//>`}
      ${usb.data?.simulated && html`<${SimulatedPorts} devices=${devices} />`}
    <//>`;
}

/** @param {{ device: Views.UsbEntry, lines: Lines }} props */
function Device({ device, lines }) {
  const { id, name, port, use, window_us, buttons, is_read } = device;
  const place = port && say.usb.port(port);
  const about = dotted(place, window_us !== null && use !== "off" && say.usb.window(window_us));
  const canForget = buttons.length > 0 && (!is_read || use === "each");
  const forget = () => api(`DELETE /api/usb/${id}`);
  return html`
    <div class="stack" role="group" aria-label=${dotted(name, place)}>
      <div><h3>${name}</h3><${Hint}>${about}<//></div>
      <p class="row">${buttons.map((one) => html`<${Buzzer} ...${one} lines=${lines} />`)}</p>
      <${Remark} device=${device} />
      <div class="row end">
        ${use && html`<${Use} device=${device} />`}
        ${canForget && html`<${Button} ask=${say.usb.confirmForget(name)} onClick=${forget}>${say.usb.forget}<//>`}
      </div>
    </div>`;
}

/**
 * Draws one USB button. It is marked while it is down, so that the host can find whose is which.
 * @param {Views.UsbButton & { lines: Lines }} props
 */
function Buzzer({ button, name, lines }) {
  const tag = lines.some((line) => line.button === button && line.down) ? "mark" : "span";
  return html`<${tag}>${usbLabel(button)} <b>${name}</b><//>`;
}

/** @param {{ device: Views.UsbEntry }} props */
function Remark({ device: { use, is_read, buttons } }) {
  if (use === "off") return null;
  if (!is_read) return html`<p class="concern">${use ? say.usb.notRead : say.usb.unplugged}</p>`;
  return buttons.length ? null : html`<p>${say.usb.notSlapped}</p>`;
}

/** @param {{ device: Views.UsbEntry }} props */
function Use({ device: { id, name, kind, use, buttons } }) {
  const uses = kind === "buzz" ? { ...say.usb.uses, each: say.usb.eachHandset } : say.usb.uses;
  /** @param {string} chosen */
  async function save(chosen) {
    if (!buttons.length || confirm(say.admin.confirmUse(name))) await api(`PUT /api/usb/${id}`, { use: chosen });
  }
  return html`<${Stored} control=${SelectField} label=${say.usb.usedAs} options=${Object.entries(uses)} value=${use} save=${save} />`;
}

const PORTS = [1, 2, 3, 4];
/** @type {Record<string, { buttons?: number[], hold_ms?: number, dropped?: boolean }>} */
const WAYS = { slap: {}, hold: { hold_ms: 1700 }, together: { buttons: [0, 1] }, dropped: { dropped: true } };

/** @param {{ devices: Views.UsbEntry[] }} props */
function SimulatedPorts({ devices }) {
  const [way, setWay] = useState("slap");
  const words = say.usb.simulated;
  const kindIn = (/** @type {number} */ port) => devices.find((one) => one.kind && one.port === String(port))?.kind;
  return html`
    <${Folded} summary=${words.title}>
      <${Hint}>${words.about}<//>
      <${SelectField} label=${words.way} options=${Object.entries(words.ways)} value=${way} onValue=${setWay} />
      ${PORTS.map((port) => html`<${Port} port=${port} kind=${kindIn(port) ?? ""} way=${way} />`)}
    <//>`;
}

/** @param {{ port: number, kind: string, way: string }} props */
function Port({ port, kind, way }) {
  const words = say.usb.simulated;
  const path = `/api/sim/usb/${port}`;
  const plug = (/** @type {string} */ chosen) =>
    chosen ? api(`PUT ${path}`, { kind: chosen }) : api(`DELETE ${path}`);
  const buttons = (kind ? [0, 1, 2, 3] : []).map((button) => {
    const press = () => api(`POST ${path}/press`, { buttons: [button], ...WAYS[way] });
    return html`<${Button} repeats label=${words.button(port, button + 1)} onClick=${press}>${button + 1}<//>`;
  });
  return html`
    <div class="row end">
      <${Stored} control=${SelectField} label=${words.port(port)} options=${Object.entries(words.kinds)} value=${kind} save=${plug} />
      ${buttons}
    </div>`;
}
