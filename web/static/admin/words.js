// The Words tab.

import { html, useLayoutEffect, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api, useReply } from "./api.js";
import { Button } from "./controls.js";
import { Hint, Panel, Table } from "./layout.js";
import { useAboutCopy } from "./questions.js";
import { isShipped, OPEN_LIST, OpenList } from "./word-list.js";
import { WordsImport } from "./words-import.js";

export function WordsTab() {
  /** @type {import("./api.js").Reply<Views.WordLists>} */
  const stored = useReply("/api/lists");
  const [openId, setOpenId] = useState(() => sessionStorage.getItem(OPEN_LIST));
  const [closedId, setClosedId] = useState(/** @type {string | null} */ (null));
  // A reload keeps the list open, and another tab closes it.
  useLayoutEffect(() => () => sessionStorage.removeItem(OPEN_LIST), []);

  /** @param {Views.ListSummary} list */
  function open(list) {
    sessionStorage.setItem(OPEN_LIST, String(list.id));
    setOpenId(String(list.id));
  }

  function close() {
    sessionStorage.removeItem(OPEN_LIST);
    setClosedId(openId);
    setOpenId(null);
  }

  /** @param {Views.ListSummary} copy */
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

/**
 * The teacher's own come first. The list that has just been closed gets the focus back.
 * @param {object} props
 * @param {Views.ListSummary[]} props.lists
 * @param {(list: Views.ListSummary) => void} props.open
 * @param {string | null} props.focusId
 * @param {() => void} props.onDeleted
 */
function StoredLists({ lists, open, focusId, onDeleted }) {
  useLayoutEffect(() => document.getElementById(`list-${focusId}`)?.focus(), [focusId]);
  const aboutCopy = useAboutCopy();
  const inOrder = [...lists.filter((list) => !isShipped(list)), ...lists.filter(isShipped)];
  const rows = inOrder.map((list) => {
    const { id, name, size, clues } = list;
    const remove = () => api(`DELETE /api/lists/${id}`).then(onDeleted);
    const deleting = html`
      <${Button} label=${say.admin.deleteNamed(name)} ask=${aboutCopy(say.wordLists.confirmDelete(name))} onClick=${remove}>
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
