import { Art } from "../lib/art.js";
import { html, useRef } from "../lib/preact.js";
import { say } from "../lib/wording.js";

function madeUpName() {
  const pick = (/** @type {string[]} */ list) => list[Math.floor(Math.random() * list.length)];
  return `${pick(say.phone.names.firsts.split(" "))} ${pick(say.phone.names.seconds.split(" "))}`;
}

/** @param {{ join: (name: string, code: string) => void }} props */
export function JoinForm({ join }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));

  function pickName() {
    if (field.current) field.current.value = madeUpName();
  }

  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  function submit(event) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    join(String(fields.get("name")), String(fields.get("code")));
  }

  return html`
    <form id="join" onSubmit=${submit}>
      <${Art} name="cheer" />
      <label>
        ${say.phone.name}
        <input ref=${field} name="name" required maxlength="20" autocomplete="nickname" enterkeyhint="go" />
      </label>
      <button type="button" class="quiet" onClick=${pickName}>${say.phone.pickName}</button>
      <label>
        ${say.phone.code}
        <input
          name="code"
          defaultValue=${location.hash.slice(1)}
          required
          maxlength="8"
          autocapitalize="characters"
          autocomplete="off"
        />
      </label>
      <button class="primary">${say.phone.play}</button>
    </form>`;
}
