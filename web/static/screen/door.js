// How to come into a game that is under way, leave it, or take the box over.

import { padFor } from "../lib/keys.js";
import { WIRED_BUTTONS } from "../lib/lobby.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";

/** @typedef {{ game: import("../games/contract.js").AnyGame, door: Views.DoorView }} Props */

/**
 * On a touchscreen any of the ten buttons can be played, wired or not.
 * @param {(number | null)[]} taken
 */
export const freePad = (taken) => Array.from({ length: WIRED_BUTTONS }, (_, n) => n).find((n) => !taken.includes(n));

/** @param {Props} props */
const padOfNewcomer = ({ game, door }) => freePad([...game.players, ...door.waiting].map(({ button }) => button));

/**
 * One of two texts, for buttons or for a touchscreen, which is also a pad for `button`.
 * @param {{ text: string | false, touch: string, button: number | null | undefined }} props
 */
export function Prompt({ text, touch, button }) {
  if (typeof button !== "number") return text;
  return html`<span class="no-touch">${text}</span><span class="touch pad" ...${padFor(button)}>${touch}</span>`;
}

/** @param {Props} props */
export function JoinHint({ game, door }) {
  const { join, next, touchJoin, touchNext, waiting } = say.door;
  const button = padOfNewcomer({ game, door });
  if (door.abandoned)
    return html`<${Prompt} text=${say.door.quietly} touch=${say.door.touchQuietly} button=${button} />`;
  const names = door.waiting.map((seat) => seat.name);
  const text = names.length ? waiting(names) : door.free.length > 0 && (door.open ? join : next);
  const touch = names.length ? `${text} +` : door.open ? touchJoin : touchNext;
  return html`<${Prompt} text=${text} touch=${touch} button=${button} />`;
}

/** @param {Props} props */
export function DoorBanner({ game, door }) {
  if (door.leaving !== null) return html`<p class="door">${say.door.leaving(game.players[door.leaving].name)}</p>`;
  if (!door.invites) return null;
  const button = padOfNewcomer({ game, door });
  return html`<p class="door"><${Prompt} text=${say.door.abandoned} touch=${say.door.touchAbandoned} button=${button} /></p>`;
}
