// Reads from Buzzer's view what all three pages need.

import { membersOf, presserOf } from "../../lib/games.js";
import { words } from "./wording.js";

/**
 * A record of who plays for whom, in a running game or a past one.
 * @typedef {Pick<Views.BuzzerView, "sides" | "teams"> & { players: { name: string, side: number }[] }} Roster
 */

/** @param {Views.BuzzerView} game */
export const isScored = (game) => game.judge === "host";

/** @type {(game: Views.BuzzerView, side: number) => Views.BuzzerPlayer[]} */
export const membersHere = (game, side) => membersOf(game, side).filter(({ state }) => state !== "away");

/** @type {(game: Roster, seat: number) => string} */
export function presserName(game, seat) {
  const { name, member } = presserOf(game, seat);
  return member ? words.withMember(name, member) : name;
}

/**
 * Returns the question's number and then, if it is scored, its worth and any penalty.
 * @param {Views.BuzzerView} game
 */
export function aboutQuestion(game) {
  if (!isScored(game)) return [words.round(game.question)];
  const about = [words.question(game.question), words.worth(game.points)];
  return game.penalty ? [...about, words.penalty(game.penalty)] : about;
}

/**
 * Says whether the next race is a slap-off. One between all the sides leaves nobody watching, so only the news tells.
 * @param {Views.BuzzerView} game
 */
export function isSlapOff({ claimant, news, players }) {
  return claimant === null && (news?.what === "heat" || players.some(({ state }) => state === "watching"));
}

/**
 * Returns what has just happened, or "".
 * @param {Views.BuzzerView} game
 */
export function newsText(game) {
  if (!game.news) return "";
  const { what, seats, points } = game.news;
  // In a lesson, no child is named for a miss.
  if (what === "wrong" && game.lesson)
    return words.news.goodTry(game.teams ? game.sides[game.players[seats[0]].side].name : null, points);
  switch (what) {
    case "right":
    case "wrong":
      return words.news[what](presserName(game, seats[0]), points);
    case "heat":
      return words.news.heat([...new Set(seats.map((seat) => presserOf(game, seat).name))]);
    case "skip":
    case "nobody":
    case "undo":
    case "rerun":
      return words.news[what];
    default:
      return "";
  }
}
