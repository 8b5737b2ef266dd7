// Panic under the thumb.

import { $, h, patch } from "../dom.js";
import { cardAt, fly, pip, showStacks } from "../pips.js";

let lastBounce = null;

export function showPatience(game, seat, whisper, act) {
  const me = game.players[seat];
  $("buzzer").hidden = $("typing").hidden = true;
  $("notice").textContent = game.phase === "race" ? "Tap a card to play it" : game.redealt ? "Everyone is stuck! Shuffling…" : "Get ready…";
  $("stacks").classList.toggle("crowded", game.stacks.length > 12);
  // A finger acts as it lands. A click with no pointer is the keyboard's.
  const on = (move) => ({
    onpointerdown: (event) => act(event, { type: "move", ...move }),
    onclick: (event) => event.pointerType || act(event, { type: "move", ...move }),
  });
  const card = (face, slot) => pip(face, game.cards, "button", {
    "data-at": `${seat}-${slot}`, "data-key": slot, "data-card": face,
    ...on(slot === "waste" ? { source: "waste", card: face } : { source: "row", slot, card: face }),
  });
  showStacks($("stacks"), game);
  patch($("mine"), [me, game.cards], () => [
    h(".row", [0, 1, 2, 3, 4].map((slot) => card(me.row[slot], slot))),
    h(".row.hand", h("p", `Reserve ${me.reserve}`), card(me.waste_top, "waste"),
      h("button.pip.back", { "data-key": "flip", ...on({ source: "flip" }) }, h("b", "Flip"), h("small", String(me.hand)))),
  ]);
  if (whisper && whisper.at !== lastBounce) {
    lastBounce = whisper.at;
    fly(whisper.bounced, game.cards, document.querySelector(`[data-card="${whisper.bounced}"]`), cardAt("stack-0"), true);
  }
}
