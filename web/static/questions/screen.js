// Lays out a game's cards on the shared screen.

import { classes, html } from "../lib/preact.js";
import { dotted } from "../lib/wording.js";
import { IceBreaker, Pile } from "./cards.js";
import { cards } from "./wording.js";

/** @import { CardGame } from "./cards.js" */
/** @typedef {{ big?: string, small?: string, stressed?: boolean }} Lines The two lines under the card. */

const LETTERS_IN_A_LINE = 72;
const WORDS_RECALLED = 3;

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
 * Returns the line at the top: the minutes or else the cards that are left, and the words that were used last.
 * @param {CardGame} game
 */
export function progressOf(game, count = cards.cardsLeft(game.left)) {
  const { minutes_left } = game;
  const used = "used" in game ? game.used : [];
  const recalled = used.length > 0 && cards.used(used.slice(-WORDS_RECALLED));
  return dotted(minutes_left ? cards.minutesLeft(minutes_left) : count, recalled);
}
