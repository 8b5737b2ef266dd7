// In a lesson, a pupil picks their own name from the class.

import { longestWordIn } from "../lib/name.js";
import { html, useLayoutEffect, useRef } from "../lib/preact.js";
import { say } from "../lib/wording.js";

/**
 * A picked name keeps its place, and a notice comes below, so that no other name slides under a finger.
 * @param {{ names: string[], taken: number[], notice: string, pick: (name: string) => void }} props
 */
export function Picker({ names, taken, notice, pick }) {
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => heading.current?.focus(), []);

  const choices = names.map(
    (name, place) => html`
      <li key=${name} style=${{ "--letters": longestWordIn(name) }}>
        <button type="button" dir="auto" class=${taken.includes(place) && "taken"} onClick=${() => pick(name)}>
          ${name}${taken.includes(place) && html` <small>${say.phone.taken}</small>`}
        </button>
      </li>`,
  );
  return html`
    <header><h1 id="who" ref=${heading} tabindex="-1">${say.phone.whoAreYou}</h1></header>
    <main class="outside">
      <ul id="names">${choices}</ul>
      <p class="menu"><small>${say.phone.notListed}</small></p>
      <p class="notice over-names" role="status">${notice}</p>
    </main>`;
}
