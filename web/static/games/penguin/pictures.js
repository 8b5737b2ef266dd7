// The pictures on the penguin cards. They are put together from the shapes in templates/art.svg.

import { Art } from "../../lib/art.js";
import { html } from "../../lib/preact.js";

/** @type {Record<string, import("../../lib/preact.js").Children>} */
const DRAWINGS = {
  slap: html`<use href="#art-slap" />`,
  repeat: html`
    <use href="#art-talk" width="200" height="215" transform="translate(-4 44) scale(.8)" color="#9b5de5" />
    <use href="#art-talk" width="200" height="215" transform="translate(324 44) scale(-.8 .8)" color="#9b5de5" />
    <path
      d="M128 4h64q16 0 16 16v30q0 16-16 16l6 16l-24-16h-28l-24 16l6-16q-16 0-16-16v-30q0-16 16-16z"
      fill="#ffd23f"
    />
    <text x="160" y="51" text-anchor="middle" font-size="46" font-weight="600" fill="#141a30">×2</text>`,
  "red-blue": html`
    <use href="#art-cheer" width="200" height="215" x="60" color="#12b886" />
    <path d="M62 4l40 66H22z" fill="#d11a2a" />
    <rect x="228" y="8" width="62" height="62" rx="6" fill="#1255d6" />`,
  "three-words": html`
    <use href="#art-cheer" width="200" height="215" transform="translate(82 48) scale(.78)" color="#f15bb5" />
    <g fill="#d8f3ff" stroke="#3f9fd0" stroke-width="3">
      <circle cx="70" cy="66" r="27" /><circle cx="160" cy="29" r="27" /><circle cx="250" cy="66" r="27" />
    </g>
    <g text-anchor="middle" font-size="38" font-weight="600" fill="#141a30">
      <text x="70" y="79">1</text><text x="160" y="42">2</text><text x="250" y="79">3</text>
    </g>`,
};

/**
 * A kind with no drawing of its own gets the plain penguin.
 * @param {{ kind: string }} props
 */
export function KindPicture({ kind }) {
  if (!DRAWINGS[kind]) return html`<${Art} name="penguin" />`;
  return html`<svg key=${kind} class="art" viewBox="0 0 320 215" aria-hidden="true">${DRAWINGS[kind]}</svg>`;
}
