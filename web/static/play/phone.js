// The phone's page, as a function of the state.

import { scarf } from "../lib/art.js";
import { colourAt, gameKey, partOf, sideOf, sidesOf } from "../lib/games.js";
import { useGameOnBody } from "../lib/hooks.js";
import { seatedIn } from "../lib/lobby.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { JoinForm } from "./join.js";
import { lookOf } from "./looks.js";
import { Menu } from "./menu.js";
import { Pad } from "./pad.js";

/** @import { Send } from "../lib/live.js" */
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
 * @property {Send} ask Sends what needs no timing.
 */

/** @param {PhoneState} props */
export function Phone({ state, you, showsForm, lost, notice, join, act, ask }) {
  useGameOnBody(state?.game);
  if (state && you) return html`<${Playing} state=${state} you=${you} lost=${lost} act=${act} ask=${ask} />`;
  return html`
    <header><h1 id="who">${say.product}</h1></header>
    <main class="outside">
      <p class="notice" role="status">${lost ? say.lookingForBox : notice}</p>
      ${showsForm && html`<${JoinForm} join=${join} />`}
    </main>`;
}

/**
 * It stays while the link is lost, so that what has been typed does too.
 * @param {{ state: BoxState, you: Views.You, lost: boolean, act: Act, ask: Send }} props
 */
function Playing({ state, you, lost, act, ask }) {
  const { game, lobby } = state;
  const seat = seatOf(game, you.button);
  const look = lost ? { label: say.lookingForBox, picture: "oops", live: false } : lookOf(state, seat, you.button);
  const { colour, wears } = identityOf(state, seat, you);
  const isSeated = lobby ? seatedIn(lobby).some(({ button }) => button === you.button) : seat !== null;
  const mayLeave = isSeated && (!game || state.door?.seats_latecomers);
  const leave = () => (!game || confirm(say.phone.confirmLeave)) && ask({ type: "leave" });
  return html`
    <header>
      <h1 id="who">${you.name}</h1>
      <p id="score">${game && seat !== null && scoreOf(game, seat)}</p>
      ${mayLeave && html`<button type="button" class="quiet" onClick=${leave}>${say.phone.leave}</button>`}
    </header>
    <main style=${scarf(colour)}>
      ${lobby && html`<${Menu} lobby=${lobby} button=${you.button} ask=${ask} />`}
      <${LeaguePlace} league=${state.league} name=${you.name} />
      ${state.door?.invites && seat !== null && html`<p class="notice">${say.door.abandoned}</p>`}
      <${GameControls} key=${gameKey(state)} state=${state} seat=${seat} you=${you} act=${act} />
      <${Pad} look=${look} wears=${wears} act=${act} />
    </main>`;
}

/** @param {{ league: Views.LeagueRow[], name: string }} props */
function LeaguePlace({ league, name }) {
  const mine = league.find((row) => row.name === name);
  if (!mine) return null;
  const place = 1 + league.filter((row) => row.points > mine.points).length;
  return html`<p class="notice">${say.league.mine(place, mine.points)}</p>`;
}

/** @param {{ state: BoxState, seat: number | null, you: Views.You, act: Act }} props */
function GameControls({ state: { game, stage }, seat, you, act }) {
  if (!game || seat === null || game.phase === "over") return null;
  const { Controls } = partOf("phone", game.game);
  if (!Controls) return null;
  return html`<${Controls} game=${game} seat=${seat} stage=${stage} privateView=${you.whisper} act=${act} />`;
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
 * The same colour and penguin as on the shared screen.
 * @type {(state: BoxState, seat: number | null, you: Views.You) => { colour: number, wears: number }}
 */
function identityOf({ game, lobby }, seat, { button, look }) {
  if (game && seat !== null) return { colour: colourAt(game, seat), wears: look };
  return { colour: lobby?.seats.find((one) => one.button === button)?.team ?? look, wears: look };
}
