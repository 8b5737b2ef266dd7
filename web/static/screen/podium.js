import { $, art, h, patch, scarf } from "../dom.js";
import { RECORDS, listed, recordValue } from "../wording.js";

export function showPodium({ game, again }) {
  const sides = (game.sides ?? game.players).map(({ name, score }, number) => ({ name, score, number, won: game.winners.includes(number) }));
  const better = (a, b) => b.won - a.won || (game.penalty_limit ? a.score - b.score : b.score - a.score);
  const ranked = sides.toSorted(better).map((side) => ({ ...side, place: 1 + sides.filter((other) => better(other, side) < 0).length }));
  const winners = ranked.filter((side) => side.won).map((side) => side.name);
  const cheer = game.game === "panic" && game.players.some((player) => !player.left) ? "Panic! " : "";
  $("progress").textContent = "";
  patch($("players"), ["podium", again], () => h("p.call", again ? "Slap to play again · hold for the lobby" : "Well played, everyone!"));
  patch($("stage"), ["podium", ranked, game.records], () => h(".podium",
    h(".confetti", Array.from({ length: 14 }, (_, n) => h("i", { "--n": n, "--scarf": scarf(n) }))),
    h("h2", winners.length > 3 ? `${winners.length} share the win!` : `${cheer}${listed(winners)} ${winners.length > 1 ? "share the win" : game.variant === "teams" ? "win" : "wins"}!`),
    h(".steps", ranked.slice(0, 3).map((side, order) => h(".step", { "--scarf": scarf(side.number), "--place": side.place, "--order": [2, 1, 3][order] },
      side.won && art("crown", { class: "crown" }), art(side.won ? "cheer" : "penguin"),
      h(".block", h("b", side.name), h("span", game.penalty_limit ? `${side.score} against` : String(side.score)))))),
    h("ol.rest", ranked.slice(3).map((side) => h("li", h("span", `${side.place}. ${side.name}`), h("b", String(side.score))))),
    h("ul.records", game.records.map((record) =>
      h("li", h("small", RECORDS[record.kind]), h("b", recordValue(record)), h("span", game.players[record.seat].name))))));
}
