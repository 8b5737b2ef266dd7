// What importing a class and importing a word list share: the file, the teacher's choices about it, and storing it.

import { html, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { Button, Field, Form, Labelled, Submit } from "./controls.js";
import { useDraft } from "./drafts.js";
import { FileChoices, Readings } from "./import-choices.js";
import { FileTable } from "./import-table.js";
import { Hint } from "./layout.js";

/** @typedef {Record<string, string>} Choices What the teacher has settled about a file, as the route takes it. */
/** @typedef {Views.Roster | Views.WordList} Found */
/** @typedef {{ file: Blob, choices: Choices, found: Found }} Reading */
/**
 * A description of what differs between importing a class and a word list.
 * @typedef {object} Kind
 * @property {string} route
 * @property {{ source: string, roles: Record<string, string>, chooseColumns: string, count: (size: number) => string, beside: string, name: string, store: string }} words
 * @property {(found: any) => string} summary
 * @property {(roles: string[], column: number, role: string) => string[]} withRole
 * @property {(roles: string[]) => boolean} isEnough Whether a list can be read with these roles.
 * @property {() => Promise<{ name: string }[]>} stored The classes or lists that the box has already.
 */

/** @param {{ label: string, onFile: (file: File) => unknown }} props */
export function FileField({ label, onFile }) {
  /** @param {import("./controls.js").FieldEvent} event */
  function chosen({ currentTarget: field }) {
    const file = field.files?.[0];
    // Emptied, so that the same file can be chosen again once it has been mended.
    field.value = "";
    if (file) onFile(file);
  }
  return html`<${Field} label=${label} type="file" onChange=${chosen} />`;
}

/** @param {{ kind: Kind, store: (name: string, found: any) => Promise<void> }} props */
export function Importer({ kind, store }) {
  const [reading, setReading] = useDraft(`${kind.route} preview`, /** @type {Reading | null} */ (null));
  const [pasted, setPasted] = useDraft(`${kind.route} pasted`, "");
  const [name, setName] = useDraft(`${kind.route} name`, "");
  const source = useRef(/** @type {HTMLElement | null} */ (null));
  const [asked, setAsked] = useState(/** @type {Choices | null} */ (null));
  const latest = useRef(/** @type {Choices | null} */ (null));

  /** @type {(file: Blob, choices: Choices) => Promise<void>} */
  async function read(file, choices) {
    latest.current = choices;
    setAsked(choices);
    try {
      /** @type {Found} */
      const found = await api(`POST ${kind.route}?${new URLSearchParams(choices)}`, file);
      if (latest.current === choices) setReading({ file, choices, found });
    } finally {
      if (latest.current === choices) setAsked(null);
    }
  }

  function discard() {
    latest.current = null;
    setAsked(null);
    setReading(null);
  }

  /** @param {Blob} file */
  function readAnother(file) {
    discard();
    return read(file, {});
  }

  /** @param {File} file */
  function onFile(file) {
    setName(file.name.replace(/\.\w+$/, "").slice(0, 80));
    return readAnother(file);
  }

  function finish() {
    discard();
    setName("");
    // It may hold pupils' names. What was typed while the list was being stored is another list.
    setPasted((latest) => (latest === pasted ? "" : latest));
    source.current?.querySelector("input")?.focus({ preventScroll: true });
  }

  async function keep() {
    const others = await kind.stored();
    const isTaken = others.some((one) => one.name.toLowerCase() === name.trim().toLowerCase());
    if (!reading || (isTaken && !confirm(say.importing.nameTaken(name)))) return;
    await store(name, reading.found);
    finish();
  }

  const onInput = (/** @type {import("./controls.js").FieldEvent} */ event) => setPasted(event.currentTarget.value);
  const preview =
    reading &&
    html`
      <${Preview}
        kind=${kind}
        reading=${reading}
        asked=${asked}
        reread=${(/** @type {Choices} */ choices) => read(reading.file, choices)}
        naming=${{ value: name, onValue: setName }}
        store=${keep}
        discard=${finish}
      />`;
  return html`
    <div ref=${source}><${FileField} label=${say.importing.file(kind.words.source)} onFile=${onFile} /></div>
    <${Form} submit=${() => readAnother(new Blob([pasted]))}>
      <${Labelled} label=${say.importing.paste}><textarea rows="4" value=${pasted} onInput=${onInput} /><//>
      <div class="row"><${Submit}>${say.importing.previewPasted}<//></div>
    <//>
    ${preview ?? (asked && html`<p role="status">${say.importing.reading}</p>`)}`;
}

/**
 * Draws what the box made of a list. It takes the focus once, since it is what the teacher has just asked for.
 * @param {object} props
 * @param {Kind} props.kind
 * @param {Reading} props.reading
 * @param {Choices | null} props.asked The choices that the box is still reading it with.
 * @param {(choices: Choices) => Promise<void>} props.reread
 * @param {import("./controls.js").ControlProps<string>} props.naming
 * @param {() => unknown} props.store
 * @param {() => void} props.discard
 */
function Preview({ kind, reading: { file, choices, found }, asked, reread, naming, store, discard }) {
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  // Roles that are not yet enough to read it by.
  const [draft, setDraft] = useState(/** @type {string[] | null} */ (null));
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.scrollIntoView();
  }, [found.question]);
  const preview = /** @type {Views.Preview} */ (found.preview);
  const chosen = asked ?? choices;
  const given = chosen.columns?.split(",");
  const roles = draft ?? preview.columns.map(({ role }, column) => given?.[column] ?? role);

  /** @param {Choices} next */
  function replace(next) {
    setDraft(null);
    return reread(next);
  }
  const choose = (/** @type {Choices} */ more) => replace({ ...chosen, ...more });
  const onRoles = (/** @type {string[]} */ next) =>
    kind.isEnough(next) ? choose({ columns: next.join() }) : setDraft(next);
  const onRole = (/** @type {number} */ column, /** @type {string} */ role) =>
    onRoles(kind.withRole(roles, column, role));

  const isSettled = !(found.question || draft);
  const summary = found.question ? say.importing.question(found.question) : kind.summary(found);
  const title = draft ? kind.words.chooseColumns : summary;
  const storing = () => (asked ? undefined : store());
  return html`
    <div class="stack preview" aria-busy=${asked !== null}>
      <h3 ref=${heading} tabindex="-1" class=${isSettled ? "" : "warning"} aria-live="polite">${title}</h3>
      ${found.question && html`<${Readings} readings=${preview.readings} words=${kind.words} choose=${choose} />`}
      ${file instanceof File && html`<${Hint}>${file.name}<//>`}
      <${Notes} preview=${preview} />
      <div hidden=${!isSettled}>
        <${Form} submit=${storing}>
          <div class="row end">
            <${Field} label=${kind.words.name} required maxlength="80" ...${naming} />
            <${Submit} look="primary">${kind.words.store}<//>
          </div>
        <//>
      </div>
      <${FileChoices} preview=${preview} chosen=${chosen} choose=${choose} replace=${replace} />
      <${FileTable} preview=${preview} isSettled=${isSettled} roles=${roles} names=${kind.words.roles} chosen=${chosen} choose=${choose} onRole=${onRole} />
      <div class="row"><${Button} onClick=${discard}>${say.importing.discard}<//></div>
    </div>`;
}

/**
 * Draws the notes on an import. The table gives the reason for each row that was left, so here they are only counted.
 * @param {{ preview: Views.Preview }} props
 */
function Notes({ preview }) {
  const notes = preview.left_rows ? [...preview.remarks, say.importing.leftRows(preview.left_rows)] : preview.remarks;
  return notes.map((note) => html`<${Hint}>${note}<//>`);
}
