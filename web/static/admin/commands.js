// The host's keys and presentation clicker.

import { useWindowEvent } from "../lib/hooks.js";
import { HOST_KEYS, isShortcut } from "../lib/keys.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { command } from "./api.js";
import { Button } from "./controls.js";
import { Hint } from "./layout.js";

/**
 * What each key does just now: `right` and `wrong` for the clicker, or a key's code such as `KeyS`.
 * @typedef {Record<string, (() => unknown) | false | undefined>} HostKeys
 */

/**
 * The keys work wherever the focus is, since a host with a clicker cannot see where it is. Letters are left to
 * fields and lists, and the arrows to a field that has something in it.
 * @param {HostKeys} actions
 */
export function useHostKeys(actions) {
  useWindowEvent("keydown", (event) => {
    const ruling = HOST_KEYS[event.code];
    const action = actions[ruling ?? event.code];
    if (!(ruling || action) || isShortcut(event) || event.shiftKey || isTyping(event)) return;
    if (movesCaret(event)) return;
    // Also with nothing to do: a click that comes a moment late must not change a list, or scroll the page.
    event.preventDefault();
    if (action && !event.repeat) action();
  });
}

/** @param {KeyboardEvent} event */
function isTyping({ key, target }) {
  return (
    key.length === 1 &&
    target instanceof Element &&
    target.matches("input:not([type=checkbox], [type=radio]), select, textarea")
  );
}

/**
 * Also at either end of the text, or one press too many would be a ruling.
 * @param {KeyboardEvent} event
 */
function movesCaret({ code, target }) {
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  return code.startsWith("Arrow") && isField && target.matches(":read-write") && target.value !== "";
}

/**
 * The big Right and Wrong, and their keys. The clicker's "next" also resumes a paused game.
 * @param {object} props
 * @param {Views.GameView} props.game
 * @param {(verb: "right" | "wrong") => unknown} [props.rule] Default: the command of that name, for this race.
 * @param {(() => unknown) | false} [props.next] What the clicker's "next" does while nobody is answering.
 * @param {import("../lib/preact.js").Children} [props.children] Between the buttons and the hint.
 */
export function Rulings({ game, rule = (verb) => command(verb, { turn: game.turn }), next, children }) {
  const answering = game.phase === "answer";
  const rulings = { right: () => rule("right"), wrong: () => rule("wrong") };
  const onward = game.phase === "paused" ? () => command("resume") : next;
  useHostKeys(answering ? rulings : { right: onward });
  return html`
    <div class="rulings">
      <${Button} look="wrong" disabled=${!answering} onClick=${rulings.wrong}>${say.host.wrong}<//>
      <${Button} look="right" disabled=${!answering} onClick=${rulings.right}>${say.host.right}<//>
    </div>
    ${children}
    <${Hint}>${say.host.keys}<//>`;
}
