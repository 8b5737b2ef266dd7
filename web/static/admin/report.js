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
  // The list is null if it is stored, but the box's reply did not say under which name.
  const [reply, setReply] = useState(/** @type {{ list: Views.ListSummary | null } | null} */ (null));
  const make = async () => setReply({ list: await api(`POST ${source}/list`) });
  const open = () => reply?.list && sessionStorage.setItem(OPEN_LIST, String(reply.list.id));
  const made =
    reply &&
    html`${say.wordLists.made(reply.list?.name)} <a href="/admin#words" onClick=${open}>${say.wordLists.open}</a>`;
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
