// A lesson on devices: who has picked their name, and putting a wrong pick right.

import { html, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { Button, SelectField } from "./controls.js";
import { Folded, Hint, Panel } from "./layout.js";
import { Screens, WayIn } from "./room.js";
import { toast } from "./toast.js";

/** @param {Views.PickEntry[]} pupils */
const namesOf = (pupils) => pupils.map((pupil) => pupil.name).join(", ");

/** @param {{ host: Views.HostView, invitation: Views.Invitation | null }} props */
export function Picks({ host, invitation }) {
  return html`
    <div>${host.wants_screen && html`<${Screens} host=${host} invitation=${invitation} />`}</div>
    <${WhoIsIn} host=${host} invitation=${invitation} />`;
}

/** @param {{ host: Views.HostView, invitation: Views.Invitation | null }} props */
function WhoIsIn({ host, invitation }) {
  if (!host.picks) return null;
  const words = say.room.picks;
  const { sheets } = /** @type {{ sheets?: { number: number }[] }} */ (host.game ?? {});
  const online = new Set(host.phones.filter((phone) => phone.error_us !== null).map((phone) => phone.button));
  const missing = host.picks.filter(({ button }) => button === null);
  const asleep = host.picks.filter(({ button }) => button !== null && !online.has(button));
  return html`
    <${Panel} title=${words.title}>
      <p role="status"><b>${words.count(host.picks.length - missing.length - asleep.length, host.picks.length)}</b></p>
      ${missing.length > 0 && html`<p>${words.missing(namesOf(missing))}</p>`}
      ${asleep.length > 0 && html`<p>${words.asleep(namesOf(asleep))}</p>`}
      ${host.locked && html`<p>${words.locked}</p>`}
      <${Folded} summary=${words.fix}><${WrongPick} pupils=${host.picks} cards=${(sheets?.[0]?.number ?? -1) + 1} /><//>
      <${Folded} summary=${words.wayIn}><${WayIn} host=${host} invitation=${invitation} /><//>
    <//>`;
}

/**
 * Draws the form that puts a wrong pick right. The host chooses a device, so a change made meanwhile cannot turn the
 * choice into another.
 * @param {{ pupils: Views.PickEntry[], cards: number }} props So many `cards` have been turned.
 */
function WrongPick({ pupils, cards }) {
  const words = say.room.picks;
  const [device, setDevice] = useState("");
  const [pupil, setPupil] = useState("");
  const [card, setCard] = useState("");
  const picked = pupils.filter(({ button }) => button !== null);
  const wrong = picked.find(({ button }) => String(button) === device);
  const others = pupils.filter((one) => one !== wrong);
  const right = others.find((one) => String(one.pupil) === pupil);

  /** @type {(given: number | null, done: string) => Promise<void>} */
  async function change(given, done) {
    await api(`PUT /api/phones/${device}/pupil`, { pupil: given, from_card: card ? Number(card) : null });
    setDevice("");
    setPupil("");
    setCard("");
    toast(done);
  }

  const swap = () => wrong && right && change(right.pupil, words.swapped(wrong.name, right.name));
  const free = () => wrong && change(null, words.freed(wrong.name));
  const devices = [["", words.choose], ...picked.map(({ button, name }) => [button, name])];
  const people = [["", words.choose], ...others.map((one) => [one.pupil, one.name])];
  const starts = [["", words.sincePick], ...Array.from({ length: cards }, (_, n) => [n, words.fromCard(n + 1)])];
  return html`
    <div class="grid">
      <${SelectField} label=${words.picked} options=${devices} value=${wrong ? device : ""} onValue=${setDevice} />
      <${SelectField} label=${words.really} options=${people} value=${right ? pupil : ""} onValue=${setPupil} />
      <${SelectField} label=${words.since} options=${starts} value=${card} onValue=${setCard} />
    </div>
    <div class="row">
      <${Button} look="primary" disabled=${!(wrong && right)} onClick=${swap}>${words.swap}<//>
      <${Button} disabled=${!wrong} onClick=${free}>${words.free}<//>
    </div>
    <${Hint}>${words.swapHint}<//>
    <${Hint}>${words.freeHint}<//>`;
}
