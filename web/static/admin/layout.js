// Panels and tables.

import { html } from "../lib/preact.js";

/** @import { Children } from "../lib/preact.js" */

/** @param {{ title: string, children: Children }} props */
export function Panel({ title, children }) {
  return html`<section class="panel"><h2>${title}</h2>${children}</section>`;
}

/** @param {{ children: Children }} props */
export function Hint({ children }) {
  return html`<p class="hint">${children}</p>`;
}

/** @param {{ summary: string, children: Children }} props */
export function Folded({ summary, children }) {
  return html`<details><summary>${summary}</summary>${children}</details>`;
}

/**
 * Draws a table. Rows that hold controls need `keys`, so that a control stays with its row when another row goes.
 * @param {{ label: string, headings: string[], rows: Children[][], keys?: (string | number)[] }} props
 */
export function Table({ label, headings, rows, keys }) {
  const body = rows.map(
    (cells, row) => html`<tr key=${keys?.[row]}>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  );
  return html`
    <div class="scroll" tabindex="0" role="group" aria-label=${label}>
      <table>
        <thead><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr></thead>
        <tbody>${body}</tbody>
      </table>
    </div>`;
}
