import { html, useLayoutEffect, useState } from "../../lib/preact.js";
import { Clock } from "../../screen/clock.js";
import { words } from "./wording.js";

/**
 * One run of a clock: give it a `key` for each. The box sends nothing when an answer clock runs out, so this counts
 * by itself.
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

  if (leftMs <= 0) return html`<p class="buzzer-time-up" role="status">${words.screen.timeUp}</p>`;
  return html`
    <div class="buzzer-countdown" role="timer">
      <${Clock} clock=${clock} run="" urgent=${urgent} />
      <b>${words.screen.seconds(Math.ceil(leftMs / 1000))}</b>
    </div>`;
}
