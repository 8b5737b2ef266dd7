// The playing cards of Panic. A card is its rank times four, plus its suit.

import { h, keepsStill } from "./dom.js";

const SUITS = { rook: ["▲", "●", "★", "◆"], standard: ["♥", "♠", "♦", "♣"] };
const COURT = { 11: "J", 12: "Q", 13: "K", 14: "A" };

export function pip(card, deck, tag = "div", attributes = {}) {
  if (card == null) return h(".pip.empty", attributes["data-at"] ? { "data-at": attributes["data-at"] } : {});
  const [rank, suit] = [card >> 2, card & 3];
  const ink = deck === "rook" ? suit : suit % 2;
  return h(`${tag}.pip.suit-${ink}`, attributes, (deck === "standard" && COURT[rank]) || String(rank), h("small", `${SUITS[deck][suit]}\uFE0E`));
}

export function stacks(game) {
  const places = Array.from({ length: Math.max(4, game.stacks.length) }, (_, place) => game.stacks[place]);
  return places.map((card, place) => pip(card, game.cards, "div", { "data-at": `stack-${place}` }));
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

/** Gives a function that flies each card played since it was last called. */
export function flightPath() {
  let last = null;
  return (game) => {
    for (const flight of game.flights) {
      if (last === null || flight.number <= last) continue;
      fly(flight.card, game.cards, cardAt(`${flight.seat}-${flight.slot ?? "waste"}`), cardAt(`stack-${flight.place}`));
    }
    last = game.flights.at(-1)?.number ?? 0;
  };
}
