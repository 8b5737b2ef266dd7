// Listeners and page-wide marks that last exactly as long as the component that asks for them.

import { useLayoutEffect, useRef, useState } from "./preact.js";

/**
 * @template {keyof WindowEventMap} Name
 * @param {Name} name
 * @param {(event: WindowEventMap[Name]) => void} listener
 */
export function useWindowEvent(name, listener) {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    /** @param {WindowEventMap[Name]} event */
    const relay = (event) => latest.current(event);
    addEventListener(name, relay);
    return () => removeEventListener(name, relay);
  }, [name]);
}

/**
 * Returns a flag that stays up for `ms` after it was last raised, or until `subject` changes.
 * @param {number} ms
 * @param {unknown} subject
 * @returns {[isUp: boolean, raise: () => void]}
 */
export function useBriefly(ms, subject) {
  const [raised, setRaised] = useState(/** @type {{ subject: unknown } | null} */ (null));
  const isUp = raised !== null && raised.subject === subject;
  useLayoutEffect(() => {
    if (!raised) return undefined;
    const timer = setTimeout(() => setRaised(null), isUp ? ms : 0);
    return () => clearTimeout(timer);
  }, [raised, isUp]);
  return [isUp, () => setRaised({ subject })];
}

/**
 * Puts the game's phase and its calm mode on the body, where any style sheet can see them.
 * @param {Views.GameView | null | undefined} game
 */
export function useGameOnBody(game) {
  const phase = game?.phase ?? "lobby";
  const calm = game?.calm ?? false;
  useLayoutEffect(() => {
    document.body.dataset.phase = phase;
    document.body.classList.toggle("calm", calm);
  }, [phase, calm]);
}

/** Says whether to leave out animations that a script starts. Style sheets stop their own. */
export function keepsStill() {
  return document.body.classList.contains("calm") || matchMedia("(prefers-reduced-motion: reduce)").matches;
}
