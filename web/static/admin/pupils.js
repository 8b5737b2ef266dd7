// A class's pupils: their teams and absences.

import { html, useRef } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { Button, Checkbox, Field, Form, Select, Stored, Submit } from "./controls.js";
import { Folded, Hint, Table } from "./layout.js";
import { toast } from "./toast.js";

const TEAM_COUNTS = [2, 3, 4, 5, 6, 8, 10];

/** @typedef {ReturnType<typeof useEdits>} Edits */

/**
 * The changes that can be made to a class. Each says only what changed, so it cannot undo another device's. They go one
 * after another, so that quick ticks cannot overtake each other.
 * @param {Views.ClassView} whole
 * @param {(saved: Views.ClassView) => void} onSaved
 */
function useEdits(whole, onSaved) {
  const latest = useRef(/** @type {Promise<unknown>} */ (Promise.resolve()));
  const url = `/api/classes/${whole.id}`;

  /** @type {(route: string, body?: object) => Promise<void>} */
  async function inTurn(route, body) {
    /** @type {Promise<Views.ClassView | null>} */
    const request = latest.current.then(() => api(route, body));
    latest.current = request.catch(() => null);
    const saved = await request;
    if (saved) onSaved(saved);
  }

  return {
    /** @type {(id: number, changes: Partial<Views.Pupil>) => Promise<void>} */
    change: (id, changes) => inTurn(`PATCH ${url}/pupils/${id}`, changes),
    /** @param {string} name */
    add: (name) => inTurn(`POST ${url}/pupils`, { name }),
    /** @param {number} id */
    remove: (id) => inTurn(`DELETE ${url}/pupils/${id}`),
    /** @param {number} teams */
    split: (teams) => inTurn(`POST ${url}/split`, { teams }),
  };
}

/** @type {(pupils: Views.Pupil[]) => string[]} */
const teamsIn = (pupils) => [...new Set(pupils.flatMap((pupil) => pupil.team ?? []))].sort();

/** @param {{ whole: Views.ClassView, onSaved: (saved: Views.ClassView) => void }} props */
export function Pupils({ whole, onSaved }) {
  const edits = useEdits(whole, onSaved);
  const here = whole.pupils.filter((pupil) => !pupil.absent);
  return html`
    <p>${say.classes.count(here.length, whole.pupils.length - here.length)}</p>
    <${TeamButtons} here=${here} />
    <${SplitButtons} edits=${edits} />
    <${Folded} summary=${say.classes.showPupils}>
      <${PupilTable} pupils=${whole.pupils} edits=${edits} />
      <${NewPupil} edits=${edits} />
    <//>`;
}

/**
 * A lesson gives out the buttons in the order of the teams that have anyone here.
 * @param {{ here: Views.Pupil[] }} props
 */
function TeamButtons({ here }) {
  const chips = teamsIn(here).map((team, button) => {
    const size = here.filter((pupil) => pupil.team === team).length;
    return html`<li>${say.newGame.button(button + 1)}: <b>${team}</b> (${size})</li>`;
  });
  const teamless = here.filter((pupil) => !pupil.team).map((pupil) => pupil.name);
  return html`
    <ul class="chips">${chips}</ul>
    ${chips.length > 0 && teamless.length > 0 && html`<${Hint}>${say.classes.teamless(teamless)}<//>`}`;
}

/** @param {{ edits: Edits }} props */
function SplitButtons({ edits }) {
  const buttons = TEAM_COUNTS.map((count) => {
    const split = () => edits.split(count).then(() => toast(say.classes.didSplit(count)));
    return html`<${Button} label=${say.classes.split(count)} onClick=${split}>${count}<//>`;
  });
  return html`<div class="row"><span>${say.classes.splitInto}</span>${buttons}<span>${say.classes.teams}</span></div>`;
}

/** @param {{ pupils: Views.Pupil[], edits: Edits }} props */
function PupilTable({ pupils, edits }) {
  const teams = [["", "–"], ...teamsIn(pupils).map((team) => [team, team])];
  const rows = pupils.map(({ id, name, absent, team }) => [
    name,
    html`<${Stored}
      control=${Checkbox}
      label=${say.classes.isAbsent(name)}
      value=${absent}
      save=${(/** @type {boolean} */ ticked) => edits.change(id, { absent: ticked })}
    />`,
    html`<${Stored}
      control=${Select}
      label=${say.classes.teamOf(name)}
      options=${teams}
      value=${team ?? ""}
      save=${(/** @type {string} */ chosen) => edits.change(id, { team: chosen || null })}
    />`,
    html`<${Button}
      label=${say.admin.deleteNamed(name)}
      ask=${say.classes.confirmDeletePupil(name)}
      onClick=${() => edits.remove(id)}
    >✕<//>`,
  ]);
  const headings = [say.admin.name, say.classes.absent, say.admin.team, say.admin.delete];
  return html`
    <div class="pupils">
      <${Table} label=${say.classes.pupils} headings=${headings} rows=${rows} keys=${pupils.map(({ id }) => id)} />
    </div>`;
}

/** @param {{ edits: Edits }} props */
function NewPupil({ edits }) {
  /** @type {(fields: Record<string, string>, form: HTMLFormElement) => Promise<void>} */
  async function add({ pupil }, form) {
    await edits.add(pupil.trim());
    // The next name may be half typed by now.
    if (new FormData(form).get("pupil") === pupil) form.reset();
  }
  return html`
    <${Form} submit=${add}>
      <div class="row end">
        <${Field} label=${say.classes.newPupil} name="pupil" required maxlength="80" />
        <${Submit}>${say.classes.add}<//>
      </div>
    <//>`;
}
