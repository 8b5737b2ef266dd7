import { $, art, h, patch, scarf } from "../dom.js";
import { flightPath, pip, stacks } from "../pips.js";

const [centre, spreads] = [h(".stacks"), h(".spreads")];
const table = h(".panic", centre, spreads);
const flyNewCards = flightPath();

export function showPanic({ game }) {
  patch($("stage"), "panic", () => table);
  patch($("players"), "panic", () => null);
  $("progress").textContent = `Start a stack with a ${game.cards === "rook" ? 1 : 2}, then build up${game.follow_suit ? " in suit" : ""} · slap when you can play`;
  table.dataset.size = game.players.length > 6 ? "many" : game.players.length > 4 ? "some" : game.players.length > 2 ? "few" : "two";
  centre.classList.toggle("crowded", game.stacks.length > 14);
  const waiting = game.phase === "ready" && (game.redealt ? "Everyone is stuck! Shuffling what is left…" : "Get ready…");
  patch(centre, [game.stacks, waiting], () => (waiting ? h("h2", waiting) : stacks(game)));
  patch(spreads, game.players.length, () => game.players.map((_, seat) => h(".spread", { "--scarf": scarf(seat) })));
  game.players.forEach((player, seat) => {
    spreads.children[seat].classList.toggle("frozen", player.frozen);
    patch(spreads.children[seat], [player, game.cards], () => spread(game, player, seat));
  });
  flyNewCards(game);
}

function spread(game, player, seat) {
  const card = (face, slot) => (game.phase === "race" ? pip(face, game.cards, "div", { "data-at": `${seat}-${slot}` }) : h(".pip.back"));
  return [
    h(".owner", art(player.frozen ? "oops" : "penguin"), h("", h("b.name", player.name), h("small", player.frozen ? "frozen!" : `${player.left} left`))),
    h(".row", [0, 1, 2, 3, 4].map((slot) => card(player.row[slot], slot))),
    card(player.waste_top, "waste"),
  ];
}
