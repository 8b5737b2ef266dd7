import { html } from "../../lib/preact.js";
import { dotted } from "../../lib/wording.js";
import { Seat, SeatRow } from "../../screen/seats.js";
import { words } from "./wording.js";

/** @param {{ game: Views.PenguinView }} props */
export function Seats({ game }) {
  return html`<${SeatRow}>${game.sides.map((_, side) => seatOf(game, side))}<//>`;
}

/**
 * @param {Views.PenguinView} game
 * @param {number} side
 */
function seatOf(game, side) {
  const { name, score, up, tie_score } = game.sides[side];
  const player = game.players[up];
  const claims = game.claimant !== null && game.players[game.claimant].side === side;
  const limit = game.penalty_limit;
  return html`
    <${Seat}
      name=${name}
      side=${side}
      score=${score}
      look=${claims ? "claims" : player.state}
      badge=${game.variant === "teams" ? words.seats.up(player.name) : undefined}
      note=${noteOf(player, tie_score)}
    >
      ${limit && html`<${Penalties} taken=${score} limit=${limit} />`}
    <//>`;
}

/** @type {(player: Views.PenguinPlayer, tieScore: number | null) => string} */
function noteOf({ state, role, handicap_ms }, tieScore) {
  const { seats } = words;
  const status = seats.states[state] ?? (role && seats.roles[role]);
  return dotted(status, tieScore !== null && seats.tieScore(tieScore), handicap_ms ? seats.handicap(handicap_ms) : "");
}

/** @param {{ taken: number, limit: number }} props */
function Penalties({ taken, limit }) {
  const boxes = Array.from({ length: limit }, (_, n) => html`<i class=${n < taken ? "taken" : ""} />`);
  return html`<div class="penalties">${boxes}</div>`;
}
