// What only the host sees of a typed card: who is stuck, and the answers that could be accepted.

import { command } from "../../admin/commands.js";
import { Button } from "../../admin/controls.js";
import { Hint } from "../../admin/layout.js";
import { html } from "../../lib/preact.js";
import { dotted, reasonText } from "../../lib/wording.js";
import { cardName } from "../../questions/wording.js";
import { words } from "./wording.js";

/** @typedef {{ game: Views.EveryoneView, sheet: Views.HostSheet }} Props */

const { host } = words;
const MOST_NAMED = 40;
const MOST_BY_A_WORD = 4;

/** @type {(game: Views.EveryoneView, seats: number[], most: number) => string} */
const namesAt = ({ players }, seats, most) =>
  host.some(
    seats.slice(0, most).map((seat) => players[seat]?.name),
    seats.length - most,
  );

/** @param {Props} props */
export function Answers({ game, sheet }) {
  const title = sheet.in_play ? host.thisCard : host.lastCard(cardName(sheet.card));
  const trying = sheet.stuck.filter(({ tries }) => tries > 0);
  const silent = sheet.stuck.filter(({ tries }) => tries === 0).map(({ seat }) => seat);
  return html`
    <section class="everyone-sheet">
      <h3>${dotted(title, host.right(sheet.right, sheet.playing))}</h3>
      <${Doubts} game=${game} sheet=${sheet} />
      <${Accepted} sheet=${sheet} />
      ${trying.length > 0 && html`<${Stuck} game=${game} title=${sheet.in_play ? host.stuck : host.missed} stuck=${trying} />`}
      ${silent.length > 0 && html`<p><b>${host.silent}</b> ${namesAt(game, silent, MOST_NAMED)}</p>`}
    </section>`;
}

/** @param {Props} props */
function Doubts({ game, sheet: { doubts, number } }) {
  if (!doubts.length) return null;
  const rows = doubts.map(({ word, reason, seats }) => {
    const accept = () => command("accept", { words: [word], card: number });
    return html`
      <li key=${word}>
        <${Button} label=${host.acceptWord(word)} onClick=${accept}>${host.accept}<//>
        <div><b><bdi>${word}</bdi></b><${Hint}>${dotted(reasonText(reason), namesAt(game, seats, MOST_BY_A_WORD))}<//></div>
      </li>`;
  });
  return html`<ul class="everyone-doubts" aria-label=${host.doubts}>${rows}</ul>`;
}

/** @param {{ sheet: Views.HostSheet }} props */
function Accepted({ sheet: { accepted, number } }) {
  if (!accepted.length) return null;
  const rows = accepted.map((word) => {
    const retract = () => command("retract", { words: [word], card: number });
    return html`
      <li key=${word}>
        <${Button} label=${host.retractWord(word)} onClick=${retract}>${host.retract}<//>
        <div><b><bdi>${word}</bdi></b><${Hint}>${host.accepted}<//></div>
      </li>`;
  });
  return html`<ul class="everyone-doubts" aria-label=${host.accepted}>${rows}</ul>`;
}

/** @param {{ game: Views.EveryoneView, title: string, stuck: Views.Stuck[] }} props */
function Stuck({ game, title, stuck }) {
  const chips = stuck.slice(0, MOST_NAMED).map(({ seat, tries, words, reason }) => {
    const last = dotted(words.join(" ") || reasonText(reason), tries > 1 && host.tries(tries));
    return html`<li key=${seat}><b>${game.players[seat]?.name}</b> <bdi>${last}</bdi></li>`;
  });
  const more = stuck.length > MOST_NAMED && html`<li>${words.screen.more(stuck.length - MOST_NAMED)}</li>`;
  return html`<b>${title}</b><ul class="chips" aria-label=${title}>${chips}${more}</ul>`;
}
