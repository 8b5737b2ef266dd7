// What lies in the middle of the screen: the card, or what covers it.

import { Art, Name, scarf } from "../../lib/art.js";
import { PhotoFinish } from "../../lib/finish.js";
import { colourAt, namesOf, wornAt } from "../../lib/games.js";
import { html } from "../../lib/preact.js";
import { say } from "../../lib/wording.js";
import { CardFace } from "../../questions/cards.js";
import { cards } from "../../questions/wording.js";
import { claimedRace, wasClose } from "./caption.js";
import { words } from "./wording.js";

/** @typedef {{ game: Views.PenguinView }} Props */

const LAST_CARDS = 3;

/** @param {Props} props */
export function Centre({ game }) {
  const race = claimedRace(game);
  const isCovered =
    game.claimant !== null && (!game.card || (game.phase !== "result" && !game.demand) || isPractising(game));
  const showsAnswer = game.phase === "result" && game.card?.kind === "clue";
  if (wasClose(game) && !showsAnswer && (isCovered || game.phase === "result"))
    return html`<${CloseRace} game=${game} race=${race} />`;
  if (isCovered) return html`<${Claim} game=${game} seat=${game.claimant} />`;
  if (game.card) return html`<${CardFace} card=${game.card} face=${game.face} />`;
  return html`<${FaceDown} game=${game} />`;
}

/** @param {Views.PenguinView} game */
const isPractising = (game) => game.practice && game.phase === "answer";

/** @param {Props & { race: Views.RaceView }} props */
function CloseRace({ game, race }) {
  const colours = (/** @type {number} */ seat) => colourAt(game, seat);
  const hats = (/** @type {number} */ seat) => wornAt(game, seat);
  return html`
    <div class="card photo">
      <${Name} text=${words.screen.photoFinish(game.players[race.first[0]].name, race.margin_us ?? 0)} />
      <${PhotoFinish} race=${race} names=${namesOf(game)} most=${3} colourAt=${colours} wornAt=${hats} />
    </div>`;
}

/** @param {Props & { seat: number }} props */
function Claim({ game, seat }) {
  const player = game.players[seat];
  const said = game.answer?.words.join(" ");
  return html`
    <div class="card claim" style=${scarf(colourAt(game, seat))}>
      <${Art} name="talk" wears=${wornAt(game, seat)} />
      <div><${Name} text=${player.name} />${said && html`<q>${said}</q>`}</div>
    </div>`;
}

/** @param {Props} props */
function FaceDown({ game }) {
  const [head, challenger] = ["head", "challenger"].map((role) => game.players.findIndex((one) => one.role === role));
  const picture =
    head < 0 ? html`<${Mascot} game=${game} />` : html`<${Duel} game=${game} head=${head} challenger=${challenger} />`;
  return html`<div class="card ready">${picture}<b>${whoFlips(game)}</b></div>`;
}

/**
 * Draws the penguin on the back of the card. The last card's winner cheers while its result is on show.
 * @param {Props} props
 */
function Mascot({ game }) {
  const [seat] = game.news?.what === "right" ? game.news.seats : [];
  if (seat === undefined) return html`<${Art} name="penguin" />`;
  return html`<div style=${scarf(colourAt(game, seat))}><${Art} name="cheer" wears=${wornAt(game, seat)} /></div>`;
}

/** @param {Views.PenguinView} game */
function whoFlips({ flipper, players, left, penalty_limit, calm }) {
  const isEnding = left <= LAST_CARDS && !penalty_limit && !calm;
  if (flipper === null) return isEnding ? words.screen.lastCards(left) : say.screen.getReady;
  return flipper === "host" ? cards.hostFlips : words.screen.playerFlips(players[flipper].name);
}

/** @param {Props & { head: number, challenger: number }} props */
function Duel({ game, head, challenger }) {
  return html`
    <div class="duel">
      <${Duellist} game=${game} seat=${head} />
      <em>${words.screen.versus}</em>
      <${Duellist} game=${game} seat=${challenger} />
    </div>`;
}

/** @param {Props & { seat: number }} props */
function Duellist({ game, seat }) {
  const player = game.players[seat];
  return html`
    <div class="duellist" style=${scarf(colourAt(game, seat))}>
      ${player.role === "head" && html`<${Art} name="crown" />`}
      <${Art} name="penguin" wears=${wornAt(game, seat)} />
      <${Name} text=${player.name} />
    </div>`;
}
