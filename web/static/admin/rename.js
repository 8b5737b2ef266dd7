// Renames a class, a pupil or a list in its own row.

import { html, useLayoutEffect, useRef } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Button, Field, Form, Submit } from "./controls.js";
import { useChanges, useDraft } from "./drafts.js";

/** @import { Children } from "../lib/preact.js" */

/**
 * Draws a row that ends in a pencil, which swaps it for a form with its names.
 * @param {object} props
 * @param {string} props.draft What it renames, as in "class 7".
 * @param {{ name: string, first?: string }} props.names
 * @param {string} [props.called] What the pencil calls it, if its name is not enough.
 * @param {import("./drafts.js").SendChanges} props.save
 * @param {Children} props.children The row.
 * @param {(close: () => void) => Children} [props.beside] More buttons.
 */
export function Renamable({ draft, names, called = names.name, save, children, beside }) {
  const [isOpen, setOpen] = useDraft(`renaming ${draft}`, false);
  const changes = useChanges(`names of ${draft}`, names);
  const own = useRef(/** @type {HTMLElement | null} */ (null));
  const wasOpen = useRef(isOpen);
  useLayoutEffect(() => {
    if (isOpen === wasOpen.current) return;
    wasOpen.current = isOpen;
    /** @type {HTMLElement | null | undefined} */ (own.current?.querySelector(isOpen ? "input" : ".pencil"))?.focus();
  }, [isOpen]);

  if (!isOpen) {
    const pencil = html`<${Button} look="pencil" label=${say.admin.edit(called)} onClick=${() => setOpen(true)}>✎<//>`;
    return html`<div class="row end" ref=${own}>${children}${pencil}</div>`;
  }

  function close() {
    changes.discard();
    setOpen(false);
  }
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close();
  const plain = { maxlength: 80, autocomplete: "off" };
  return html`
    <div class="renaming" ref=${own} onKeyDown=${onKeyDown}>
      <${Form} submit=${() => changes.save(save).then(close)}>
        <${Field} label=${say.admin.name} required ...${plain} ...${changes.bind("name")} />
        ${names.first && html`<${Field} label=${say.classes.first} ...${plain} ...${changes.bind("first")} />`}
        <div class="row">
          <${Submit} look="primary">${say.admin.save}<//>
          <${Button} onClick=${close}>${say.admin.cancel}<//>
          ${beside?.(close)}
        </div>
      <//>
    </div>`;
}
