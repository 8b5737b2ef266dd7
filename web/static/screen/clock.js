// Clocks that run down by themselves.

import { html, useLayoutEffect, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";

/**
 * Draws a bar that drains by itself. It starts afresh when `run`, or the clock's whole length, changes.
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

/**
 * Draws one run of a clock with its seconds: give it a `key` for each. The box sends nothing when an answer clock runs
 * out, so this counts by itself.
 * @param {{ clock: Views.ClockView, urgent: boolean }} props
 */
export function Countdown({ clock, urgent }) {
  const [ends] = useState(() => performance.now() + clock.left_ms);
  const [leftMs, setLeftMs] = useState(clock.left_ms);
  useLayoutEffect(() => {
    if (leftMs <= 0) return undefined;
    const timer = setTimeout(() => setLeftMs(ends - performance.now()), Math.ceil(leftMs % 1000) || 1000);
    return () => clearTimeout(timer);
  }, [leftMs]);

  if (leftMs <= 0) return html`<p class="race-time-up" role="status">${say.race.timeUp}</p>`;
  return html`
    <div class="race-countdown" role="timer">
      <${Clock} clock=${clock} run="" urgent=${urgent} />
      <b>${say.race.seconds(Math.ceil(leftMs / 1000))}</b>
    </div>`;
}
