// The ways into the room: typing a name, or picking one from the class.

import { Art, longestWordIn } from "../lib/art.js";
import { html, useLayoutEffect, useRef } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { asTyped } from "./keyboard.js";

const scannedCode = () => location.hash.slice(1);

function madeUpName() {
  const pick = (/** @type {string[]} */ list) => list[Math.floor(Math.random() * list.length)];
  return `${pick(say.phone.names.firsts.split(" "))} ${pick(say.phone.names.seconds.split(" "))}`;
}

/**
 * Draws the form that joins the room. With `picks`, it asks for no name: the class's are offered once the code is
 * right.
 * @param {{ join: (name: string, code: string) => void, picks: boolean, needsCode: boolean }} props
 */
export function JoinForm({ join, picks, needsCode }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));

  useLayoutEffect(() => {
    if (picks && scannedCode()) join("", scannedCode());
  }, [picks]);

  function pickName() {
    if (field.current) field.current.value = madeUpName();
  }

  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  function submit(event) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    join(String(fields.get("name") ?? ""), String(fields.get("code")));
  }

  const naming = html`
    <label>
      ${say.phone.name}
      <input ref=${field} name="name" required maxlength="20" autocomplete="nickname" enterkeyhint="go" ...${asTyped} />
    </label>
    <button type="button" class="quiet" onClick=${pickName}>${say.phone.pickName}</button>`;
  const code = html`
    <label>
      ${say.phone.code}
      <input
        name="code"
        defaultValue=${scannedCode()}
        required
        maxlength="8"
        autocapitalize="characters"
        autocomplete="off"
        ...${asTyped}
      />
    </label>`;
  return html`
    <form id="join" onSubmit=${submit}>
      <${Art} name="cheer" />
      ${!picks && naming}
      ${needsCode && code}
      <button class="primary">${say.phone.play}</button>
    </form>`;
}

/**
 * Draws the class's names, for a pupil to pick from. A picked name keeps its place, and a notice comes below, so that
 * no other name slides under a finger.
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
