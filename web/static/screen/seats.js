// The row of penguins along the foot of the screen.

import { Art, Name, scarf } from "../lib/art.js";
import { colourOf, sideOf, sidesOf, wornBy } from "../lib/games.js";
import { padFor } from "../lib/keys.js";
import { classes, createContext, html, memo, useContext } from "../lib/preact.js";
import { say } from "../lib/wording.js";

/** @import { Children } from "../lib/preact.js" */

/** @typedef {"playing" | "claims" | "watching" | "missed" | "early" | "out" | "away" | "free" | "seated"} SeatLook */

/** @type {Partial<Record<SeatLook, import("../lib/art.js").Picture>>} */
const PICTURES = { claims: "cheer", seated: "cheer", missed: "oops", early: "oops", out: "oops" };

/**
 * One player or team. With plain values for props and no children, it is drawn only when it changes.
 * @param {object} props
 * @param {string} props.name
 * @param {number} props.side Its colour.
 * @param {import("../lib/art.js").Wears} [props.wears]
 * @param {number | null} [props.button] On a touchscreen, the seat is this button's pad.
 * @param {string} [props.tag] A few letters that stand out, such as a streak.
 * @param {SeatLook} [props.look]
 * @param {number} [props.score]
 * @param {string} [props.badge] A line in the side's colour, such as who is up.
 * @param {string} [props.note] A small line at the bottom.
 * @param {Children} [props.children]
 */
function SeatOfSide({ name, side, wears, button, tag, look = "playing", score, badge, note, children }) {
  const isStranded = useContext(Stranded).some((one) => one === button);
  return html`
    <div class=${classes("seat", look, isStranded && "away", badge && "wide")} style=${scarf(side)} ...${padFor(button)}>
      ${tag && html`<em class="tag">${tag}</em>`}
      <div class="top">
        <${Art} name=${PICTURES[look] ?? "penguin"} wears=${wears} />
        ${score !== undefined && html`<b class="score">${score}</b>`}
      </div>
      <${Name} text=${name} />
      ${badge && html`<div class="up"><${Name} text=${badge} /></div>`}
      ${children}
      <small>${isStranded ? say.usb.away : note}</small>
    </div>`;
}

export const Seat = memo(SeatOfSide);

/**
 * The props that make a `Seat` look like this side, and be the pad of the player at `seat`.
 * @type {(game: import("../games/contract.js").AnyGame, side: number, seat?: number) => object}
 */
export function identityOf(game, side, seat = game.players.findIndex((_, one) => sideOf(game, one) === side)) {
  return { side: colourOf(game, side), wears: wornBy(game, side), button: game.players[seat]?.button };
}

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
    return html`<${Seat} name=${name} ...${identityOf(game, side)} score=${score} look=${look} />`;
  });
  return html`<${SeatRow}>${seats}<//>`;
}

/** The buttons of the sides that have none left to play with. */
export const Stranded = createContext(/** @type {number[]} */ ([]));

/** @type {{ buttons: number[], names: string[] }} */
const NOBODY = { buttons: [], names: [] };

/**
 * A team is named only if all its buttons have gone, and otherwise those of its players who have none.
 * @type {(game: import("../games/contract.js").AnyGame, unplugged: number[]) => typeof NOBODY}
 */
export function unpluggedIn(game, unplugged) {
  if (!unplugged.length) return NOBODY;
  const sides = sidesOf(game).map(({ name }, side) => {
    const members = game.players.filter((_, seat) => sideOf(game, seat) === side);
    const without = members.filter(({ button }) => button !== null && unplugged.includes(button));
    if (!without.length || without.length < members.length)
      return { buttons: [], names: without.map((one) => one.name) };
    return { buttons: without.flatMap(({ button }) => button ?? []), names: [name] };
  });
  return { buttons: sides.flatMap(({ buttons }) => buttons), names: sides.flatMap(({ names }) => names) };
}
