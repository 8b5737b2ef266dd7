// Listeners and page-wide marks that last exactly as long as the component that asks for them.

import { useLayoutEffect, useRef } from "./preact.js";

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

/** Whether to leave out animations that a script starts. Style sheets stop their own. */
export function keepsStill() {
  return document.body.classList.contains("calm") || matchMedia("(prefers-reduced-motion: reduce)").matches;
}
