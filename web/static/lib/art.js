// The penguins, which templates/art.svg draws, and the colours that tell players apart.

import { html } from "./preact.js";

/** @typedef {"penguin" | "cheer" | "talk" | "oops" | "slap" | "crown"} Picture */

const SCARVES = [
  "#ff7a45",
  "#2ec4b6",
  "#ffd23f",
  "#b388ff",
  "#7bd148",
  "#ff7eb6",
  "#4cc9f0",
  "#f4a261",
  "#c0ca33",
  "#e0aaff",
];

/**
 * A style that gives everything inside an element the colour of a side, as `--scarf`.
 * @param {number} side
 */
export const scarf = (side) => ({ "--scarf": SCARVES[side % SCARVES.length] });

/** @param {{ name: Picture }} props */
export function Art({ name }) {
  return html`<svg class="art art-${name}" aria-hidden="true"><use href="#art-${name}" /></svg>`;
}

/** @param {{ text: string, alt: string }} props */
export function QrCode({ text, alt }) {
  return html`<img class="qr" src="/qr.svg?text=${encodeURIComponent(text)}" alt=${alt} />`;
}
