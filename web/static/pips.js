// The playing cards of Panic. A card is its rank times four, plus its suit.

import { h, keepsStill, patch } from "./dom.js";

const SUITS = { rook: ["▲", "●", "★", "◆"], standard: ["♥", "♠", "♦", "♣"] };
const COURT = { 11: "J", 12: "Q", 13: "K", 14: "A" };

export function pip(card, deck, tag = "div", attributes = {}) {
  if (card == null) return h(".pip.empty", attributes["data-at"] ? { "data-at": attributes["data-at"] } : {});
  const [rank, suit] = [card >> 2, card & 3];
  const ink = deck === "rook" ? suit : suit % 2;
  return h(`${tag}.pip.suit-${ink}`, attributes, (deck === "standard" && COURT[rank]) || String(rank), h("small", `${SUITS[deck][suit]}\uFE0E`));
}

export const cardAt = (where) => document.querySelector(`[data-at="${where}"]`);

/** Flies a copy of the card between two places. With `bounce`, it gets most of the way and comes back. */
export function fly(card, deck, from, to, bounce = false) {
  if (!from || !to || keepsStill()) return;
  const [start, end] = [from, to].map((node) => node.getBoundingClientRect());
  const copy = pip(card, deck);
  copy.classList.add("flying");
  Object.assign(copy.style, { left: `${start.x}px`, top: `${start.y}px`, fontSize: getComputedStyle(from).fontSize, transformOrigin: "0 0" });
  document.body.append(copy);
  const there = `translate(${end.x - start.x}px, ${end.y - start.y}px) scale(${end.width / start.width})`;
  const path = bounce ? ["none", there, "none"] : ["none", there];
  copy.animate({ transform: path }, { duration: bounce ? 420 : 260, easing: "ease-out" }).onfinish = () => copy.remove();
}

let lastFlight = null;

/** Shows the stacks, and flies in each card played since the last call. Call it before other changes to the page:
 * a flight measures its path, which is cheap only while nothing has to be laid out again. */
export function showStacks(node, game) {
  const count = Math.max(4, game.stacks.length);
  patch(node, count, () => Array.from({ length: count }, (_, place) => h(".slot", { "data-at": `stack-${place}` })));
  for (const flight of game.flights) {
    if (lastFlight === null || flight.number <= lastFlight) continue;
    fly(flight.card, game.cards, cardAt(`${flight.seat}-${flight.slot ?? "waste"}`), cardAt(`stack-${flight.place}`));
  }
  lastFlight = game.flights.at(-1)?.number ?? 0;
  [...node.children].forEach((slot, place) => patch(slot, [game.stacks[place], game.cards], () => pip(game.stacks[place], game.cards)));
}
