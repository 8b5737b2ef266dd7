// What importing a class and importing a word list share.

import { html, useLayoutEffect, useRef } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Field, Form, Labelled, Submit } from "./controls.js";

export const MOST_PREVIEWED = 200;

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

/**
 * A file or pasted text, handed to `onList` with a name for it.
 * @param {{ what: string, onList: (list: Blob, name: string) => unknown }} props
 */
export function ListSource({ what, onList }) {
  const onFile = (/** @type {File} */ file) => onList(file, file.name.replace(/\.\w+$/, ""));
  const onPaste = (/** @type {Record<string, string>} */ { pasted }) => onList(new Blob([pasted]), "");
  return html`
    <${FileField} label=${say.importing.file(what)} onFile=${onFile} />
    <${Form} submit=${onPaste}>
      <${Labelled} label=${say.importing.paste}><textarea name="pasted" rows="4" /><//>
      <div class="row"><${Submit}>${say.importing.previewPasted}<//></div>
    <//>`;
}

/**
 * What the box made of a list. It takes the focus, since it is what the teacher has just asked for.
 * @param {{ reply: object, children: import("../lib/preact.js").Children }} props
 */
export function Preview({ reply, children }) {
  const node = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const first = node.current?.querySelector("input, select");
    if (first instanceof HTMLElement) first.focus();
  }, [reply]);
  return html`<div class="stack" ref=${node}>${children}</div>`;
}

/** @param {{ label: string, name: string, button: string, store: (name: string) => unknown }} props */
export function StoreForm({ label, name, button, store }) {
  return html`
    <${Form} submit=${(/** @type {Record<string, string>} */ fields) => store(fields.listName)}>
      <div class="row end">
        <${Field} label=${label} name="listName" defaultValue=${name} required maxlength="80" />
        <${Submit} look="primary">${button}<//>
      </div>
    <//>`;
}
