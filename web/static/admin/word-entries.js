// A list's entries, a page at a time: searching, adding, changing and removing them.

import { html, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api, Refusal, useReply } from "./api.js";
import { Button, Field, Form, Labelled, Submit } from "./controls.js";
import { useDraft } from "./drafts.js";
import { Folded, Panel } from "./layout.js";

const TYPING_MS = 200;

/** @typedef {{ asOpened: Views.Entry, typed: Views.Entry }} Opened */
/** @typedef {(before: Views.Entry | null, after: Views.Entry | null) => Promise<void>} Edit */

/** @param {{ url: string, canEdit: boolean }} props */
export function Entries({ url, canEdit }) {
  const words = say.wordLists;
  const [typed, setTyped] = useState("");
  const [{ search, offset }, setWanted] = useState({ search: "", offset: 0 });
  const [undoing, setUndoing] = useDraft("undoing", /** @type {Views.EntryEdit | null} */ (null));
  /** @type {import("./api.js").Reply<Views.ListPage>} */
  const { data: page, reload } = useReply(`${url}?offset=${offset}&search=${encodeURIComponent(search)}`);
  const top = useRef(/** @type {HTMLElement | null} */ (null));

  useLayoutEffect(() => {
    const timer = typed === search ? 0 : setTimeout(() => setWanted({ search: typed, offset: 0 }), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed, search]);

  /** @type {Edit} */
  async function edit(before, after) {
    setUndoing((await api(`POST ${url}/edits`, { before, after })) ?? { before: after, after: before, place: null });
    reload();
  }

  async function undo() {
    await api(`POST ${url}/edits`, undoing);
    setUndoing(null);
    reload();
    top.current?.focus({ preventScroll: true });
  }

  /** @param {number} from */
  function turnTo(from) {
    setWanted({ search, offset: from });
    top.current?.focus();
  }

  return html`
    <${Panel} title=${words.entries}>
      ${canEdit && html`<${Folded} summary=${words.addEntry}><${NewEntry} edit=${edit} /><//>`}
      <${Field} label=${words.search} type="search" dir="auto" maxlength="200" value=${typed} onValue=${setTyped} />
      <p class="hint" role="status" tabindex="-1" ref=${top}>${page && words.showing(page)}</p>
      ${page && html`<${Rows} entries=${page.entries} edit=${canEdit ? edit : null} find=${setTyped} />`}
      ${page && page.found > page.page && html`<${Pages} page=${page} turnTo=${turnTo} />`}
      <div class="last-edit" role="status">${undoing && html`<${LastEdit} undoing=${undoing} undo=${undo} />`}</div>
    <//>`;
}

/** @param {{ undoing: Views.EntryEdit, undo: () => Promise<void> }} props */
function LastEdit({ undoing: { before: now, after: was }, undo }) {
  const { added, removed, changed } = say.wordLists;
  const text = now ? (was ? changed : added)(now.entry) : removed(was?.entry ?? "");
  return html`<p>${text}</p><${Button} onClick=${undo}>${say.wordLists.undo}<//>`;
}

/** @param {{ page: Views.ListPage, turnTo: (offset: number) => void }} props */
function Pages({ page: { offset, found, page }, turnTo }) {
  const { first, previous, next, last } = say.wordLists;
  const lastOffset = Math.floor((found - 1) / page) * page;
  /** @type {[string, number][]} */
  const turns = [
    [first, 0],
    [previous, Math.max(offset - page, 0)],
    [next, Math.min(offset + page, lastOffset)],
    [last, lastOffset],
  ];
  const buttons = turns.map(
    ([label, to]) => html`<${Button} disabled=${to === offset} onClick=${() => turnTo(to)}>${label}<//>`,
  );
  return html`<div class="row">${buttons}</div>`;
}

/** @param {{ typed: Views.Entry, setTyped: (change: (before: Views.Entry) => Views.Entry) => void }} props */
function EntryFields({ typed, setTyped }) {
  const bound = (/** @type {keyof Views.Entry} */ field) => ({
    value: typed[field],
    onValue: (/** @type {string} */ text) => setTyped((before) => ({ ...before, [field]: text })),
  });
  const { entry, clue } = say.wordLists;
  const plain = { dir: "auto", autocomplete: "off", autocapitalize: "none" };
  // Each line is a clue of its own, and a one-line field would run them together.
  const [hasSeveral] = useState(typed.clue.includes("\n"));
  const onInput = (/** @type {import("./controls.js").FieldEvent} */ event) =>
    bound("clue").onValue(event.currentTarget.value);
  const several = html`<${Labelled} label=${clue}><textarea rows="3" value=${typed.clue} onInput=${onInput} ...${plain} /><//>`;
  return html`
    <div class="entry-fields">
      <${Field} label=${entry} ...${bound("entry")} required ...${plain} />
      ${hasSeveral ? several : html`<${Field} label=${clue} ...${bound("clue")} ...${plain} />`}
    </div>`;
}

/** @param {{ edit: Edit }} props */
function NewEntry({ edit }) {
  const [typed, setTyped] = useDraft("new entry", { entry: "", clue: "" });
  /** @type {(fields: unknown, form: HTMLFormElement) => Promise<void>} */
  async function add(_, form) {
    await edit(null, typed);
    // Whatever has been typed since is the start of the next one.
    setTyped(({ entry, clue }) => ({
      entry: entry === typed.entry ? "" : entry,
      clue: clue === typed.clue ? "" : clue,
    }));
    if (form.contains(document.activeElement)) form.querySelector("input")?.focus();
  }
  return html`
    <${Form} submit=${add}>
      <${EntryFields} typed=${typed} setTyped=${setTyped} />
      <div class="row"><${Submit} look="primary">${say.wordLists.addIt}<//></div>
    <//>`;
}

/**
 * Draws a list's entries. An entry that is being edited stays, with what has been typed, also if a search or another
 * device takes its row away.
 * @param {{ entries: Views.Entry[], edit: Edit | null, find: (search: string) => void }} props
 */
function Rows({ entries, edit, find }) {
  const [opened, setOpened] = useDraft("opened", /** @type {Opened[]} */ ([]));
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const closedAt = useRef(-1);
  const strays = opened.map((one) => one.asOpened).filter((one) => !entries.some(({ entry }) => entry === one.entry));
  const rows = [...strays, ...entries];

  // A closed editor takes the focus with it, and so does a row that is then renamed or removed.
  useLayoutEffect(() => {
    const items = list.current?.children ?? [];
    if (closedAt.current < 0 || document.activeElement !== document.body) return;
    items[Math.min(closedAt.current, items.length - 1)]?.querySelector("button")?.focus({ preventScroll: true });
  }, [opened, entries]);

  const items = rows.map((row, place) => {
    const isThis = (/** @type {Opened} */ one) => one.asOpened.entry === row.entry;
    const own = opened.find(isThis);
    const setTyped = (/** @type {(before: Views.Entry) => Views.Entry} */ change) =>
      setOpened((all) => all.map((one) => (isThis(one) ? { ...one, typed: change(one.typed) } : one)));
    function close() {
      closedAt.current = place;
      setOpened((all) => all.filter((one) => !isThis(one)));
    }
    const open = edit && (() => setOpened((all) => [...all, { asOpened: row, typed: row }]));
    const showLatest = () => strays.includes(row) && find(row.entry);
    const editor = own && html`<${Editor} ...${{ ...own, setTyped, latest: row, showLatest, edit, close }} />`;
    return html`<li key=${row.entry}>${editor ?? html`<${Row} row=${row} open=${open} />`}</li>`;
  });
  return html`<ul class="entries" ref=${list}>${items}</ul>`;
}

/** @param {{ row: Views.Entry, open: (() => void) | null }} props */
function Row({ row: { entry, clue }, open }) {
  const words = say.wordLists;
  return html`
    <p><b><bdi>${entry}</bdi></b> <span><bdi>${clue}</bdi></span></p>
    ${open && html`<${Button} label=${words.editNamed(entry)} onClick=${open}>${words.edit}<//>`}`;
}

/**
 * @param {object} props
 * @param {Views.Entry} props.asOpened
 * @param {Views.Entry} props.typed
 * @param {(change: (before: Views.Entry) => Views.Entry) => void} props.setTyped
 * @param {Views.Entry} props.latest As the box has it now, provided that it is on the page.
 * @param {() => void} props.showLatest Brings it onto the page.
 * @param {Edit} props.edit
 * @param {() => void} props.close
 */
function Editor({ asOpened, typed, setTyped, latest, showLatest, edit, close }) {
  const words = say.wordLists;
  const node = useRef(/** @type {HTMLElement | null} */ (null));
  const [clash, setClash] = useState(/** @type {string | undefined} */ (undefined));
  useLayoutEffect(() => node.current?.querySelector("input")?.focus(), []);
  const isGone = clash === "entry-gone";
  // Only once the teacher has been shown the other device's change may this edit replace it.
  const seen = clash ? latest : asOpened;

  /** @param {Views.Entry | null} after */
  async function save(after) {
    try {
      if (after || !isGone) await edit(isGone ? null : seen, after);
      close();
    } catch (error) {
      if (!(error instanceof Refusal && error.code?.startsWith("entry-"))) throw error;
      setClash(error.code);
      if (error.code === "entry-changed") showLatest();
    }
  }

  const onKeyDown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && !event.isComposing && close();
  return html`
    <div class="editor" role="group" aria-label=${words.editNamed(asOpened.entry)} ref=${node} onKeyDown=${onKeyDown}>
      <${Form} submit=${() => save(typed)}>
        <${EntryFields} typed=${typed} setTyped=${setTyped} />
        ${clash && html`<p class="warning" role="alert">${isGone ? words.goneMeanwhile : words.clash(latest.clue)}</p>`}
        <div class="row">
          <${Submit} look="primary">${words.save}<//>
          <${Button} onClick=${close}>${words.cancel}<//>
          <${Button} look="danger" onClick=${() => save(null)}>${words.remove}<//>
        </div>
      <//>
    </div>`;
}
