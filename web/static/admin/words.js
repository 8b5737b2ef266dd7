// The Words tab.

import { html, useLayoutEffect, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api, useReply } from "./api.js";
import { useAboutCopy } from "./confirmations.js";
import { Button } from "./controls.js";
import { Importer } from "./importing.js";
import { Hint, Panel, Table } from "./layout.js";
import { toast } from "./toast.js";
import { isShipped, OPEN_LIST, OpenList } from "./word-list.js";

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
 * Draws the stored word lists. The teacher's own come first. The list that has just been closed gets the focus back.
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

/** @type {import("./importing.js").Kind} */
const WORDS = {
  route: "/api/import/words",
  words: say.wordImport,
  summary: (/** @type {Views.WordList} */ { words, clues = {}, skipped }) =>
    say.wordImport.found(words.length, Object.keys(clues).length, skipped.length),
  isEnough: (roles) =>
    roles.includes("word") || (roles.includes("option") && roles.some((role) => role.startsWith("key"))),
  // Words and their clues change places, for a list that is the other way round.
  withRole(roles, column, role) {
    const inUse = roles.filter((other) => other !== "skip");
    const swaps = inUse.sort().join() === "clue,word" && role === "clue" && roles[column] === "word";
    return roles.map((other, place) => (place === column ? role : swaps && other === "clue" ? "word" : other));
  },
  stored: () => api("GET /api/lists").then((/** @type {any} */ reply) => reply.lists),
};

/** @param {{ onStored: () => void }} props */
function WordsImport({ onStored }) {
  /** @type {(name: string, list: Views.WordList) => Promise<void>} */
  async function store(name, { words, clues }) {
    await api("POST /api/lists", { name, words, clues });
    toast(say.wordImport.stored);
    onStored();
  }

  return html`
    <${Panel} title=${say.wordImport.title}>
      <${Hint}>${say.wordImport.about}<//>
      <${Importer} kind=${WORDS} store=${store} />
    <//>`;
}
