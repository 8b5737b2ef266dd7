// The phone's one clock, which stamps both its pongs and its touches.

const LONGEST_STALL_MS = 1000;
/** A touch takes a frame or a few to reach the page, so a ping can overtake it by this much. */
const LONGEST_OVERTAKING_MS = 100;

let lastPong = 0;

export function pongTime() {
  lastPong = performance.now();
  return lastPong;
}

/**
 * Returns when an event happened. An event's own time is when the finger landed, however late the page gets to hear of
 * it. But iPhones have counted it from another zero after sleep, so a time that cannot be true gives way to the
 * present.
 * @param {Event} event
 */
export function timeOf({ timeStamp }) {
  const now = performance.now();
  const earliest = Math.max(0, now - LONGEST_STALL_MS, lastPong - LONGEST_OVERTAKING_MS);
  return earliest <= timeStamp && timeStamp <= now ? timeStamp : now;
}
