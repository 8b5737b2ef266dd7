// A card on a phone, and the field for its answer.

import { classes, html, useLayoutEffect, useRef } from "../lib/preact.js";
import { asTyped } from "../play/keyboard.js";
import { CardFace, IceBreaker, Pile } from "./cards.js";
import { cards, demandText, typingLabel } from "./wording.js";

/** @import { CardGame } from "./cards.js" */

const MOST_WORDS = 12;

/**
 * Draws the field for a typed answer. Its text lasts as long as the card does, through a penalty, a miss or a pause.
 * Once it `isDone`, it is cleared, so that no neighbour can copy it. It keeps the focus, or the keyboard would close.
 * @param {import("../games/contract.js").PhoneProps<CardGame> & { notice: string, isDone?: boolean }} props
 */
export function Typing({ game, stage, act, notice, isDone }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));

  useLayoutEffect(() => field.current?.form?.reset(), [game.played, game.phase === "result", game.practice, isDone]);
  useLayoutEffect(() => field.current?.focus(), [stage]);

  /** @param {SubmitEvent} event */
  function send(event) {
    event.preventDefault();
    if (!field.current) return;
    const text = field.current.value.trim();
    const typed = (game.card?.kind === "clue" ? [text] : text.split(/[\s,]+/)).filter(Boolean);
    if (typed.length) act(event, { type: "typed", words: typed.slice(0, MOST_WORDS) });
    // Selected and not cleared: it can be sent again or mended, and the next word types over it.
    field.current.focus();
    field.current.select();
  }

  return html`
    <form class="typing" onSubmit=${send}>
      <label>
        ${typingLabel(game.only_clues ? "clue" : game.card?.kind)}
        <input
          ref=${field}
          name="words"
          dir="auto"
          maxlength="100"
          autocomplete="off"
          autocapitalize="none"
          ...${asTyped}
          enterkeyhint="send"
        />
      </label>
      <button class="primary">${cards.send}</button>
    </form>
    <p class="notice" role="status">${notice}</p>`;
}

/**
 * Draws the card, with whatever else it needs, small enough to stay in view above a keyboard.
 * @param {{ game: CardGame }} props
 */
export function SmallCard({ game }) {
  const { card, demand } = game;
  const isLetter = card && card.kind !== "clue" && card.kind !== "sound";
  const usesCircle = card?.kind === "word" || game.uses_ice;
  return html`
    <div class=${classes("small-card", game.lower_case && "lower-case")} aria-live="polite">
      ${game.uses_ice && html`<${IceBreaker} ice=${game.ice} inUse />`}
      ${card && html`<${CardFace} card=${card} face=${game.face} />`}
      ${usesCircle && html`<${Pile} circle=${game.circle} />`}
      ${isLetter && demand && html`<p>${demandText(demand, game.lower_case)}</p>`}
    </div>`;
}
