// A class's pupils: their names, teams and absences.

import { classes, html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { useAboutCopy } from "./confirmations.js";
import { Button, Checkbox, Field, Form, Select, Stored, Submit } from "./controls.js";
import { useDraft } from "./drafts.js";
import { Folded, Hint } from "./layout.js";
import { Renamable } from "./rename.js";
import { Teams } from "./teams.js";

/** @import { Edits } from "./class-edits.js" */
/** @import { Option } from "./controls.js" */
/** @typedef {{ whole: Views.ClassView, buttons: number, edits: Edits }} ClassProps `buttons` is how many are wired. */

/** @param {ClassProps} props */
export function Pupils(props) {
  const { whole, edits } = props;
  const { pupils, on_table: lesson, screen_names: shown } = whole;
  const absent = pupils.filter((pupil) => pupil.absent).length;
  const teams = teamOptions(whole);
  const names = pupils.map(({ name }) => name.toLowerCase());
  const rows = pupils.map((pupil, place) => {
    const hasNamesake = names.indexOf(names[place]) !== names.lastIndexOf(names[place]);
    const called = hasNamesake ? `${pupil.name} (${shown[place]})` : pupil.name;
    return html`<${Pupil} key=${pupil.id} pupil=${pupil} shown=${shown[place]} called=${called} teams=${teams} edits=${edits} />`;
  });
  const numbered = pupils.flatMap(({ name, first }, place) =>
    shown[place] !== first && /\d$/.test(shown[place]) ? say.classes.whoIs(shown[place], name) : [],
  );
  return html`
    <p>${say.classes.count(pupils.length - absent, absent)}</p>
    ${numbered.length > 0 && html`<${Hint}>${say.classes.numbered(numbered)}<//>`}
    <${Folded} summary=${say.classes.showPupils}>
      <div class="pupils">
        <p aria-hidden="true"><span>${say.classes.absent}</span><span>${say.admin.team}</span></p>
        <ul aria-label=${say.classes.pupils}>${rows}</ul>
      </div>
      <${NewPupil} classId=${whole.id} edits=${edits} />
    <//>
    ${lesson?.teams.length ? html`<${Teams} ...${props} teams=${lesson.teams} onButtons=${lesson.on_buttons} />` : null}`;
}

/** @type {(whole: Views.ClassView) => Option[]} */
function teamOptions({ pupils, spare_team }) {
  const teams = [...new Set(pupils.flatMap((pupil) => pupil.team ?? []))].sort();
  const spare = spare_team ? [[spare_team, say.classes.newTeam]] : [];
  return /** @type {Option[]} */ ([["", say.classes.anyTeam], ...teams.map((team) => [team, team]), ...spare]);
}

/**
 * Draws one pupil's row. What a pupil is `called` tells them from a namesake, as in the report.
 * @param {{ pupil: Views.Pupil, shown: string, called: string, teams: Option[], edits: Edits }} props
 */
function Pupil({ pupil, shown, called, teams, edits }) {
  const { id, name, first, absent, team } = pupil;
  const question = useAboutCopy()(say.classes.confirmDeletePupil(called));

  /**
   * Saves a pupil's names. An emptied first name goes back to the one that the name gives.
   * @type {import("./drafts.js").SendChanges}
   */
  const rename = (changed, was) => edits.change(id, { ...changed, ...(changed.first === "" && { first: null }), was });

  const remove = (/** @type {() => void} */ close) => html`
    <${Button} label=${say.admin.deleteNamed(called)} ask=${question} onClick=${() => edits.remove(id).then(close)}>
      ${say.admin.delete}
    <//>`;
  return html`
    <li class=${classes(absent && "absent")}>
      <${Renamable} draft="pupil ${id}" names=${{ name, first }} called=${called} save=${rename} beside=${remove}>
        <div class="pupil">
          <span>${name}${shown !== name.split(" ")[0] && html`<small>${say.classes.onScreen(shown)}</small>`}</span>
          <div>
            <label>
              <${Stored}
                control=${Checkbox}
                label=${say.classes.isAbsent(called)}
                value=${absent}
                save=${(/** @type {boolean} */ ticked) => edits.change(id, { absent: ticked })}
              />
            </label>
            <${Stored}
              control=${Select}
              label=${say.classes.teamOf(called)}
              options=${teams}
              value=${team ?? ""}
              save=${(/** @type {string} */ chosen) => edits.change(id, { team: chosen || null })}
            />
          </div>
        </div>
      <//>
    </li>`;
}

/** @param {{ classId: number, edits: Edits }} props */
function NewPupil({ classId, edits }) {
  const [typed, setTyped] = useDraft(`new pupil of ${classId}`, "");
  async function add() {
    await edits.add(typed.trim());
    // The next name may be half typed by now.
    setTyped((latest) => (latest === typed ? "" : latest));
  }
  return html`
    <${Form} submit=${add}>
      <div class="row end">
        <${Field} label=${say.classes.newPupil} value=${typed} onValue=${setTyped} required maxlength="80" autocomplete="off" />
        <${Submit}>${say.classes.add}<//>
      </div>
    <//>`;
}
