// What lies in the middle of the table: the card, or what covers it.

import { Art, scarf } from "../../lib/art.js";
import { PhotoFinish } from "../../lib/finish.js";
import { namesOf } from "../../lib/games.js";
import { Name } from "../../lib/name.js";
import { html } from "../../lib/preact.js";
import { say } from "../../lib/wording.js";
import { claimedRace } from "./caption.js";
import { CardFace } from "./cards.js";
import { words } from "./wording.js";

/** @typedef {{ game: Views.PenguinView }} Props */

const PHOTO_FINISH_US = 30_000;

/** @param {Props} props */
export function Centre({ game }) {
  const race = claimedRace(game);
  const settled = game.phase === "result";
  const wasClose = (race?.margin_us ?? Infinity) < PHOTO_FINISH_US;
  if (settled && wasClose) return html`<${CloseRace} game=${game} race=${race} />`;
  if (game.card && (settled || game.claimant === null))
    return html`<${CardFace} card=${game.card} face=${game.face} />`;
  if (game.claimant !== null) return html`<${Claim} player=${game.players[game.claimant]} answer=${game.answer} />`;
  return html`<${FaceDown} game=${game} />`;
}

/** @param {Props & { race: Views.RaceView }} props */
function CloseRace({ game, race }) {
  const sideOf = (/** @type {number} */ seat) => game.players[seat].side;
  return html`
    <div class="card photo">
      <b>${words.table.photoFinish}</b>
      <${PhotoFinish} race=${race} names=${namesOf(game)} most=${4} sideOf=${sideOf} />
    </div>`;
}

/** @param {{ player: Views.PenguinPlayer, answer: Views.AnswerView | null }} props */
function Claim({ player, answer }) {
  const said = answer?.words.join(" ");
  return html`
    <div class="card claim" style=${scarf(player.side)}>
      <${Art} name="talk" />
      <div><${Name} text=${player.name} />${said && html`<q>${said}</q>`}</div>
    </div>`;
}

/** @param {Props} props */
function FaceDown({ game }) {
  const head = game.players.find((player) => player.role === "head");
  const challenger = game.players.find((player) => player.role === "challenger");
  const picture =
    head && challenger ? html`<${Duel} head=${head} challenger=${challenger} />` : html`<${Art} name="penguin" />`;
  return html`<div class="card ready">${picture}<b>${whoFlips(game)}</b></div>`;
}

/** @param {Views.PenguinView} game */
function whoFlips({ flipper, players }) {
  if (flipper === null) return say.screen.getReady;
  return flipper === "host" ? words.table.hostFlips : words.table.playerFlips(players[flipper].name);
}

/** @param {{ head: Views.PenguinPlayer, challenger: Views.PenguinPlayer }} props */
function Duel({ head, challenger }) {
  return html`
    <div class="duel">
      <${Duellist} player=${head} />
      <em>${words.table.versus}</em>
      <${Duellist} player=${challenger} />
    </div>`;
}

/** @param {{ player: Views.PenguinPlayer }} props */
function Duellist({ player }) {
  return html`
    <div class="duellist" style=${scarf(player.side)}>
      ${player.role === "head" && html`<${Art} name="crown" />`}
      <${Art} name="penguin" />
      <${Name} text=${player.name} />
    </div>`;
}
