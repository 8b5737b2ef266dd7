// The shared screen, as a function of the state. One scene is on at a time, and its timers go with it.

import { gameKey, partOf } from "../lib/games.js";
import { useGameOnBody } from "../lib/hooks.js";
import { html, useLayoutEffect } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Attract } from "./attract.js";
import { Lobby, LobbySeats } from "./lobby.js";
import { Podium } from "./podium.js";
import { Scoreboard } from "./seats.js";
import { PauseSheet, PlainStage, PromptSheet, SpotlightSheet } from "./sheets.js";
import { wantsSound } from "./sound.js";

/** @import { AnyGame, BoxState } from "../games/contract.js" */
/** @import { Children } from "../lib/preact.js" */

/**
 * @typedef {object} ScreenState
 * @property {BoxState | null} state
 * @property {Views.Invitation | null} invitation
 * @property {boolean} lost
 * @property {boolean} soundIsBlocked
 * @property {(stage: string) => void} onPainted
 */

/** @typedef {{ stage?: Children, foot?: Children, progress?: string }} Scene */

/** @param {ScreenState} props */
export function Screen({ state, invitation, lost, soundIsBlocked, onPainted }) {
  const game = state?.game;
  useGameOnBody(game);
  usePaintReport(state && game?.phase === "race" ? state.stage : null, onPainted);
  const scene = state ? sceneOf(state, invitation) : {};
  const faults = lost ? [say.lookingForBox] : (state?.faults ?? []);
  return html`
    <header>
      <h1 id="title">${game?.title ?? say.product}</h1>
      <p id="progress">${scene.progress}</p>
      ${state && html`<${Corner} state=${state} invitation=${invitation} soundIsBlocked=${soundIsBlocked} />`}
    </header>
    <main>
      <div id="stage">${scene.stage}</div>
      <div id="players">${scene.foot}</div>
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
 * @returns {Scene}
 */
function sceneOf(state, invitation) {
  const { game, lobby } = state;
  if (state.prompt) return { stage: html`<${PromptSheet} prompt=${state.prompt} />` };
  if (state.spotlight) return { stage: html`<${SpotlightSheet} spotlight=${state.spotlight} />` };
  if (game) return gameScene(game, state);
  if (!lobby) return {};
  const foot = html`<${LobbySeats} lobby=${lobby} simulated=${state.simulated} />`;
  if (!state.attract) return { stage: html`<${Lobby} lobby=${lobby} invitation=${invitation} />`, foot };
  return { stage: html`<${Attract} today=${state.today} invitation=${invitation} />`, foot };
}

/**
 * @param {AnyGame} game
 * @param {BoxState} state
 * @returns {Scene}
 */
function gameScene(game, state) {
  if (game.phase === "over") {
    const call = state.again ? say.podium.again : say.podium.wellPlayed;
    return { stage: html`<${Podium} game=${game} />`, foot: html`<p class="call">${call}</p>` };
  }
  const { Stage = PlainStage, Seats = Scoreboard, progress } = partOf("screen", game.game);
  const stage = game.paused_by
    ? html`<${PauseSheet} cause=${game.paused_by} />`
    : html`<${Stage} key=${gameKey(state)} game=${game} stage=${state.stage} />`;
  return { stage, foot: html`<${Seats} game=${game} />`, progress: progress?.(game) };
}

/** @param {{ state: BoxState, invitation: Views.Invitation | null, soundIsBlocked: boolean }} props */
function Corner({ state, invitation, soundIsBlocked }) {
  const code = state.game && invitation?.code;
  return html`
    <p id="corner">
      ${soundIsBlocked && wantsSound(state) && html`<button type="button">${say.screen.soundIsOff}</button>`}
      ${state.microphone && html`<span class="listening">${say.screen.microphone}</span>`}
      ${code && html`<span>${say.screen.room(code)}</span>`}
    </p>`;
}
