// The Game tab: hosting the running game, and starting another.

import { colourAt, namesOf, partOf, sidesOf } from "../lib/games.js";
import { presserName } from "../lib/news.js";
import { html, useRef } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { ClassAtHand } from "./class.js";
import { command, Rulings } from "./commands.js";
import { Button, Link } from "./controls.js";
import { DraftsOf } from "./drafts.js";
import { Panel } from "./layout.js";
import { NewGame } from "./new-game.js";
import { Picks } from "./picks.js";
import { BadLinks } from "./room.js";
import { News, Race, ScoreTable } from "./scores.js";

/** @import { AnyGame } from "../games/contract.js" */
/** @typedef {{ game: AnyGame, host: Views.HostView }} Props */

/**
 * Returns the fields that this page reads of any game's view for the host, where the game has them.
 * @param {Views.HostView} host
 */
const sharedOf = (host) => /** @type {{ can_undo?: boolean, race?: Views.RaceView | null }} */ (host.game ?? {});

/** @param {import("./admin.js").TabProps} props */
export function GameTab({ state, host, invitation }) {
  return html`
    <${DraftsOf.Provider} value="game ${host.game_id}">
      <div>${state.game && html`<${Hosting} key=${host.game_id} game=${state.game} host=${host} checking=${state.checking} />`}</div>
    <//>
    <div><${BadLinks} phones=${host.phones} /></div>
    <div><${Picks} host=${host} invitation=${invitation} /></div>
    <div><${ClassAtHand} classId=${host.class_id} phase=${state.game?.phase} /></div>
    <${NewGame} state=${state} host=${host} />`;
}

/** @param {Props & { checking: boolean }} props */
function Hosting({ game, host, checking }) {
  const { status, Judging = PlainJudging, Actions, Scores = PlainScores } = partOf("admin", game);
  const own = { game, hostView: host.game };
  const running = game.phase !== "over";
  const { race } = sharedOf(host);
  const colours = (/** @type {number} */ seat) => colourAt(game, seat);
  const lastRace = race && html`<${Race} id=${host.game_id} race=${race} names=${namesOf(game)} colourAt=${colours} />`;
  return html`
    <${Panel} title=${say.host.title}>
      <p class="status" role="status">${checking ? say.screen.checking : (status?.(game) ?? plainStatus(game))}</p>
      ${running && html`<${Judging} ...${own} />`}
      <div class="row">
        ${running && Actions && html`<${Actions} ...${own} />`}
        <${Controls} game=${game} host=${host} />
      </div>
      <${Scores} ...${own} />
    <//>
    ${lastRace && html`<${Panel} title=${say.host.lastRace}>${lastRace}<//>`}`;
}

/** @param {AnyGame} game */
function plainStatus(game) {
  if (game.phase === "over") return say.host.over(game.winners.map((side) => sidesOf(game)[side].name));
  if (game.phase !== "answer") return say.host.phases[game.phase];
  return game.claimant === null ? "" : say.host.answering(presserName(game, game.claimant));
}

/** @param {Props} props */
function Controls({ game, host }) {
  const over = game.phase === "over";
  const part = partOf("admin", game);
  const own = { game, hostView: host.game };
  const undo = part.undo?.(own) ?? html`<${Button} onClick=${() => command("undo")}>${say.host.undo}<//>`;
  const confirmEnd = part.confirmEnd?.(own) ?? say.host.confirmEnd;
  const putAside = () => api("POST /api/game/put-aside");
  return html`
    ${!over && html`<${PauseButton} paused=${game.phase === "paused"} />`}
    ${sharedOf(host).can_undo && undo}
    <${Button} onClick=${putAside}>${over ? say.host.toLobby : say.host.putAside}<//>
    ${!over && html`<${Button} ask=${confirmEnd} onClick=${() => command("end")}>${say.host.end}<//>`}
    ${over && host.report && html`<${Link} href="/admin/report/games/${host.game_id}">${say.admin.report}<//>`}`;
}

/** @param {{ paused: boolean }} props */
function PauseButton({ paused }) {
  if (paused) return html`<${Button} look="primary" onClick=${() => command("resume")}>${say.host.resume}<//>`;
  return html`<${Button} onClick=${() => command("pause")}>${say.host.pause}<//>`;
}

/** @param {{ game: AnyGame }} props */
function PlainScores({ game }) {
  return html`<${ScoreTable} sides=${sidesOf(game)} />`;
}

/**
 * Offers Right and Wrong once the game has waited for a ruling. They then stay, so that no button moves under a finger.
 * @param {{ game: AnyGame }} props
 */
function PlainJudging({ game }) {
  const isJudged = useRef(false);
  isJudged.current ||= game.phase === "answer";
  return html`${isJudged.current && html`<${Rulings} game=${game} />`}<${News} game=${game} />`;
}
