// Panic on the shared screen.

import { Art, Name, scarf } from "../../lib/art.js";
import { colourOf, wornAt } from "../../lib/games.js";
import { padFor } from "../../lib/keys.js";
import { classes, html, memo } from "../../lib/preact.js";
import { say } from "../../lib/wording.js";
import { Scoreboard } from "../../screen/seats.js";
import { Card, placeOf, ROW } from "./cards.js";
import { Stacks } from "./stacks.js";
import { words } from "./wording.js";

/** @import { Wears } from "../../lib/art.js" */
/** @typedef {{ game: Views.PanicView }} Props */

/** @param {number} players */
function sizeFor(players) {
  if (players > 6) return "many";
  if (players > 4) return "some";
  return players > 2 ? "few" : "two";
}

/** @param {Props} props */
function Stage({ game }) {
  const dealing = game.phase === "ready";
  const centre = dealing
    ? html`<div class="stacks"><h2>${game.redealt ? words.redealt : say.screen.getReady}</h2></div>`
    : html`<${Stacks} game=${game} crowdedFrom=${15} note=${game.practice && words.practice(game, "slap")} />`;
  const spreads = game.players.map((player, seat) => {
    const look = { colour: colourOf(game, seat), wears: wornAt(game, seat) };
    return html`<${Spread} player=${player} seat=${seat} ...${look} deck=${game.cards} faceDown=${dealing} />`;
  });
  return html`
    <div class="panic" data-size=${sizeFor(game.players.length)}>
      ${centre}
      <div class="spreads">${spreads}</div>
    </div>`;
}

/** @param {{ player: Views.PanicPlayer, seat: number, colour: number, wears: Wears, deck: string, faceDown: boolean }} props */
function PlayersCards({ player, seat, colour, wears, deck, faceDown }) {
  const slots = [...ROW, null].map((slot) => {
    const card = slot === null ? player.waste_top : player.row[slot];
    return html`
      <div class="slot" data-at=${placeOf(seat, slot)}><${Card} card=${card} deck=${deck} faceDown=${faceDown} /></div>`;
  });
  return html`
    <div class=${classes("spread", player.frozen && "frozen")} style=${scarf(colour)} ...${padFor(player.button)}>
      <${Owner} name=${player.name} wears=${wears} left=${player.left} frozen=${player.frozen} />
      <i class="played" style=${{ transform: `scaleX(${player.score / (player.score + player.left)})` }} />
      ${slots}
    </div>`;
}

/** @param {{ name: string, wears: Wears, left: number, frozen: boolean }} props */
function NameAndCount({ name, wears, left, frozen }) {
  return html`
    <div class="owner">
      <${Art} name=${frozen ? "oops" : "penguin"} wears=${wears} />
      <div><${Name} text=${name} /><small>${frozen ? words.frozen : words.left(left)}</small></div>
    </div>`;
}

// With ten players a card moves many times a second, so only what has changed is drawn again.
const Spread = memo(PlayersCards);
const Owner = memo(NameAndCount);

/**
 * Draws the seats, but only in a pause. In play the cards need the whole screen, and each player's count is beside
 * them.
 * @param {Props} props
 */
function Seats({ game }) {
  /** @type {(game: Views.PanicView, seat: number) => import("../../screen/seats.js").SeatChanges} */
  const seatOf = ({ players }, seat) => ({ score: undefined, note: words.left(players[seat].left) });
  return game.phase === "paused" && html`<${Scoreboard} game=${game} seatOf=${seatOf} />`;
}

/** @type {import("../contract.js").ScreenPart<Views.PanicView>} */
export default {
  styles: [new URL("./cards.css", import.meta.url), new URL("./screen.css", import.meta.url)],
  Stage,
  Seats,
  progress: (game) => words.howToPlay(game.cards === "rook" ? 1 : 2, game.follow_suit),
  podium: (game) => (game.players.some((player) => player.left === 0) ? { cheer: words.cheer } : {}),
};
