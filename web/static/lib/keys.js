// Keys as buttons: 1 to 0 are the ten seats. Presentation clickers send the arrow or page keys.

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
 * Whether this is a key that presses the focused button.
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
