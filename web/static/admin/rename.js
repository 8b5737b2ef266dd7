import { html, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Button, Field, Form, Submit } from "./controls.js";

/** @import { Children } from "../lib/preact.js" */

/**
 * A row that ends in a pencil, which swaps it for a form with its name.
 * @param {object} props
 * @param {string} props.name
 * @param {(fields: Record<string, string>) => Promise<unknown>} props.save
 * @param {Children} props.children The row.
 * @param {Children} [props.fields] More fields.
 * @param {Children} [props.beside] More buttons.
 */
export function Renamable({ name, save, children, fields, beside }) {
  const [isOpen, setOpen] = useState(/** @type {boolean | null} */ (null));
  const own = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (isOpen === null) return;
    /** @type {HTMLElement | null | undefined} */ (own.current?.querySelector(isOpen ? "input" : ".pencil"))?.focus();
  }, [isOpen]);

  if (!isOpen) {
    const pencil = html`<${Button} look="pencil" label=${say.admin.edit(name)} onClick=${() => setOpen(true)}>✎<//>`;
    return html`<div class="row end" ref=${own}>${children}${pencil}</div>`;
  }

  /** @param {Record<string, string>} typed */
  async function submit(typed) {
    await save({ ...typed, name: typed.name.trim() || typed.name });
    setOpen(false);
  }
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && setOpen(false);
  return html`
    <div class="renaming" ref=${own} onKeyDown=${onKeyDown}>
      <${Form} submit=${submit}>
        <${Field} label=${say.admin.name} name="name" defaultValue=${name} required maxlength="80" autocomplete="off" />
        ${fields}
        <div class="row">
          <${Submit} look="primary">${say.admin.save}<//>
          <${Button} onClick=${() => setOpen(false)}>${say.admin.cancel}<//>
          ${beside}
        </div>
      <//>
    </div>`;
}
