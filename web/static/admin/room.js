// The room that phones join.

import { QrCode } from "../lib/art.js";
import { html } from "../lib/preact.js";
import { dotted, listed } from "../lib/wording/phrases.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { Button, Field, Form, Stored, Submit, Tick } from "./controls.js";
import { Hint, Panel, Table } from "./layout.js";
import { toast } from "./toast.js";

/** @typedef {Views.HostView["phones"][0]} Phone */

/** @param {{ host: Views.HostView, invitation: Views.Invitation | null }} props */
export function Room({ host, invitation }) {
  return html`
    <${Panel} title=${say.room.title}>
      <${WayIn} host=${host} invitation=${invitation} />
      ${host.phones.length > 0 && html`<${Phones} phones=${host.phones} />`}
      <div class="row"><${Button} ask=${say.room.confirmClearLeague} onClick=${clearLeague}>${say.room.clearLeague}<//></div>
    <//>
    <${Screens} host=${host} invitation=${invitation} />
    <${BadLinks} phones=${host.phones} />`;
}

/** @param {{ host: Views.HostView, invitation: Views.Invitation | null }} props */
export function WayIn({ host, invitation }) {
  const address = `${invitation?.address ?? ""}/play`;
  const lock = (/** @type {boolean} */ locked) => api("POST /api/room", { locked });
  return html`
    <div class="row">
      <${QrCode} text="${address}#${host.code}" alt=${say.room.code} />
      <p>${say.room.address(address)} <b>${host.code}</b></p>
    </div>
    <${Hint}>${say.room.hotspot}<//>
    <${Stored} control=${Tick} label=${say.room.lock} value=${host.locked} save=${lock} />`;
}

async function clearLeague() {
  await api("DELETE /api/league");
  toast(say.room.leagueCleared);
}

/** @param {{ phones: Phone[] }} props */
function Phones({ phones }) {
  const rows = phones.map((phone) => [phone.name, linkOf(phone), html`<${PhoneButtons} phone=${phone} />`]);
  const keys = phones.map((phone) => phone.button);
  return html`<${Table} label=${say.room.title} headings=${say.room.headings} rows=${rows} keys=${keys} />`;
}

/** @param {Phone} phone */
function linkOf({ freed, quality, error_us }) {
  if (freed) return say.room.freed;
  if (quality === null || error_us === null) return say.room.away;
  return dotted(say.room.quality[quality], say.room.timedTo(error_us));
}

/**
 * Warns of phones with slow links. It comes and goes by itself, so it belongs below anything that the host may be about
 * to tap.
 * @param {{ phones: Phone[] }} props
 */
export function BadLinks({ phones }) {
  const names = phones.filter(({ quality }) => quality === "fair" || quality === "poor").map(({ name }) => name);
  if (!names.length) return null;
  return html`<div class="panel"><p class="warning" role="status">${say.room.badLinks(listed(names))}</p></div>`;
}

/** @param {{ phone: Phone }} props */
function PhoneButtons({ phone: { button, name } }) {
  const { room } = say;
  const remove = () => api(`DELETE /api/phones/${button}`);
  const handOver = () => api(`POST /api/phones/${button}/hand-over`);

  function rename() {
    const typed = prompt(room.newName, name);
    return typed && api(`PUT /api/phones/${button}`, { name: typed });
  }

  return html`
    <div class="row">
      <${Button} label=${room.renameNamed(name)} onClick=${rename}>${room.rename}<//>
      <${Button} label=${room.handOverNamed(name)} ask=${room.confirmHandOver(name)} onClick=${handOver}>
        ${room.handOver}
      <//>
      <${Button} label=${room.removeNamed(name)} ask=${room.confirmRemove(name)} onClick=${remove}>${room.remove}<//>
    </div>`;
}

/** @param {{ host: Views.HostView, invitation: Views.Invitation | null }} props */
export function Screens({ host, invitation }) {
  const words = say.room.screens;

  /** @type {(fields: Record<string, string>, form: HTMLFormElement) => Promise<void>} */
  async function pair({ number }, form) {
    await api("POST /api/screens", { number });
    form.reset();
    toast(words.paired);
  }

  const forget = () => api("DELETE /api/screens").then(() => toast(words.forgotten));
  const paired = html`
    <div class="row">
      <p>${words.count(host.screens)}</p>
      <${Button} ask=${words.confirmForget} onClick=${forget}>${words.forget}<//>
    </div>`;
  return html`
    <${Panel} title=${words.title}>
      <${Hint}>${words.about(invitation?.address ?? "")}<//>
      <${Form} submit=${pair}>
        <div class="row end">
          <${Field} label=${words.number} name="number" required inputmode="numeric" maxlength="8" autocomplete="off" />
          <${Submit} look="primary">${words.pair}<//>
        </div>
      <//>
      ${host.screens > 0 && paired}
    <//>`;
}
