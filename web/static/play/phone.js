// The phone's page, as a function of the state.

import { scarf } from "../lib/art.js";
import { gameKey, partOf, sideOf, sidesOf } from "../lib/games.js";
import { useGameOnBody } from "../lib/hooks.js";
import { lengthTitle, modeTitle, seatedIn } from "../lib/lobby.js";
import { html } from "../lib/preact.js";
import { dotted, say } from "../lib/wording.js";
import { JoinForm } from "./join.js";
import { lookOf } from "./looks.js";
import { Pad } from "./pad.js";

/** @import { Act, AnyGame, BoxState } from "../games/contract.js" */

/**
 * @typedef {object} PhoneState
 * @property {BoxState | null} state
 * @property {Views.You | null} you
 * @property {boolean} showsForm
 * @property {boolean} lost
 * @property {string} notice Why the box has turned this phone away.
 * @property {(name: string, code: string) => void} join
 * @property {Act} act
 */

/** @param {PhoneState} props */
export function Phone({ state, you, showsForm, lost, notice, join, act }) {
  useGameOnBody(state?.game);
  if (state && you) return html`<${Playing} state=${state} you=${you} lost=${lost} act=${act} />`;
  return html`
    <header><h1 id="who">${say.product}</h1></header>
    <main class="outside">
      <p class="notice" role="status">${lost ? say.lookingForBox : notice}</p>
      ${showsForm && html`<${JoinForm} join=${join} />`}
    </main>`;
}

/**
 * It stays while the link is lost, so that what has been typed does too.
 * @param {{ state: BoxState, you: Views.You, lost: boolean, act: Act }} props
 */
function Playing({ state, you, lost, act }) {
  const { game, lobby } = state;
  const seat = seatOf(game, you.button);
  const look = lost ? { label: say.lookingForBox, picture: "oops", live: false } : lookOf(state, seat, you.button);
  return html`
    <header>
      <h1 id="who">${you.name}</h1>
      <p id="score">${game && seat !== null && scoreOf(game, seat)}</p>
    </header>
    <main style=${scarf(colourOf(state, seat, you.button))}>
      ${lobby && html`<${Menu} lobby=${lobby} button=${you.button} />`}
      <${GameControls} key=${gameKey(state)} state=${state} seat=${seat} you=${you} act=${act} />
      <${Pad} look=${look} act=${act} />
    </main>`;
}

/** @param {{ state: BoxState, seat: number | null, you: Views.You, act: Act }} props */
function GameControls({ state: { game, stage }, seat, you, act }) {
  if (!game || seat === null || game.phase === "over") return null;
  const { Controls } = partOf("phone", game.game);
  if (!Controls) return null;
  return html`<${Controls} game=${game} seat=${seat} stage=${stage} privateView=${you.whisper} act=${act} />`;
}

/**
 * What the lobby will start, since this phone's taps may be changing it.
 * @param {{ lobby: Views.LobbyView, button: number }} props
 */
function Menu({ lobby, button }) {
  const line = lobby.choosers.indexOf(button);
  const chooses = line === 0 || (line === 1 && lobby.uses_length);
  return html`
    <p class="menu" aria-live="polite">
      <b>${dotted(modeTitle(lobby, lobby.mode_id), lobby.uses_length && lengthTitle(lobby, lobby.length))}</b>
      <small>${chooses && say.phone.tapChanges[line]}</small>
    </p>`;
}

/** @type {(game: AnyGame | null, button: number) => number | null} */
function seatOf(game, button) {
  const seat = game?.players.findIndex((player) => player.button === button) ?? -1;
  return seat < 0 ? null : seat;
}

/** @type {(game: AnyGame, seat: number) => string} */
function scoreOf(game, seat) {
  const own = partOf("phone", game.game).score?.(game, seat);
  if (typeof own === "string") return own;
  const side = sidesOf(game)[sideOf(game, seat)];
  return side.members ? say.phone.teamScore(side.name, side.score) : say.phone.score(side.score);
}

/**
 * The same colour as on the shared screen.
 * @type {(state: BoxState, seat: number | null, button: number) => number}
 */
function colourOf({ game, lobby }, seat, button) {
  if (game && seat !== null) return sideOf(game, seat);
  const place = lobby ? seatedIn(lobby).findIndex((one) => one.button === button) : -1;
  return Math.max(0, place);
}
