// Reads from Buzzer's view what all three pages need.

import { membersOf } from "../../lib/games.js";
import { words } from "./wording.js";

/** @param {Views.BuzzerView} game */
export const isScored = (game) => game.judge === "host";

/** @type {(game: Views.BuzzerView, side: number) => Views.BuzzerPlayer[]} */
export const membersHere = (game, side) => membersOf(game, side).filter(({ state }) => state !== "away");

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
