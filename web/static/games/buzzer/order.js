// Everyone's place in the latest race, and their margin.

import { Name, scarf } from "../../lib/art.js";
import { colourOf } from "../../lib/games.js";
import { html } from "../../lib/preact.js";
import { duration } from "../../lib/wording.js";
import { presserOf } from "./sides.js";
import { words } from "./wording.js";

/** @param {{ game: Views.BuzzerView }} props */
export function Order({ game }) {
  const rows = game.order.map(
    (place, index) =>
      html`<${Row} key=${place.side} index=${index} time=${timeOf(place, index)} ...${presserOf(game, place.seat)} side=${colourOf(game, place.side)} />`,
  );
  return html`
    <section class="buzzer-order" style=${{ "--rows": game.sides.length }}>
      <h3>${game.phase === "answer" ? words.screen.order : words.screen.lastOrder}</h3>
      <ol>${rows}</ol>
    </section>`;
}

/**
 * The first side's own time, and how far each other was behind. A calm game has neither.
 * @type {(place: Views.Place, index: number) => string}
 */
function timeOf({ reaction_us, behind_us }, index) {
  if (reaction_us === null || behind_us === null) return "";
  return index === 0 ? duration(reaction_us) : words.margin(behind_us);
}

/** @param {ReturnType<typeof presserOf> & { index: number, time: string }} props */
function Row({ index, side, name, member, time }) {
  return html`
    <li style=${scarf(side)}>
      <i>${index + 1}</i>
      <${Name} text=${name} />
      ${member && html`<small><${Name} text=${member} /></small>`}
      ${time && html`<span class="buzzer-time">${time}</span>`}
    </li>`;
}
