// The report's two buttons. The rest of it comes from the box as HTML.

import { html, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { render } from "../vendor/preact.js";
import { api } from "./api.js";
import { Form, Submit } from "./controls.js";
import { Toast } from "./toast.js";
import { OPEN_LIST } from "./word-list.js";

/** @param {{ source: string, words: string }} props */
function MissedWords({ source, words }) {
  const [list, setList] = useState(/** @type {Views.ListEntry | null} */ (null));
  const make = async () => setList(await api(`POST ${source}/list`));
  const open = () => sessionStorage.setItem(OPEN_LIST, String(list?.id));
  const made =
    list && html`${say.wordLists.made(list.name)} <a href="/admin#words" onClick=${open}>${say.wordLists.open}</a>`;
  return html`
    <${Form} submit=${make}>
      <div class="row">
        <${Submit} look="primary">${say.wordLists.makeOfMissed(Number(words))}<//>
        <p role="status">${made}</p>
      </div>
    <//>
    <${Toast} />`;
}

document.getElementById("print")?.addEventListener("click", () => print());
const missed = document.getElementById("missed");
if (missed) render(html`<${MissedWords} ...${{ ...missed.dataset }} />`, missed);
