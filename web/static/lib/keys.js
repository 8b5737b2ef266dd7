// Keys as buttons: 1 to 0 are the ten seats. Presentation clickers send the arrow or page keys.

import { WIRED_BUTTONS } from "./lobby.js";

/** A second tap on "Join" this soon is the same person's. */
const DOUBLE_TAP_MS = 700;

export const HOST_BUTTONS = { right: -1, wrong: -2 };

/** @type {Record<string, "right" | "wrong" | undefined>} */
export const HOST_KEYS = {
  ArrowRight: "right",
  PageDown: "right",
  KeyY: "right",
  ArrowLeft: "wrong",
  PageUp: "wrong",
  KeyN: "wrong",
};

/** @param {KeyboardEvent} event */
export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

/**
 * Says whether this is a key that presses the focused button.
 * @param {KeyboardEvent} event
 */
export const isPressKey = (event) => event.key === " " || event.key === "Enter";

/** @param {KeyboardEvent} event */
function buttonOf({ code }) {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code);
  if (digit) return (Number(digit[1]) + 9) % 10;
  const ruling = HOST_KEYS[code];
  return ruling && HOST_BUTTONS[ruling];
}

/** @param {import("./live.js").Send} send */
export function pressWithKeys(send) {
  /** @type {Set<number>} */
  const held = new Set();

  /** @param {number | undefined} button */
  function release(button) {
    if (button !== undefined && held.delete(button)) send({ type: "key", button, down: false });
  }

  addEventListener("keydown", (event) => {
    const button = buttonOf(event);
    if (button === undefined || isShortcut(event)) return;
    event.preventDefault();
    if (held.has(button)) return;
    held.add(button);
    send({ type: "key", button, down: true });
  });
  addEventListener("keyup", (event) => release(buttonOf(event)));
  addEventListener("blur", () => held.forEach(release));
}

/**
 * Makes any element with `data-button` a slap pad for that button. Each finger is followed until it lifts, wherever
 * that is, since the pad may have left the page by then.
 * @param {import("./live.js").Send} send
 */
export function pressWithFingers(send) {
  /** @type {Map<number, number>} */
  const held = new Map();
  let joinedAt = -Infinity;
  const padAt = (/** @type {Event} */ { target }) =>
    target instanceof Element && !target.closest("button") && target.closest("[data-button]");
  const isHeld = (/** @type {number} */ button) => [...held.values()].includes(button);

  /** @param {{ pointerId: number }} event */
  function release({ pointerId }) {
    const button = held.get(pointerId);
    held.delete(pointerId);
    if (button !== undefined && !isHeld(button)) send({ type: "key", button, down: false });
  }

  addEventListener("pointerdown", (event) => {
    const pad = padAt(event);
    if (!pad) return;
    if (pad.hasAttribute("data-joins")) {
      if (event.timeStamp - joinedAt < DOUBLE_TAP_MS) return;
      joinedAt = event.timeStamp;
    }
    const button = Number(pad.getAttribute("data-button"));
    if (!isHeld(button)) send({ type: "key", button, down: true });
    held.set(event.pointerId, button);
  });
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
  addEventListener("blur", () => {
    for (const pointerId of held.keys()) release({ pointerId });
  });
  addEventListener("contextmenu", (event) => padAt(event) && event.preventDefault());
}

/**
 * Returns the attribute that makes an element the pad of this button, if it is a wired one.
 * @param {number | null | undefined} button
 * @param {boolean} [joins] Whether it stands for whichever button is free.
 */
export const padFor = (button, joins) =>
  typeof button === "number" && button < WIRED_BUTTONS ? { "data-button": button, "data-joins": joins || null } : {};
