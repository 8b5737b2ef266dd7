// The host's keys and presentation clicker.

import { useWindowEvent } from "../lib/hooks.js";
import { HOST_KEYS, isShortcut } from "../lib/keys.js";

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
