import { html, useLayoutEffect, useRef } from "../../lib/preact.js";
import { asTyped } from "../../play/keyboard.js";
import { words } from "./wording.js";

const MOST_WORDS = 12;

/**
 * The field for a typed answer. Its text lasts as long as the card does, through a penalty, a miss or a pause.
 * Once it `isDone`, it is cleared, so that no neighbour can copy it. It keeps the focus, or the keyboard would close.
 * @param {import("../contract.js").PhoneProps<Views.PenguinView> & { notice: string, isDone?: boolean }} props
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

  const kind = game.only_clues ? "clue" : game.card?.kind;
  const label = (kind && words.kinds[kind]?.typing) ?? words.phone.typing;
  return html`
    <form class="typing" onSubmit=${send}>
      <label>
        ${label}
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
      <button class="primary">${words.phone.send}</button>
    </form>
    <p class="notice" role="status">${notice}</p>`;
}
