// A page is one component, drawn from one state.

import { h, render } from "../vendor/preact.js";

/** @import { BoxState } from "../games/contract.js" */
/** @import { Children } from "./preact.js" */

const FRAME_MS = 1000 / 60;
const LONGEST_REST_MS = 600;

/**
 * Returns `next`, in which each part that has not changed is the very object that `before` has, for `memo` to see.
 * @param {any} before
 * @param {any} next
 * @returns {any}
 */
function keepUnchanged(before, next) {
  if (before === next || !before || !next || typeof before !== "object" || typeof next !== "object") return next;
  const names = Object.keys(next);
  let same = names.length === Object.keys(before).length && Array.isArray(before) === Array.isArray(next);
  for (const name of names) {
    next[name] = keepUnchanged(before[name], next[name]);
    same &&= next[name] === before[name];
  }
  return same ? before : next;
}

/**
 * Calls back once the drawing that begins now is on the screen. If that took over a frame, it waits three times the excess
 * more, which leaves a slow machine most of its time for animations and input.
 * @param {() => void} callback
 */
function afterRest(callback) {
  const began = performance.now();
  // A task that is queued in a frame runs once the frame has been painted.
  requestAnimationFrame(() => setTimeout(rest));

  function rest() {
    const excess = performance.now() - began - FRAME_MS;
    if (excess <= 0) callback();
    else setTimeout(callback, Math.min(3 * excess, LONGEST_REST_MS));
  }
}

/** @param {BoxState | null | undefined} box */
const momentOf = (box) => `${box?.stage} ${box?.game?.phase}`;

/**
 * Draws the page, and returns the function that changes its state.
 *
 * A change is drawn at once. Those that follow it closely are drawn together, because ten players' cards can move
 * faster than a small machine draws. A new card or phase never waits: on a slow phone, that would lose the race.
 * @template {{state?: BoxState | null} & Record<string, unknown>} State
 * @param {(state: State) => Children} Page
 * @param {NoInfer<State>} initial
 * @returns {(changes: Partial<State>) => void}
 */
export function showPage(Page, initial) {
  const root = /** @type {HTMLElement} */ (document.getElementById("page"));
  let state = initial;
  let drawn = initial;
  let resting = false;
  let drawings = 0;

  function draw() {
    const drawing = ++drawings;
    resting = true;
    afterRest(() => {
      if (drawing !== drawings) return;
      resting = false;
      if (state !== drawn) draw();
    });
    state = keepUnchanged(drawn, state);
    drawn = state;
    render(h(Page, state), root);
  }

  draw();
  return (changes) => {
    state = { ...state, ...changes };
    if (!resting || momentOf(state.state) !== momentOf(drawn.state)) draw();
  };
}
