// The phone's page, as a function of the state.

import { scarf } from "../lib/art.js";
import { gameKey, leavingIsFinal, partOf } from "../lib/games.js";
import { useBriefly, useGameOnBody } from "../lib/hooks.js";
import { lengthTitle, modeTitle, seatedIn } from "../lib/lobby.js";
import { html } from "../lib/preact.js";
import { dotted, say } from "../lib/wording.js";
import { JoinForm, Picker } from "./join.js";
import { lookOf, Pad } from "./pad.js";
import { placeIn } from "./place.js";

/** @import { Send } from "../lib/live.js" */
/** @import { Act, BoxState } from "../games/contract.js" */

const SECOND_THOUGHTS_MS = 5000;

/**
 * @typedef {object} PhoneState
 * @property {BoxState | null} state
 * @property {Views.You | null} you
 * @property {boolean} showsForm
 * @property {boolean} isRenaming
 * @property {boolean} lost
 * @property {Views.LinkQuality["quality"]} quality How good this phone's link is.
 * @property {number} lateMs How long a touch that has just counted late was held up, or 0.
 * @property {string} notice Why the box has turned this phone away.
 * @property {(name: string, code: string) => void} join
 * @property {() => void} changeName Shows the form again, to a phone that stays in the room.
 * @property {string[]} names The names that a pupil may pick from.
 * @property {number[]} taken
 * @property {(name: string | null) => void} pick
 * @property {Act} act
 * @property {Send} ask Sends what needs no timing.
 */

/** @param {PhoneState} props */
export function Phone(props) {
  const { state, you, showsForm, isRenaming, lost, notice, names, taken, join, pick } = props;
  useGameOnBody(state?.game);
  const status = lost ? say.lookingForBox : notice;
  if (state?.picks && you?.pick === "needed") {
    return html`<${Picker} names=${names} taken=${taken} notice=${status} pick=${pick} />`;
  }
  if (state && you && !isRenaming) return html`<${Playing} ...${props} />`;
  return html`
    <header><h1 id="who">${say.product}</h1></header>
    <main class="outside">
      <p class="notice" role="status">${status}</p>
      ${(showsForm || isRenaming) && html`<${JoinForm} join=${join} picks=${!you && Boolean(state?.picks)} needsCode=${!you} />`}
    </main>`;
}

/**
 * Draws the page of a phone that has joined. It stays while the link is lost, so that what has been typed does too.
 * @param {PhoneState & { state: BoxState, you: Views.You }} props
 */
function Playing({ state, you, lost, quality, lateMs, act, ask, pick, changeName }) {
  const { game, lobby } = state;
  const place = placeIn(game, you);
  const seat = place?.seat ?? null;
  const look = lost ? { label: say.lookingForBox, picture: "oops", live: false } : lookOf(state, place, you);
  const colour = place?.colour ?? lobby?.seats.find(({ button }) => button === you.button)?.team ?? you.look;
  const inGame = seat !== null && game?.phase !== "over";
  const isSeated = lobby ? seatedIn(lobby).some(({ button }) => button === you.button) : !you.unseated;
  const mayLeave = isSeated && (!game || state.door?.seats_latecomers);
  const mayRename = !isSeated && !place && !you.pick && !lost;
  const mayRepick = state.picks && you.pick === "open";
  // Leaving a game takes a second tap. A dialog would stop the page from answering pings, and hold up the others' race.
  const [isLeaving, askAgain] = useBriefly(SECOND_THOUGHTS_MS, inGame);
  const leave = () => (inGame && !isLeaving ? askAgain() : ask({ type: "leave" }));
  const isFinal = isLeaving && game !== null && leavingIsFinal(game);
  const leaveLabel = isFinal ? say.phone.confirmFinal : isLeaving ? say.phone.confirmLeave : say.phone.leave;
  const linkNews = lateMs ? say.phone.late(lateMs) : quality !== "good" && say.phone.link[quality];
  const race = game?.phase === "race" && seat !== null ? state.stage : null;
  return html`
    <header class="playing">
      <h1 id="who">${you.name}</h1>
      <p id="link" aria-live="polite">${isFinal ? say.phone.leavingIsFinal : !lost && linkNews}</p>
      <p id="score">${place?.score}</p>
      ${mayLeave && html`<button type="button" class="quiet" aria-live="polite" onClick=${leave}>${leaveLabel}</button>`}
      ${mayRename && html`<button type="button" class="quiet" onClick=${changeName}>${say.phone.changeName}</button>`}
      ${mayRepick && html`<button type="button" class="quiet" onClick=${() => pick(null)}>${say.phone.notMe}</button>`}
    </header>
    <main style=${scarf(colour)}>
      ${lobby && !state.checkup && !state.question && you.pick !== "between-lessons" && html`<${Menu} lobby=${lobby} button=${you.button} ask=${ask} />`}
      <${LeaguePlace} league=${state.league} name=${you.name} />
      <${GameControls} key=${gameKey(state)} state=${state} seat=${seat} you=${you} act=${act} />
      <${Pad} look=${look} wears=${you.look} race=${race} act=${act} />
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
  const { Controls } = partOf("phone", game);
  if (!Controls) return null;
  return html`<${Controls} game=${game} seat=${seat} stage=${stage} privateView=${you.whisper} act=${act} />`;
}

/** @type {<T>(choices: T[], chosen: T) => T} */
const after = (choices, chosen) => choices[(choices.indexOf(chosen) + 1) % choices.length];

/**
 * Draws what the lobby will start. The first two to sit down can change it, also by a tap of the big button.
 * @param {{ lobby: Views.LobbyView, button: number, ask: import("../lib/live.js").Send }} props
 */
function Menu({ lobby, button, ask }) {
  const { phone } = say;
  const me = lobby.seats.find((seat) => seat.button === button && seat.seated);
  const line = lobby.choosers.indexOf(button);
  const tapChanges = line === 0 || (line === 1 && lobby.uses_length);
  const team = typeof me?.team === "number" && say.lobby.team(me.team);
  /** @type {(label: string, message: Parameters<typeof ask>[0]) => unknown} */
  const choice = (label, message) =>
    html`<button type="button" class="quiet" onClick=${() => ask(message)}>${label}</button>`;
  const nextLength = { type: "choose", length: after(lobby.lengths, lobby.length) };
  return html`
    <p class="menu" aria-live="polite">
      <b>${dotted(modeTitle(lobby, lobby.mode_id), lobby.uses_length && lengthTitle(lobby, lobby.length), team)}</b>
      <small>${tapChanges && phone.tapChanges[line]}</small>
    </p>
    <div class="choices">
      ${me && choice(phone.nextPenguin, { type: "look" })}
      ${line >= 0 && choice(phone.nextMode, { type: "choose", mode: after(lobby.mode_ids, lobby.mode_id) })}
      ${line >= 0 && lobby.uses_length && choice(phone.nextLength, nextLength)}
    </div>`;
}
