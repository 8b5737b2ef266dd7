// Puts into words who pressed, and what has just happened, for any game whose view has `news`.

import { presserOf } from "./games.js";
import { say } from "./wording.js";

/** @type {(game: Parameters<typeof presserOf>[0], seat: number) => string} */
export function presserName(game, seat) {
  const { name, member } = presserOf(game, seat);
  return member ? say.race.withMember(name, member) : name;
}

/**
 * Returns what has just happened, or "".
 * @param {import("../games/contract.js").AnyGame} game
 */
export function newsText(game) {
  if (!game.news) return "";
  const { what, seats = [], points = 0 } = game.news;
  // In a lesson, no child is named for a miss.
  if (what === "wrong" && game.lesson) {
    return say.news.goodTry(game.teams ? presserOf(game, seats[0]).name : null, points);
  }
  if (what === "right" || what === "wrong") return say.news[what](presserName(game, seats[0]), points);
  if (what === "heat") return say.news.heat([...new Set(seats.map((seat) => presserOf(game, seat).name))]);
  return say.news.plain[what] ?? "";
}
