// The penguins, which templates/art.svg draws, and the colours and names that tell players apart.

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
  "#c99a6b",
  "#a9b6c9",
  "#ff5d6c",
];
const THINGS_TO_WEAR = 10;

/** @typedef {number | "robot"} Wears A player's look, which settles what their penguin has on. */

/**
 * Returns a style that gives everything inside an element the colour of a look or a team, as `--scarf`.
 * @param {number} look
 */
export const scarf = (look) => ({ "--scarf": SCARVES[look % SCARVES.length] });

/**
 * Returns the hat of a look. Each round of the colours moves the hats on by one, so a hundred looks all differ.
 * @param {Wears} wears
 */
const hatOf = (wears) => (wears === "robot" ? wears : (wears + Math.floor(wears / SCARVES.length)) % THINGS_TO_WEAR);

/** @param {{ name: Picture, wears?: Wears }} props */
export function Art({ name, wears }) {
  const hat = wears !== undefined && name !== "slap" && html`<use href="#wears-${hatOf(wears)}" />`;
  return html`<svg class="art art-${name}" aria-hidden="true"><use href="#art-${name}" />${hat}</svg>`;
}

/** @param {{ text: string, alt: string }} props */
export function QrCode({ text, alt }) {
  return html`<img class="qr" src="/qr.svg?text=${encodeURIComponent(text)}" alt=${alt} />`;
}

/** @param {string} text */
export const longestWordIn = (text) => Math.max(...text.split(/[\s-]/).map((word) => word.length));

/**
 * Draws a name in a narrow place. It shrinks, and then takes a second line, before any of it is cut off. It is as wide
 * as its parent lets it be, and never widens it.
 * @param {{ text: string }} props
 */
export function Name({ text }) {
  // An M or a W is nearly as wide as two other letters.
  const wide = text.replace(/[mw]/gi, "nn");
  const style = { "--on-one-line": wide.length, "--on-two-lines": Math.max(longestWordIn(wide), wide.length * 0.6) };
  return html`<b class="name" style=${style}><span>${text}</span></b>`;
}
