import { html, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { Form, SelectField, Submit } from "./controls.js";
import { ListSource, MOST_PREVIEWED, Preview, StoreForm } from "./importing.js";
import { Folded, Hint, Panel, Table } from "./layout.js";
import { toast } from "./toast.js";

/** @typedef {{ sheet?: string, columns?: string }} Choices What the teacher has settled about a file. */
/** @typedef {{ file: Blob, name: string, choices: Choices, roster: Views.Roster }} Reading */

/** @param {{ onAdded: (added: Views.ClassView) => void }} props */
export function ClassImport({ onAdded }) {
  const [reading, setReading] = useState(/** @type {Reading | null} */ (null));

  /** @type {(file: Blob, name: string, choices: Choices) => Promise<void>} */
  async function read(file, name, choices) {
    const roster = await api(`POST /api/import/roster?${new URLSearchParams(choices)}`, file);
    setReading({ file, name, choices, roster });
  }

  /** @type {(file: Blob, name: string) => Promise<void>} */
  function readAnother(file, name) {
    setReading(null);
    return read(file, name, {});
  }

  /** @param {string} name */
  async function store(name) {
    /** @type {Views.ClassView | null} */
    const added = await api("POST /api/classes", { name, pupils: reading?.roster.players });
    setReading(null);
    toast(say.roster.stored(name));
    if (added) onAdded(added);
  }

  const reread = (/** @type {Choices} */ choices) => reading && read(reading.file, reading.name, choices);
  return html`
    <${Panel} title=${say.roster.title}>
      <${Hint}>${say.roster.privacy}<//>
      <${ListSource} what=${say.roster.source} onList=${readAnother} />
      ${reading && html`<${RosterPreview} reading=${reading} reread=${reread} store=${store} />`}
    <//>`;
}

/** @param {{ reading: Reading, reread: (choices: Choices) => unknown, store: (name: string) => unknown }} props */
function RosterPreview({ reading: { roster, choices, name }, reread, store }) {
  const onRoles = (/** @type {string[]} */ roles) => reread({ ...choices, columns: roles.join() });
  const columns = html`<${Columns} key=${choices.sheet} roster=${roster} onRoles=${onRoles} />`;
  const body = roster.question
    ? html`<p class="warning">${say.roster.question(roster.question)}</p>${columns}`
    : html`<${Found} roster=${roster} name=${name} store=${store}>${columns}<//>`;
  const onSheet = (/** @type {string} */ sheet) => sheet && reread({ sheet });
  return html`
    <${Preview} reply=${roster}>
      ${roster.notes.map((note) => html`<${Hint}>${note}<//>`)}
      ${roster.sheets.length > 1 && html`<${Sheets} sheets=${roster.sheets} chosen=${choices.sheet} onSheet=${onSheet} />`}
      ${body}
    <//>`;
}

/** @param {{ sheets: string[], chosen?: string, onSheet: (sheet: string) => unknown }} props */
function Sheets({ sheets, chosen = "", onSheet }) {
  const options = [["", say.roster.anotherSheet], ...sheets.map((sheet) => [sheet, sheet])];
  return html`<${SelectField} label=${say.roster.sheet} options=${options} value=${chosen} onValue=${onSheet} />`;
}

/** @param {{ roster: Views.Roster, name: string, store: (name: string) => unknown, children: unknown }} props */
function Found({ roster, name, store, children }) {
  const rows = roster.players.slice(0, MOST_PREVIEWED).map((pupil) => [pupil.name, pupil.team ?? "–"]);
  return html`
    <h3>${say.roster.found(roster.players.length)}</h3>
    <${StoreForm} label=${say.roster.name} name=${name} button=${say.roster.store} store=${store} />
    <${Folded} summary=${say.roster.wrongColumns}>${children}<//>
    <${Table} label=${say.roster.preview} headings=${[say.admin.name, say.admin.team]} rows=${rows} />`;
}

/** @param {{ roster: Views.Roster, onRoles: (roles: string[]) => unknown }} props */
function Columns({ roster, onRoles }) {
  const [changed, setChanged] = useState(/** @type {Record<number, string>} */ ({}));
  const roles = roster.samples.map((_, column) => changed[column] ?? roster.roles[column] ?? "skip");
  const fields = roster.samples.map(
    (cells, column) => html`
      <${SelectField}
        label=${say.roster.column(column + 1, cells.filter(Boolean))}
        options=${Object.entries(say.roster.roles)}
        value=${roles[column]}
        onValue=${(/** @type {string} */ role) => setChanged({ ...changed, [column]: role })}
      />`,
  );
  return html`
    <${Form} submit=${() => onRoles(roles)}>
      <div class="grid">${fields}</div>
      <div class="row"><${Submit}>${say.roster.useColumns}<//></div>
    <//>`;
}
