// Makes an element work like a real button under a finger.

import { useWindowEvent } from "./hooks.js";
import { isPressKey } from "./keys.js";
import { useRef, useState } from "./preact.js";

/**
 * The props for an element that is drummed on or held. Whatever its style says, an iPhone may otherwise zoom in, bring
 * up its magnifying glass, or put the keyboard away. A finger then makes no click.
 */
export const noGestures = { ontouchstart: (/** @type {Event} */ event) => event.preventDefault() };

/**
 * Makes an element work like a real button: it reports going down as the finger lands, and coming up wherever the
 * finger lifts. Spread `handlers` on the element.
 * @param {(event: Event, down: boolean) => void} report
 */
export function usePress(report) {
  // The ref is right at once, and the state only at the next drawing.
  const isDown = useRef(false);
  const [down, setDown] = useState(false);

  /** @type {(event: Event, pressed: boolean) => void} */
  function set(event, pressed) {
    if (pressed === isDown.current) return;
    isDown.current = pressed;
    report(event, pressed);
    setDown(pressed);
  }

  /** @param {Event} event */
  const release = (event) => set(event, false);
  useWindowEvent("pointerup", release);
  useWindowEvent("pointercancel", release);
  useWindowEvent("blur", release);
  useWindowEvent("keyup", (event) => isPressKey(event) && release(event));

  const handlers = {
    onPointerDown: (/** @type {Event} */ event) => set(event, true),
    onKeyDown: (/** @type {KeyboardEvent} */ event) => isPressKey(event) && set(event, true),
    onContextMenu: (/** @type {Event} */ event) => event.preventDefault(),
  };
  return { down, handlers };
}
