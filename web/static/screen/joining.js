// The QR codes by which phones join.

import { Art, QrCode } from "../lib/art.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";

/**
 * Shows how to join with a phone. Only a trusted screen has an invitation.
 * @param {{ invitation: Views.Invitation | null, label?: string }} props
 */
export function Joining({ invitation, label = say.joining.room }) {
  if (!invitation) return html`<${NoWayIn} why=${say.joining.askHost} />`;
  const { hotspot, address, code } = invitation;
  if (!code) return html`<${NoWayIn} why=${say.joining.locked} />`;
  if (address.startsWith("http://localhost:")) return html`<${NoWayIn} why=${say.joining.noNetwork} />`;
  return html`
    <div class=${hotspot ? "joining two" : "joining"}>
      ${hotspot && html`<${Hotspot} hotspot=${hotspot} />`}
      <div>
        <${QrCode} text="${address}/play#${code}" alt=${say.joining.playCode} />
        <p>${hotspot ? say.joining.afterWifi : label} <b>${code}</b></p>
        <p><small>${address.replace("http://", "")}/play</small></p>
      </div>
    </div>`;
}

/** @param {{ why: string }} props */
function NoWayIn({ why }) {
  return html`<div class="joining"><${Art} name="slap" /><p>${why}</p></div>`;
}

/** @param {{ hotspot: NonNullable<Views.Invitation["hotspot"]> }} props */
function Hotspot({ hotspot: { name, password } }) {
  return html`
    <div>
      <${QrCode} text="WIFI:T:WPA;S:${name};P:${password};;" alt=${say.joining.wifiCode} />
      <p>${say.joining.wifi} <b>${name}</b></p>
      <p>${say.joining.password} <b>${password}</b></p>
    </div>`;
}
