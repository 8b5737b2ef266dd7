// What all three pages ask of a game's view.

import { words } from "./wording.js";

/**
 * Who plays for whom, in a game on the table or in history.
 * @typedef {Pick<Views.BuzzerView, "sides" | "teams"> & { players: { name: string, side: number }[] }} Roster
 */

/** @param {Views.BuzzerView} game */
export const isScored = (game) => game.judge === "host";

/** @type {(game: Views.BuzzerView, side: number) => Views.BuzzerPlayer[]} */
export const membersOf = (game, side) =>
  game.players.filter((player) => player.side === side && player.state !== "away");

/**
 * Who pressed: the side, and its member if it is a team and the box can tell.
 * @param {Roster} game
 * @param {number} seat
 */
export function presserOf(game, seat) {
  const { name, side } = game.players[seat];
  const { name: sideName, shared } = game.sides[side];
  return { side, name: sideName, member: game.teams && !shared ? name : null };
}

/** @type {(game: Roster, seat: number) => string} */
export function presserName(game, seat) {
  const { name, member } = presserOf(game, seat);
  return member ? words.withMember(name, member) : name;
}

/**
 * The question's number and then, if it is scored, its worth and any penalty.
 * @param {Views.BuzzerView} game
 */
export function aboutQuestion(game) {
  if (!isScored(game)) return [words.round(game.question)];
  const about = [words.question(game.question), words.worth(game.points)];
  return game.penalty ? [...about, words.penalty(game.penalty)] : about;
}

/**
 * Whether the next race is a slap-off. One between all the sides leaves nobody watching, so only the news tells.
 * @param {Views.BuzzerView} game
 */
export function isSlapOff({ claimant, news, players }) {
  return claimant === null && (news?.what === "heat" || players.some(({ state }) => state === "watching"));
}
