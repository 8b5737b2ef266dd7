// The row of penguins along the foot of the screen.

import { Art, scarf } from "../lib/art.js";
import { sideOf, sidesOf } from "../lib/games.js";
import { Name } from "../lib/name.js";
import { classes, html, memo } from "../lib/preact.js";

/** @import { Children } from "../lib/preact.js" */

/** @typedef {"playing" | "claims" | "watching" | "missed" | "early" | "out" | "free" | "seated"} SeatLook */

/** @type {Partial<Record<SeatLook, import("../lib/art.js").Picture>>} */
const PICTURES = { claims: "cheer", seated: "cheer", missed: "oops", early: "oops", out: "oops" };

/**
 * One player or team. With plain values for props and no children, it is drawn only when it changes.
 * @param {object} props
 * @param {string} props.name
 * @param {number} props.side Its colour.
 * @param {SeatLook} [props.look]
 * @param {number} [props.score]
 * @param {string} [props.badge] A line in the side's colour, such as who is up.
 * @param {string} [props.note] A small line at the bottom.
 * @param {Children} [props.children]
 */
function SeatOfSide({ name, side, look = "playing", score, badge, note, children }) {
  return html`
    <div class=${classes("seat", look, badge && "wide")} style=${scarf(side)}>
      <div class="top">
        <${Art} name=${PICTURES[look] ?? "penguin"} />
        ${score !== undefined && html`<b class="score">${score}</b>`}
      </div>
      <${Name} text=${name} />
      ${badge && html`<div class="up"><${Name} text=${badge} /></div>`}
      ${children}
      <small>${note}</small>
    </div>`;
}

export const Seat = memo(SeatOfSide);

/** @param {{ children: Children }} props */
export function SeatRow({ children }) {
  return html`<div class="seats">${children}</div>`;
}

/**
 * Each side's name and score, with the claimant's lit.
 * @param {{ game: import("../games/contract.js").AnyGame }} props
 */
export function Scoreboard({ game }) {
  const claiming = game.claimant === null ? null : sideOf(game, game.claimant);
  const seats = sidesOf(game).map(({ name, score }, side) => {
    const look = side === claiming ? "claims" : "playing";
    return html`<${Seat} name=${name} side=${side} score=${score} look=${look} />`;
  });
  return html`<${SeatRow}>${seats}<//>`;
}
