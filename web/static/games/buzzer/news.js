import { presserName, presserOf } from "./sides.js";
import { words } from "./wording.js";

/**
 * What has just happened, or "".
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
    default:
      return words.news[what];
  }
}
