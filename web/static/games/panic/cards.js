// The playing cards of Panic. A card is its rank times four, plus its suit.

import { html } from "../../lib/preact.js";
import { words } from "./wording.js";

export const ROW = [0, 1, 2, 3, 4];

/** @param {number} card */
export const rankOf = (card) => card >> 2;

/**
 * Names a place in a player's spread, for a flight to start from.
 * @type {(seat: number, slot: number | null) => string}
 */
export const placeOf = (seat, slot) => `${seat}-${slot ?? "waste"}`;

/**
 * Returns a card's class and rank. The style sheet draws the suit from the class.
 * @type {(card: number, deck: string) => { className: string, rank: string }}
 */
export function faceOf(card, deck) {
  const rank = rankOf(card);
  const court = deck === "standard" ? words.court[rank] : undefined;
  return { className: `pip ${deck}-${card & 3}`, rank: court ?? String(rank) };
}

/** @param {{ card: number | null | undefined, deck: string, faceDown?: boolean }} props */
export function Card({ card, deck, faceDown }) {
  if (faceDown) return html`<div class="pip back" />`;
  if (card === null || card === undefined) return html`<div class="pip empty" />`;
  const { className, rank } = faceOf(card, deck);
  return html`<div class=${className}>${rank}</div>`;
}
