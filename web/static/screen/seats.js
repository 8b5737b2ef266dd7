// The row of penguins along the foot of the screen.

import { Art, Name, scarf } from "../lib/art.js";
import { colourOf, sideOf, sidesOf, wornBy } from "../lib/games.js";
import { padFor } from "../lib/keys.js";
import { classes, createContext, html, memo, useContext } from "../lib/preact.js";
import { say } from "../lib/wording.js";

/** @import { AnyGame, AnyPlayer } from "../games/contract.js" */
/** @import { Children } from "../lib/preact.js" */

/** @typedef {"playing" | "claims" | "watching" | "missed" | "early" | "out" | "away" | "free" | "seated"} SeatLook */

/**
 * The props of a `Seat` that replace the usual ones. The seat is the pad of its `player`, and looks as their `state`
 * says.
 * @typedef {Partial<Parameters<typeof SeatOfSide>[0]> & { player?: AnyPlayer }} SeatChanges
 */

/** @type {Partial<Record<SeatLook, import("../lib/art.js").Picture>>} */
const PICTURES = { claims: "cheer", seated: "cheer", missed: "oops", early: "oops", out: "oops" };

/**
 * Draws one player or team. With plain values for props and no children, it is drawn only when it changes.
 * @param {object} props
 * @param {string} props.name
 * @param {number} props.side The seat's colour.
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

/** @param {{ children: Children }} props */
export function SeatRow({ children }) {
  return html`<div class="seats">${children}</div>`;
}

/**
 * Draws each side's name and score, and how its first player stands.
 * @param {object} props
 * @param {AnyGame} props.game
 * @param {(game: any, side: number) => SeatChanges} [props.seatOf] What this game draws differently.
 * @param {number[]} [props.sides] The sides to draw, in order. Default: all.
 * @param {number[]} [props.lit] The sides that are lit. Default: the claimant's side.
 */
export function Scoreboard({ game, seatOf = plainSeat, sides, lit }) {
  const all = sidesOf(game);
  const claims = lit ?? (game.claimant === null ? [] : [sideOf(game, game.claimant)]);
  const seats = (sides ?? [...all.keys()]).map((side) => {
    const { player = firstOf(game, side), look = player?.state, ...own } = seatOf(game, side);
    const { name, score } = all[side];
    const usual = { name, score, side: colourOf(game, side), wears: wornBy(game, side), button: player?.button };
    return html`<${Seat} key=${side} ...${usual} look=${claims.includes(side) ? "claims" : look} ...${own} />`;
  });
  return html`<${SeatRow}>${seats}<//>`;
}

/** @type {(game: AnyGame, side: number) => AnyPlayer | undefined} */
const firstOf = (game, side) => game.players.find((_, seat) => sideOf(game, seat) === side);

/** @type {(game: AnyGame, side: number) => SeatChanges} */
const plainSeat = (game, side) => ({ note: say.race.states[firstOf(game, side)?.state ?? ""] });

/** The buttons of the sides that have none left to play with. */
export const Stranded = createContext(/** @type {number[]} */ ([]));

/** @type {{ buttons: number[], names: string[] }} */
const NOBODY = { buttons: [], names: [] };

/**
 * Returns who has lost their USB buzzer. A team is named only if all its buttons have gone, and otherwise those of its
 * players who have none.
 * @type {(game: AnyGame, unplugged: number[]) => typeof NOBODY}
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
