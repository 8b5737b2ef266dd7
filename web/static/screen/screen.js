// The shared screen, as a function of the state. One scene is on at a time, and its timers go with it.

import { gameKey, partOf } from "../lib/games.js";
import { useGameOnBody } from "../lib/hooks.js";
import { seatedIn, WIRED_BUTTONS } from "../lib/lobby.js";
import { html, useLayoutEffect } from "../lib/preact.js";
import { wantsSound } from "../lib/sound.js";
import { say } from "../lib/wording.js";
import { checkupScene } from "./checkup.js";
import { Attract, Lobby, LobbySeats } from "./lobby.js";
import { League, Podium } from "./podium.js";
import { JoinHint, LeavingBanner, Prompt, QuestionSheet, Rematch } from "./seating.js";
import { Scoreboard, Stranded, unpluggedIn } from "./seats.js";
import { NoticeSheet, PairingSheet, PauseSheet, PromptSheet, SpotlightSheet } from "./sheets.js";
import { RaceStage } from "./stage.js";

/** @import { AnyGame, BoxState } from "../games/contract.js" */
/** @import { Children } from "../lib/preact.js" */

/**
 * @typedef {object} ScreenState
 * @property {BoxState | null} state
 * @property {Views.Invitation | null} invitation
 * @property {string | null} pin
 * @property {string | null} number What the host can pair this screen by, if it is not one of the box's.
 * @property {boolean} lost
 * @property {boolean} soundIsBlocked
 * @property {(stage: string) => void} onPainted
 * @property {import("./lobby.js").Choose} choose
 */

/** @typedef {{ stage?: Children, foot?: Children, progress?: string }} Scene */

/**
 * Says whether the box has said that it is going away for a while.
 * @param {BoxState | null} state
 */
export const isAway = (state) => Boolean(state?.notice && !state.notice.clock);

/** @param {ScreenState} props */
export function Screen({ state, invitation, pin, number, lost, soundIsBlocked, onPainted, choose }) {
  // A lesson comes with no players until the box knows this page for one of its screens.
  const isWithheld = state?.game?.players.length === 0;
  const game = isWithheld ? null : state?.game;
  useGameOnBody(game);
  usePaintReport(state && game?.phase === "race" ? state.stage : null, onPainted);
  /** @type {Scene} */
  const pairing = { stage: number && html`<${PairingSheet} number=${number} />` };
  const scene = isWithheld ? pairing : state ? sceneOf(state, invitation, pin, choose) : {};
  const faults = lost && !isAway(state) ? [say.lookingForBox] : (state?.faults ?? []);
  return html`
    <header>
      <h1 id="title">${game?.title ?? say.product}</h1>
      <p id="progress">${scene.progress}</p>
      ${state && !isWithheld && html`<${Corner} state=${state} invitation=${invitation} number=${number} soundIsBlocked=${soundIsBlocked} />`}
    </header>
    <main>
      <div id="stage">${scene.stage}</div>
      <div id="players">${scene.foot}</div>
      ${game && state?.door && html`<${LeavingBanner} game=${game} door=${state.door} />`}
      ${state?.checking && html`<p class="checking" role="status">${say.screen.checking}</p>`}
      <div id="faults" role="alert">${faults.map((fault) => html`<p>${fault}</p>`)}</div>
    </main>`;
}

/**
 * Tells the box when a race can be seen, since presses are timed from then.
 * @param {string | null} stage
 * @param {(stage: string) => void} onPainted
 */
function usePaintReport(stage, onPainted) {
  useLayoutEffect(() => {
    if (stage === null) return undefined;
    // The first callback comes before the frame with the card in it is drawn; the second, once it has been.
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(() => onPainted(stage));
    });
    return () => cancelAnimationFrame(frame);
  }, [stage, onPainted]);
}

/**
 * @param {BoxState} state
 * @param {Views.Invitation | null} invitation
 * @param {string | null} pin
 * @param {ScreenState["choose"]} choose
 * @returns {Scene}
 */
function sceneOf(state, invitation, pin, choose) {
  const { game, lobby, checkup, volume } = state;
  if (state.notice) return { stage: html`<${NoticeSheet} notice=${state.notice} />` };
  if (state.prompt) return { stage: html`<${PromptSheet} prompt=${state.prompt} />` };
  if (state.spotlight) return { stage: html`<${SpotlightSheet} spotlight=${state.spotlight} />` };
  if (state.question) return questionScene(state, state.question, invitation);
  if (game) return gameScene(game, state, invitation);
  if (!lobby) return {};
  if (checkup) return checkupScene({ checkup, lobby, volume, invitation, pin });
  const foot = html`<${League} state=${state} /><${LobbySeats} lobby=${lobby} simulated=${state.simulated} choose=${choose} />`;
  if (!state.attract)
    return { stage: html`<${Lobby} lobby=${lobby} invitation=${invitation} choose=${choose} />`, foot };
  return { stage: html`<${Attract} today=${state.today} invitation=${invitation} />`, foot };
}

/**
 * Returns the scene for "Same players?". Under it is what "Carry on" would keep: the game's scores, or else the league.
 * @type {(state: BoxState, question: Views.QuestionView, invitation: Views.Invitation | null) => Scene}
 */
function questionScene(state, question, invitation) {
  const { game, lobby } = state;
  const names = game ? unpluggedIn(game, state.unplugged).names : [];
  const why = names.length ? say.usb.whose(names) : (say.question.why[game?.paused_by ?? ""] ?? "");
  const stage = html`<${QuestionSheet} question=${question} why=${why} hasGame=${Boolean(game)} pad=${firstPad(game?.players ?? (lobby ? seatedIn(lobby) : []))} />`;
  const isOn = game && game.phase !== "over";
  return { stage, foot: isOn ? gameScene(game, state, invitation).foot : html`<${League} state=${state} />` };
}

/** @param {{ button: number | null }[]} seats */
const firstPad = (seats) => seats.find(({ button }) => (button ?? WIRED_BUTTONS) < WIRED_BUTTONS)?.button ?? 0;

/**
 * @param {AnyGame} game
 * @param {BoxState} state
 * @param {Views.Invitation | null} [invitation]
 * @returns {Scene}
 */
export function gameScene(game, state, invitation) {
  if (game.phase === "over") {
    const rematch = state.door && html`<${Rematch} door=${state.door} />`;
    const foot = html`<${League} state=${state} /><p class="call">${callOf(state)}</p>${rematch}`;
    return { stage: html`<${Podium} game=${game} />`, foot };
  }
  const { Stage = RaceStage, Seats = Scoreboard, progress, pauseText } = partOf("screen", game);
  const { buttons, names } = unpluggedIn(game, state.unplugged);
  const stage = game.paused_by
    ? html`<${PauseSheet} cause=${game.paused_by} text=${pauseText?.(game)} unplugged=${names} />`
    : html`<${Stage} key=${gameKey(state)} game=${game} stage=${state.stage} invitation=${invitation} />`;
  return {
    stage,
    foot: html`<${Stranded.Provider} value=${buttons}><${Seats} game=${game} /><//>`,
    progress: game.practice ? say.screen.practice(game.phase !== "ready") : progress?.(game),
  };
}

/** @type {(state: BoxState) => Children} */
function callOf({ again, podium_open, door }) {
  if (!again) return podium_open ? say.podium.lobby : say.podium.wellPlayed;
  return html`<${Prompt} text=${say.podium.again} touch=${say.podium.touchAgain} button=${firstPad(door?.waiting ?? [])} />`;
}

/** @param {{ state: BoxState, invitation: Views.Invitation | null, number: string | null, soundIsBlocked: boolean }} props */
function Corner({ state, invitation, number, soundIsBlocked }) {
  const { game, door } = state;
  const isOpen = game && game.phase !== "over" && door?.seats_latecomers && !state.question;
  const address = invitation?.address.replace("http://", "");
  const room = game && invitation?.code && `${address}/play · ${say.screen.room(invitation.code)}`;
  return html`
    <p id="corner">
      ${soundIsBlocked && wantsSound(state) && html`<button type="button">${say.screen.soundIsOff}</button>`}
      ${state.microphone && html`<span class="listening">${say.screen.microphone}</span>`}
      <span class="ways-in">
        <span>${isOpen && html`<${JoinHint} game=${game} door=${door} />`}</span>
        <span>${number ? say.screen.pairing.corner(number) : room}</span>
      </span>
    </p>`;
}
