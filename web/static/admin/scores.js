// A game's scores and its races, as the host sees them.

import { PhotoFinish } from "../lib/finish.js";
import { newsText } from "../lib/news.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { Button } from "./controls.js";
import { Table } from "./layout.js";

/** @import { Side } from "../games/contract.js" */
/** @typedef {[heading: string, cell: (side: any, place: number) => import("../lib/preact.js").Children]} Column */

/** @type {Column} */
export const SCORE = [say.host.score, (side) => side.score];

/**
 * Draws a row for each side: its name, and then these columns.
 * @param {{ sides: Side[], columns?: (Column | false)[], label?: string }} props
 */
export function ScoreTable({ sides, columns = [SCORE], label = say.host.scores }) {
  const shown = columns.filter((column) => column !== false);
  const headings = [sides[0]?.members ? say.admin.team : say.host.player, ...shown.map(([heading]) => heading)];
  const rows = sides.map((side, place) => [side.name, ...shown.map(([, cell]) => cell(side, place))]);
  return html`<${Table} label=${label} headings=${headings} rows=${rows} />`;
}

/**
 * Draws a race of the game `id`, which the host can put on the shared screen.
 * @param {{ id: number, race: Views.RaceView, names: string[], colourAt?: (seat: number) => number }} props
 */
export function Race({ id, race, names, colourAt }) {
  const show = () => api("POST /api/spotlight", { game: id, turn: race.turn });
  return html`
    <div class="stack">
      ${race.first.length > 1 && html`<p>${say.host.deadHeat}</p>`}
      <${PhotoFinish} race=${race} names=${names} colourAt=${colourAt} />
      <div class="row"><${Button} onClick=${show}>${say.host.showRace}<//></div>
    </div>`;
}

/**
 * Says what has just happened, in a game that has news.
 * @param {{ game: import("../games/contract.js").AnyGame }} props
 */
export function News({ game }) {
  return "news" in game && html`<p class="news">${newsText(game)}</p>`;
}
