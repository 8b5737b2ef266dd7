import { html } from "./preact.js";

/** @param {string} text */
export const longestWordIn = (text) => Math.max(...text.split(/[\s-]/).map((word) => word.length));

/**
 * A name in a narrow place. It shrinks, and then takes a second line, before any of it is cut off.
 * It is as wide as its parent lets it be, and never widens it.
 * @param {{ text: string }} props
 */
export function Name({ text }) {
  const style = { "--on-one-line": text.length, "--on-two-lines": Math.max(longestWordIn(text), text.length * 0.6) };
  return html`<b class="name" style=${style}><span>${text}</span></b>`;
}
