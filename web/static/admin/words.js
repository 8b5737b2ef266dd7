// The Words tab.

import { html, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api, useReply } from "./api.js";
import { Button } from "./controls.js";
import { ListSource, MOST_PREVIEWED, Preview, StoreForm } from "./importing.js";
import { Panel, Table } from "./layout.js";
import { toast } from "./toast.js";

/** @typedef {{ name: string, list: Views.WordList }} Reading */

export function WordsTab() {
  /** @type {import("./api.js").Reply<Views.WordLists>} */
  const stored = useReply("/api/lists");
  const [reading, setReading] = useState(/** @type {Reading | null} */ (null));

  /** @type {(file: Blob, name: string) => Promise<void>} */
  async function read(file, name) {
    setReading(null);
    setReading({ name, list: await api("POST /api/import/words", file) });
  }

  /** @param {string} name */
  async function store(name) {
    await api("POST /api/lists", { name, words: reading?.list.words });
    setReading(null);
    toast(say.wordLists.stored);
    stored.reload();
  }

  return html`
    <${Panel} title=${say.wordLists.add}>
      <${ListSource} what=${say.wordLists.source} onList=${read} />
      ${reading && html`<${WordsPreview} ...${reading} store=${store} />`}
    <//>
    <${Panel} title=${say.wordLists.title}>
      ${stored.data && html`<${StoredLists} lists=${stored.data.lists} onDeleted=${stored.reload} />`}
    <//>`;
}

/** @param {Reading & { store: (name: string) => unknown }} props */
function WordsPreview({ name, list, store }) {
  const { words, skipped } = list;
  const headings = [say.wordLists.skipped, say.wordLists.why];
  const rows = skipped.slice(0, MOST_PREVIEWED).map(({ text, why }) => [text, why]);
  return html`
    <${Preview} reply=${list}>
      <h3>${say.wordLists.found(words.length, skipped.length)}</h3>
      <${StoreForm} label=${say.wordLists.name} name=${name} button=${say.wordLists.store} store=${store} />
      <p>${words.slice(0, MOST_PREVIEWED).join(", ")}${words.length > MOST_PREVIEWED && "…"}</p>
      ${rows.length > 0 && html`<${Table} label=${say.wordLists.skipped} headings=${headings} rows=${rows} />`}
    <//>`;
}

/** @param {{ lists: Views.WordLists["lists"], onDeleted: () => void }} props */
function StoredLists({ lists, onDeleted }) {
  const rows = lists.map(({ id, name, size }) => {
    if (typeof id === "string") return [name, size, say.wordLists.shipped];
    const remove = () => api(`DELETE /api/lists/${id}`).then(onDeleted);
    const button = html`
      <${Button} label=${say.admin.deleteNamed(name)} ask=${say.admin.confirmDelete(name)} onClick=${remove}>
        ${say.admin.delete}
      <//>`;
    return [name, size, button];
  });
  const keys = lists.map(({ id }) => id);
  return html`<${Table} label=${say.wordLists.title} headings=${say.wordLists.headings} rows=${rows} keys=${keys} />`;
}
