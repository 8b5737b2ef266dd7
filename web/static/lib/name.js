import { html } from "./preact.js";

/**
 * A name in a narrow place. It shrinks, and then takes a second line, before any of it is cut off.
 * It is as wide as its parent lets it be, and never widens it.
 * @param {{ text: string }} props
 */
export function Name({ text }) {
  const longestWord = Math.max(...text.split(/[\s-]/).map((word) => word.length));
  const style = { "--on-one-line": text.length, "--on-two-lines": Math.max(longestWord, text.length * 0.6) };
  return html`<b class="name" style=${style}><span>${text}</span></b>`;
}
