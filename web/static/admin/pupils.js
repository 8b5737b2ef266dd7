// A class's pupils: their names, teams and absences.

import { classes, html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Button, Checkbox, Field, Form, Select, Stored, Submit } from "./controls.js";
import { Folded } from "./layout.js";
import { Renamable } from "./rename.js";
import { Teams } from "./teams.js";

/** @import { Edits } from "./class-edits.js" */
/** @import { Option } from "./controls.js" */
/** @typedef {{ whole: Views.ClassView, buttons: number, edits: Edits }} ClassProps `buttons` is how many are wired. */

/** @param {ClassProps} props */
export function Pupils(props) {
  const { whole, edits } = props;
  const { pupils, on_table: lesson } = whole;
  const absent = pupils.filter((pupil) => pupil.absent).length;
  const teams = teamOptions(whole);
  const rows = pupils.map((pupil) => html`<${Pupil} key=${pupil.id} pupil=${pupil} teams=${teams} edits=${edits} />`);
  return html`
    <p>${say.classes.count(pupils.length - absent, absent)}</p>
    <${Folded} summary=${say.classes.showPupils}>
      <div class="pupils">
        <p aria-hidden="true"><span>${say.classes.absent}</span><span>${say.admin.team}</span></p>
        <ul aria-label=${say.classes.pupils}>${rows}</ul>
      </div>
      <${NewPupil} edits=${edits} />
    <//>
    ${lesson?.teams.length ? html`<${Teams} ...${props} teams=${lesson.teams} onButtons=${lesson.on_buttons} />` : null}`;
}

/** @type {(whole: Views.ClassView) => Option[]} */
function teamOptions({ pupils, spare_team }) {
  const teams = [...new Set(pupils.flatMap((pupil) => pupil.team ?? []))].sort();
  const spare = spare_team ? [[spare_team, say.classes.newTeam]] : [];
  return /** @type {Option[]} */ ([["", say.classes.anyTeam], ...teams.map((team) => [team, team]), ...spare]);
}

/** @param {{ pupil: Views.Pupil, teams: Option[], edits: Edits }} props */
function Pupil({ pupil, teams, edits }) {
  const { id, name, first, absent, team } = pupil;

  /** @param {Record<string, string>} typed */
  function rename(typed) {
    const chosen = typed.first.trim();
    // A first name that was left alone goes with the name, unless the new name still has it.
    const keepsFirst =
      chosen && (chosen !== first || ` ${typed.name} `.includes(` ${first} `) || !name.includes(first));
    return edits.change(id, { name: typed.name, ...(keepsFirst && { first: chosen }) });
  }

  const shown = html`<${Field} label=${say.classes.first} name="first" defaultValue=${first} maxlength="80" autocomplete="off" />`;
  const remove = html`
    <${Button} label=${say.admin.deleteNamed(name)} ask=${say.classes.confirmDeletePupil(name)} onClick=${() => edits.remove(id)}>
      ${say.admin.delete}
    <//>`;
  return html`
    <li class=${classes(absent && "absent")}>
      <${Renamable} name=${name} save=${rename} fields=${shown} beside=${remove}>
        <div class="pupil">
          <span>${name}</span>
          <div>
            <label>
              <${Stored}
                control=${Checkbox}
                label=${say.classes.isAbsent(name)}
                value=${absent}
                save=${(/** @type {boolean} */ ticked) => edits.change(id, { absent: ticked })}
              />
            </label>
            <${Stored}
              control=${Select}
              label=${say.classes.teamOf(name)}
              options=${teams}
              value=${team ?? ""}
              save=${(/** @type {string} */ chosen) => edits.change(id, { team: chosen || null })}
            />
          </div>
        </div>
      <//>
    </li>`;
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
        <${Field} label=${say.classes.newPupil} name="pupil" required maxlength="80" autocomplete="off" />
        <${Submit}>${say.classes.add}<//>
      </div>
    <//>`;
}
