import { html, useState } from "../lib/preact.js";

/**
 * A bar that drains by itself. It starts afresh when `run`, or the clock's whole length, changes.
 * @param {{ clock: Views.ClockView | null, run: string, urgent?: boolean }} props
 */
export function Clock({ clock, run, urgent = false }) {
  const bar = clock && html`<${Bar} key="${run} ${clock.whole_ms}" clock=${clock} />`;
  return html`<div class=${urgent ? "clock urgent" : "clock"}>${bar}</div>`;
}

/** @param {{ clock: Views.ClockView }} props */
function Bar({ clock }) {
  // Later readings of the same clock would make the running animation jump.
  const [style] = useState({ "--left": `${clock.left_ms}ms`, "--from": clock.left_ms / (clock.whole_ms || 1) });
  return html`<i style=${style} />`;
}
