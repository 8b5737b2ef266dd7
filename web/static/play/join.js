import { Art } from "../lib/art.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";

/** @param {{ join: (name: string, code: string) => void }} props */
export function JoinForm({ join }) {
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
        <input name="name" required maxlength="20" autocomplete="nickname" enterkeyhint="go" />
      </label>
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
