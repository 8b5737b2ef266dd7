// One word list, opened: its name, its copies and downloads, and its entries.

import { html, useLayoutEffect, useRef } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { Button, Field, Form, Link, Submit } from "./controls.js";
import { DraftsOf, useChanges } from "./drafts.js";
import { Folded, Hint } from "./layout.js";
import { toast } from "./toast.js";
import { Entries } from "./word-entries.js";

/** The key in `sessionStorage` for the id of the list that the Words tab shows. */
export const OPEN_LIST = "list";

/** @param {Views.ListSummary} list */
export const isShipped = ({ id }) => typeof id === "string";

/** @param {{ list: Views.ListSummary, close: () => void, onCopied: (copy: Views.ListSummary) => void }} props */
export function OpenList({ list, close, onCopied }) {
  const words = say.wordLists;
  const url = `/api/lists/${list.id}`;
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    heading.current?.focus();
    scrollTo(0, 0);
  }, []);

  async function copy() {
    /** @type {Views.ListSummary | null} */
    const made = await api(`POST ${url}/copy`);
    if (!made) return;
    toast(words.copied);
    onCopied(made);
  }

  return html`
    <section class="panel">
      <div class="row"><${Button} onClick=${close}>${words.all}<//></div>
      <h2 class="list-name" tabindex="-1" ref=${heading}><bdi>${list.name}</bdi></h2>
      <${Hint}>${words.size(list.size, list.clues)} ${isShipped(list) && words.copyToChange}<//>
      <${Form} submit=${copy}>
        <div class="row">
          <${Submit}>${words.copy}<//>
          <${Link} href="${url}/export?format=csv">${words.exportCsv}<//>
          <${Link} href="${url}/export?format=xlsx">${words.exportXlsx}<//>
        </div>
      <//>
      ${!isShipped(list) && html`<${Rename} url=${url} name=${list.name} />`}
    </section>
    <${DraftsOf.Provider} value=${url}><${Entries} url=${url} canEdit=${!isShipped(list)} /><//>`;
}

/** @param {{ url: string, name: string }} props */
function Rename({ url, name }) {
  const changes = useChanges(`name of ${url}`, { name });
  async function rename() {
    await changes.save((changed, was) => api(`PATCH ${url}`, { ...changed, was }));
    toast(say.wordLists.renamed);
  }
  return html`
    <${Folded} summary=${say.wordLists.rename}>
      <${Form} submit=${rename}>
        <div class="row end">
          <${Field} label=${say.wordLists.newName} required maxlength="80" ...${changes.bind("name")} />
          <${Submit}>${say.wordLists.saveName}<//>
        </div>
      <//>
    <//>`;
}
