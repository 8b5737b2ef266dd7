// Lays out a game's cards on the shared screen.

import { classes, html } from "../lib/preact.js";
import { IceBreaker, Pile } from "./cards.js";
import { cards } from "./wording.js";

/** @import { CardGame } from "./cards.js" */
/** @typedef {{ big?: string, small?: string, stressed?: boolean }} Lines The two lines under the card. */

const LETTERS_IN_A_LINE = 72;

/**
 * Draws the Ice Breaker, the middle, the circle and the caption. A clue or a sound has the whole width.
 * @param {object} props
 * @param {Pick<CardGame, "card" | "ice" | "uses_ice" | "circle" | "no_circle" | "lower_case" | "practice">} props.game
 * @param {import("../lib/preact.js").Children} props.children The middle: a card or what covers it, and its clock.
 * @param {Lines} props.lines
 * @param {string | false} [props.look] Another class. With "one-card", the middle always has the whole width.
 */
export function CardStage({ game, children, lines, look }) {
  const { card, no_circle, lower_case, practice } = game;
  const isWide = !practice && (no_circle || card?.kind === "clue" || card?.kind === "sound");
  return html`
    <div class=${classes("card-stage", practice && "practice", isWide && "one-card", lower_case && "lower-case", look)}>
      <${IceBreaker} ice=${game.ice} inUse=${game.uses_ice} />
      <div class="middle">${children}</div>
      <${Pile} circle=${game.circle} />
      <${Caption} ...${lines} />
    </div>`;
}

/** @param {Lines} props */
function Caption({ big, small, stressed }) {
  return html`
    <div class="caption" aria-live="polite">
      ${big && html`<h2 class=${big.length > LETTERS_IN_A_LINE ? "long" : ""} style=${{ "--letters": big.length }}>${big}</h2>`}
      ${small && html`<p class=${stressed ? "new" : ""}>${small}</p>`}
    </div>`;
}

/**
 * Says how much of the game is left: its minutes if it has a time limit, or else its cards.
 * @param {CardGame} game
 */
export const progressOf = ({ left, minutes_left }) =>
  minutes_left ? cards.minutesLeft(minutes_left) : cards.cardsLeft(left);
