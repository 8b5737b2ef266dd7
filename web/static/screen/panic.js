import { $, art, h, patch, scarf, write } from "../dom.js";
import { pip, showStacks } from "../pips.js";

const SLOTS = [0, 1, 2, 3, 4, "waste"];
const [centre, spreads] = [h(".stacks"), h(".spreads")];
const table = h(".panic", centre, spreads);

export function showPanic({ game }) {
  patch($("stage"), "panic", () => table);
  patch($("players"), "panic", () => null);
  write($("progress"), `Start a stack with a ${game.cards === "rook" ? 1 : 2}, then build up${game.follow_suit ? " in suit" : ""} · slap when you can play`);
  const size = game.players.length > 6 ? "many" : game.players.length > 4 ? "some" : game.players.length > 2 ? "few" : "two";
  if (table.dataset.size !== size) table.dataset.size = size;
  centre.classList.toggle("crowded", game.stacks.length > 14);
  const waiting = game.phase === "ready" && (game.redealt ? "Everyone is stuck! Shuffling what is left…" : "Get ready…");
  if (waiting) patch(centre, waiting, () => h("h2", waiting));
  else showStacks(centre, game);
  patch(spreads, game.players.length, () => game.players.map((_, seat) => emptySpread(seat)));
  game.players.forEach((player, seat) => showSpread(spreads.children[seat], game, player));
}

const emptySpread = (seat) => h(".spread", { "--scarf": scarf(seat) },
  h(".owner", h(""), h("", h("b.name"), h("small"))), SLOTS.map((slot) => h(".slot", { "data-at": `${seat}-${slot}` })));

// With ten players a card moves many times a second, so only what has changed is drawn again.
function showSpread(node, game, player) {
  const [owner, ...slots] = node.children;
  const [portrait, { children: [name, status] }] = owner.children;
  const faceUp = game.phase === "race";
  node.classList.toggle("frozen", player.frozen);
  patch(portrait, player.frozen, () => art(player.frozen ? "oops" : "penguin"));
  write(name, player.name);
  write(status, player.frozen ? "frozen!" : `${player.left} left`);
  SLOTS.forEach((slot, place) => {
    const card = slot === "waste" ? player.waste_top : player.row[slot];
    patch(slots[place], [card, faceUp, game.cards], () => (faceUp ? pip(card, game.cards) : h(".pip.back")));
  });
}
