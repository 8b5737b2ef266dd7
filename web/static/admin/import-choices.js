// What a teacher can settle about a file as a whole, and the box's questions about it.

import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Button, SelectField } from "./controls.js";

/** @import { Choices } from "./importing.js" */
/** @typedef {(more: Choices) => unknown} Choose */

const FIRST_ROWS = 30;

/** @param {{ preview: Views.Preview, answer: import("./importing.js").Kind["answer"], choose: Choose }} props */
export function Question({ preview: { doubt, answers, rows }, answer, choose }) {
  if (!doubt) return null;
  const example = rows.find(({ why, cells }) => !why && cells.length > 1) ?? rows.find(({ why }) => !why);
  const offered = {
    columns: answers.map((roles) => [roles.join(), answer(roles, example?.cells ?? [])]),
    order: Object.entries(say.importing.orders),
    separator: Object.entries(say.importing.answers),
  };
  const buttons = offered[doubt].map(
    ([value, label]) => html`<${Button} look="primary" onClick=${() => choose({ [doubt]: value })}>${label}<//>`,
  );
  return html`<div class="row">${buttons}</div>`;
}

/**
 * Another sheet has other rows, and another separator other columns, so what was chosen about the old ones goes.
 * @param {{ preview: Views.Preview, chosen: Choices, choose: Choose, replace: Choose }} props
 */
export function FileChoices({ preview, chosen, choose, replace }) {
  const words = say.importing;
  const afresh = (/** @type {Choices} */ one) => replace({ encoding: chosen.encoding ?? "", ...one });
  const resplit = (/** @type {Choices} */ one) => choose({ columns: "", ...one });

  /** @type {(field: string, label: string, found: string | number | null, options: unknown[][], send?: Choose) => unknown} */
  function select(field, label, found, options, send = choose) {
    if (found === null || options.length < 2) return null;
    const onValue = (/** @type {string} */ value) => send({ [field]: value });
    return html`<${SelectField} label=${label} options=${options} value=${chosen[field] || found} onValue=${onValue} />`;
  }

  const sheets = preview.sheets.map((sheet) => [sheet, sheet]);
  const top = preview.rows.filter(({ number }, place) => place < FIRST_ROWS || number === preview.first_row);
  const rows = top.map(({ number, cells }) => [number, words.row(number, cells)]);
  const known = [...new Set([...Object.keys(words.encodings), preview.encoding ?? "utf-8"])];
  const encodings = known.map((name) => [name, words.encodingNamed(words.encodings[name], name)]);
  return html`
    <div class="grid">
      ${select("sheet", words.sheet, preview.sheet, sheets, afresh)}
      ${select("first_row", words.firstRow, preview.first_row, rows)}
      ${select("order", words.order, preview.order, Object.entries(words.orders))}
      ${select("encoding", words.encoding, preview.encoding, encodings)}
      ${select("separator", words.separator, preview.separator, Object.entries(words.separators), resplit)}
    </div>`;
}
