// How to come into a game that is under way, leave it or stop it, and what the box asks when it has stopped.

import { leavingIsFinal } from "../lib/games.js";
import { padFor } from "../lib/keys.js";
import { FIRST_PHONE, WIRED_BUTTONS } from "../lib/lobby.js";
import { classes, html } from "../lib/preact.js";
import { say } from "../lib/wording.js";

/** @typedef {{ game: import("../games/contract.js").AnyGame, door: Views.SeatingView }} Props */

/**
 * Returns the first button that is not taken. On a touchscreen any of the ten buttons can be played, wired or not.
 * @param {(number | null)[]} taken
 */
export const freePad = (taken) => Array.from({ length: WIRED_BUTTONS }, (_, n) => n).find((n) => !taken.includes(n));

/** @param {Props} props */
const padOfNewcomer = ({ game, door }) => freePad([...game.players, ...door.waiting].map(({ button }) => button));

/**
 * Draws one of two texts, for buttons or for a touchscreen, which is also a pad for `button`. One that `joins` is
 * another button's pad as soon as it has been tapped.
 * @param {{ text: string | false, touch: string, button: number | null | undefined, joins?: boolean }} props
 */
export function Prompt({ text, touch, button, joins }) {
  if (typeof button !== "number") return text;
  return html`<span class="no-touch">${text}</span><span class="touch pad" ...${padFor(button, joins)}>${touch}</span>`;
}

/** @param {Views.SeatingView} door */
const namesIn = ({ waiting, unnamed }) => [
  ...waiting.map(({ name }) => name),
  ...(unnamed ? [say.lobby.more(unnamed)] : []),
];

/** @param {Props} props */
export function JoinHint({ game, door }) {
  const { join, next, touchJoin, touchNext, waiting, leave } = say.seating;
  const names = door.waiting.map((seat) => seat.name);
  const hasButtons = game.players.some(({ button }) => button !== null && button < FIRST_PHONE);
  const wayIn = door.free.length ? (door.open ? join : next) : hasButtons && leave;
  const text = names.length ? waiting(names, door.unnamed) : wayIn;
  const touch = names.length ? `${text} +` : door.open ? touchJoin : touchNext;
  return html`<${Prompt} text=${text} touch=${touch} button=${padOfNewcomer({ game, door })} joins />`;
}

/**
 * Lists who a rematch would deal in.
 * @param {{ door: Views.SeatingView }} props
 */
export const Rematch = ({ door }) =>
  door.waiting.length > 0 && html`<p class="rematch">${say.seating.rematch(namesIn(door))}</p>`;

/** @param {Props} props */
export function LeavingBanner({ game, door }) {
  const { leaving, stopping } = say.seating;
  const leaver = door.leaving !== null && game.players[door.leaving].name;
  const text = leaver ? leaving(leaver, leavingIsFinal(game)) : door.stopping && stopping;
  return text && html`<p class="leaving">${text}</p>`;
}

/**
 * Asks "Same players?". `why` says what stopped the game. A finger works it as the button `pad`.
 * @param {{ question: Views.QuestionView, why: string, pad: number, hasGame: boolean }} props
 */
export function QuestionSheet({ question: { new_game, held, joined }, why, pad, hasGame }) {
  const { title, carryOn, sameLeague, newGame, how, joinHow, touchHow } = say.question;
  const answers = [hasGame ? carryOn : { ...carryOn, means: sameLeague }, newGame].map(
    ({ name, means }, place) =>
      html`<p class=${classes(new_game === (place === 1) && "chosen")}><b>${name}</b><small>${means}</small></p>`,
  );
  return html`
    <div class="sheet question" role="status" ...${padFor(pad)}>
      <h2>${title}</h2>
      ${why && html`<small>${why}</small>`}
      ${joined > 0 && html`<small>${say.question.joined(joined)}</small>`}
      <div class="answers">${answers}</div>
      <div class=${held ? "hold on" : "hold"}>${held && html`<i />`}</div>
      <p><${Prompt} text=${hasGame ? how : joinHow} touch=${touchHow} button=${pad} /></p>
    </div>`;
}
