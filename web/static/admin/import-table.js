// A teacher's file as a table: what was taken, what was left and why, with a control for each row and column.

import { classes, html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Checkbox, SelectField } from "./controls.js";
import { Hint } from "./layout.js";

/** @import { Choices } from "./importing.js" */

/** @type {(list: string | undefined) => number[]} */
const numbersIn = (list) => (list ? list.split(",").map(Number) : []);

/**
 * @param {object} props
 * @param {Views.Preview} props.preview
 * @param {boolean} props.isSettled
 * @param {string[]} props.roles
 * @param {Record<string, string>} props.names The name of each role.
 * @param {Choices} props.chosen
 * @param {(more: Choices) => unknown} props.choose
 * @param {(column: number, role: string) => unknown} props.onRole
 */
export function FileTable({ preview, isSettled, roles, names, chosen, choose, onRole }) {
  const words = say.importing;
  const [keep, leave] = [numbersIn(chosen.keep), numbersIn(chosen.leave)];

  /** @type {(number: number, wanted: boolean) => unknown} */
  function onTake(number, wanted) {
    const listed = (/** @type {number[]} */ list, /** @type {boolean} */ isIn) =>
      [...list.filter((other) => other !== number), ...(isIn ? [number] : [])].join();
    return choose({ keep: listed(keep, wanted), leave: listed(leave, !wanted) });
  }

  const columns = preview.columns.map(
    ({ holds }, column) => html`
      <th scope="col" class=${classes(roles[column] !== "skip" && "taken")}>
        <${SelectField}
          label=${words.column(column + 1)}
          options=${Object.entries(names)}
          value=${roles[column]}
          onValue=${(/** @type {string} */ role) => onRole(column, role)}
        />
        ${holds && roles[column] === "skip" && html`<small>${holds}</small>`}
      </th>`,
  );
  const rows = preview.rows.map((row) => {
    const isTaken = !leave.includes(row.number) && (keep.includes(row.number) || Boolean(row.taken) || !row.why);
    return html`<${FileRow} key=${row.number} row=${row} roles=${roles} isTaken=${isTaken} onTake=${onTake} />`;
  });
  return html`
    ${columns.length > 1 && html`<p class="hint on-narrow">${words.slide(columns.length)}</p>`}
    <div class=${classes("scroll file", !isSettled && "in-doubt")} tabindex="0" role="group" aria-label=${words.table}>
      <table>
        <thead><tr><th scope="col">${words.headings.row}</th><th scope="col" class="result">${words.headings.result}</th>${columns}</tr></thead>
        <tbody>${rows}</tbody>
      </table>
    </div>
    ${rows.length < preview.all_rows && html`<${Hint}>${words.someRows(rows.length, preview.all_rows)}<//>`}`;
}

/** @param {{ row: Views.PreviewRow, roles: string[], isTaken: boolean, onTake: (number: number, wanted: boolean) => unknown }} props */
function FileRow({ row, roles, isTaken, onTake }) {
  const cells = roles.map(
    (role, column) =>
      html`<td dir="auto" class=${classes(isTaken && role !== "skip" && "taken")}>${row.cells[column]}</td>`,
  );
  const onValue = (/** @type {boolean} */ wanted) => onTake(row.number, wanted);
  return html`
    <tr>
      <td>
        <label class="tick"><${Checkbox} label=${say.importing.takeRow(row.number)} value=${isTaken} onValue=${onValue} />${row.number}</label>
      </td>
      <td class="result">
        ${row.taken && html`<b dir="auto">${row.taken}</b>`}
        ${row.beside && html`<span class="beside" dir="auto">${row.beside}</span>`}
        ${row.why && html`<small>${row.taken ? row.why : say.importing.left(row.why)}</small>`}
      </td>
      ${cells}
    </tr>`;
}
