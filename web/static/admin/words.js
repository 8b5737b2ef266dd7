// The Words tab.

import { html, useLayoutEffect, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api, useReply } from "./api.js";
import { Button } from "./controls.js";
import { ListSource, MOST_PREVIEWED, Preview, StoreForm } from "./importing.js";
import { Hint, Panel, Table } from "./layout.js";
import { toast } from "./toast.js";
import { isShipped, OPEN_LIST, OpenList } from "./word-list.js";

/** @typedef {{ name: string, list: Views.WordList }} Reading */

export function WordsTab() {
  /** @type {import("./api.js").Reply<Views.WordLists>} */
  const stored = useReply("/api/lists");
  const [openId, setOpenId] = useState(() => sessionStorage.getItem(OPEN_LIST));
  const [closedId, setClosedId] = useState(/** @type {string | null} */ (null));
  // A reload keeps the list open, and another tab closes it.
  useLayoutEffect(() => () => sessionStorage.removeItem(OPEN_LIST), []);

  /** @param {Views.ListEntry} list */
  function open(list) {
    sessionStorage.setItem(OPEN_LIST, String(list.id));
    setOpenId(String(list.id));
  }

  function close() {
    sessionStorage.removeItem(OPEN_LIST);
    setClosedId(openId);
    setOpenId(null);
  }

  /** @param {Views.ListEntry} copy */
  function onCopied(copy) {
    stored.replace(({ lists }) => ({ lists: [...lists.filter(({ id }) => id !== copy.id), copy] }));
    open(copy);
  }

  if (!stored.data) return null;
  const { lists } = stored.data;
  const list = lists.find(({ id }) => String(id) === openId);
  if (list) return html`<${OpenList} key=${list.id} list=${list} close=${close} onCopied=${onCopied} />`;
  return html`
    <${Panel} title=${say.wordLists.title}>
      <${StoredLists} lists=${lists} open=${open} focusId=${closedId} onDeleted=${stored.reload} />
    <//>
    <${WordsImport} onStored=${stored.reload} />`;
}

/** @param {{ onStored: () => void }} props */
function WordsImport({ onStored }) {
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
    onStored();
  }

  return html`
    <${Panel} title=${say.wordLists.add}>
      <${ListSource} what=${say.wordLists.source} onList=${read} />
      ${reading && html`<${WordsPreview} ...${reading} store=${store} />`}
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

/**
 * The teacher's own come first. The list that has just been closed gets the focus back.
 * @param {object} props
 * @param {Views.ListEntry[]} props.lists
 * @param {(list: Views.ListEntry) => void} props.open
 * @param {string | null} props.focusId
 * @param {() => void} props.onDeleted
 */
function StoredLists({ lists, open, focusId, onDeleted }) {
  useLayoutEffect(() => document.getElementById(`list-${focusId}`)?.focus(), [focusId]);
  const inOrder = [...lists.filter((list) => !isShipped(list)), ...lists.filter(isShipped)];
  const rows = inOrder.map((list) => {
    const { id, name, size, clues } = list;
    const remove = () => api(`DELETE /api/lists/${id}`).then(onDeleted);
    const deleting = html`
      <${Button} label=${say.admin.deleteNamed(name)} ask=${say.admin.confirmDelete(name)} onClick=${remove}>
        ${say.admin.delete}
      <//>`;
    return [
      html`<button type="button" class="opens" id="list-${id}" dir="auto" onClick=${() => open(list)}>${name}</button>`,
      say.wordLists.count(size),
      say.wordLists.count(clues),
      isShipped(list) ? say.wordLists.shipped : deleting,
    ];
  });
  const keys = inOrder.map(({ id }) => id);
  return html`
    <${Hint}>${say.wordLists.howToOpen}<//>
    <${Table} label=${say.wordLists.title} headings=${say.wordLists.headings} rows=${rows} keys=${keys} />`;
}
