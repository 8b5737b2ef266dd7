// The host's keys and presentation clicker.

import { useWindowEvent } from "../lib/hooks.js";
import { HOST_KEYS, isShortcut } from "../lib/keys.js";

/**
 * What each key does just now: `right` and `wrong` for the clicker, or a key's code such as `KeyS`.
 * @typedef {Record<string, (() => unknown) | false | undefined>} HostKeys
 */

/**
 * The keys work wherever the focus is, since a host with a clicker cannot see where it is. Letters are left to
 * fields and lists, and so is an arrow that would move through typed text, unless the keys are `urgent`.
 * @param {HostKeys} actions
 * @param {boolean} [urgent] Somebody is waiting for a ruling.
 */
export function useHostKeys(actions, urgent = false) {
  useWindowEvent("keydown", (event) => {
    const ruling = HOST_KEYS[event.code];
    const action = actions[ruling ?? event.code];
    if (!(ruling || action) || isShortcut(event) || event.shiftKey || isTyping(event)) return;
    if (!urgent && movesCaret(event)) return;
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

/** @param {KeyboardEvent} event */
function movesCaret({ code, target }) {
  if (!(target instanceof HTMLInputElement) || target.selectionStart === null) return false;
  if (code === "ArrowLeft") return target.selectionEnd !== 0;
  return code === "ArrowRight" && target.selectionStart < target.value.length;
}
