// Where this phone stands in the game that is on.

import { colourAt, partOf, sideOf, sidesOf } from "../lib/games.js";
import { say } from "../lib/wording.js";

/** @import { AnyGame } from "../games/contract.js" */

/**
 * A record of where a phone stands in the game. `colour` is the same as on the shared screen. A `rank` is told once the
 * game is over, if at all.
 * @typedef {{ seat: number, score: string, colour: number, won: boolean, rank: number | null }} Place
 */

/**
 * Finds this phone's place in the game. A crowd's state has no list of players, so there the phone's own view says it
 * all.
 * @type {(game: AnyGame | null, you: Views.You) => Place | null}
 */
export function placeIn(game, you) {
  if (!game) return null;
  if (you.in_crowd) return you.whisper ? inCrowd(/** @type {Views.CrowdSeat} */ (you.whisper), you.look) : null;
  const seat = game.players.findIndex((player) => player.button === you.button);
  return seat < 0 ? null : amongPlayers(game, seat);
}

/** @type {(own: Views.CrowdSeat, look: number) => Place} */
function inCrowd({ seat, score, side, side_name, side_score, won, place }, look) {
  return {
    seat,
    score: side_name ? say.phone.teamScore(side_name, side_score ?? 0) : score === null ? "" : say.phone.score(score),
    colour: side_name ? side : look,
    won: Boolean(won),
    rank: place ?? null,
  };
}

/** @type {(game: AnyGame, seat: number) => Place} */
function amongPlayers(game, seat) {
  const side = sideOf(game, seat);
  const { members, name, score } = sidesOf(game)[side];
  const usual = members ? say.phone.teamScore(name, score) : say.phone.score(score);
  return {
    seat,
    score: partOf("phone", game).score?.(game, seat) ?? usual,
    colour: colourAt(game, seat),
    won: game.winners.includes(side),
    rank: game.winners.length ? game.places[side] : null,
  };
}
