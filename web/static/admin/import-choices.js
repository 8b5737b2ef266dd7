// What a teacher can settle about a file as a whole, and the box's questions about it.

import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { SelectField } from "./controls.js";
import { Hint } from "./layout.js";

/** @import { Choices } from "./importing.js" */
/** @typedef {(more: Choices) => unknown} Choose */

const FIRST_ROWS = 30;

/**
 * Draws the likeliest readings of a file, each as the cards or pupils that it would give.
 * @param {{ readings: Views.Reading[], words: { count: (size: number) => string, beside: string }, choose: Choose }} props
 */
export function Readings({ readings, words, choose }) {
  const offered = readings.map(({ choices, cards, size }) => {
    const shown = cards.map(
      ([text, beside]) =>
        html`<span class="given"><b dir="auto">${text}</b> <small dir="auto">${beside}</small></span>`,
    );
    const hasBeside = cards.some(([, beside]) => beside);
    return html`
      <button type="button" class="reading" onClick=${() => choose(choices)}>
        ${shown}
        ${(size === null || size > cards.length) && html`<small>${say.importing.more}</small>`}
        <span class="take">${size === null ? say.importing.takeThese : say.importing.take(words.count(size) + (hasBeside ? words.beside : ""))}</span>
      </button>`;
  });
  return html`
    <${Hint}>${readings.length ? say.importing.chooseReading : say.importing.noReading}<//>
    <div class="readings">${offered}</div>`;
}

/**
 * Draws the choices about how a file is read. Another sheet has other rows, and another separator other columns, so
 * what was chosen about the old ones goes.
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
