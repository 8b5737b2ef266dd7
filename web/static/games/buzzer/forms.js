// Starting a game or a lesson.

import { Hint } from "../../admin/layout.js";
import { LessonForm, LessonTeams } from "../../admin/lesson.js";
import { applyingTo, bindSettings, readSettings, SettingFields } from "../../admin/settings.js";
import { sidesOnButtons } from "../../admin/sides.js";
import { StartForm } from "../../admin/start.js";
import { html } from "../../lib/preact.js";
import { words } from "./wording.js";

/** @import { Setting } from "../../admin/settings.js" */
/** @import { NewGameProps } from "../contract.js" */

const { form } = words;

/** @type {Setting} */
const JUDGE = { path: "judge", label: form.judge, kind: Object.entries(form.judges) };

/** @type {Setting[]} */
const RULES = [
  { path: "points", label: form.points, kind: "number" },
  { path: "penalty", label: form.penalty, kind: "number" },
  { path: "clocks.answer", label: form.answerSeconds, kind: "number", unit: 1000, placeholder: form.noClock },
  { path: "clocks.race", label: form.raceSeconds, kind: "number", unit: 1000, placeholder: form.noLimit },
  { path: "calm", label: form.calm, kind: "tick" },
];

/** @param {NewGameProps} props */
export function NewGame(props) {
  const { variant, defaults, settings: box, draft } = props;
  const { calm } = /** @type {{ calm?: boolean }} */ (box.game);
  // Whoever fills in this form is there to host.
  const all = bindSettings([JUDGE, ...RULES], draft, { judge: "host", calm }, defaults.buzzer);
  const { judge } = readSettings(all);
  const rules = applyingTo(defaults.limits.buzzer, { judge })(all);
  const sides = sidesOnButtons(props, variant === "teams");
  return html`
    <${StartForm} setup=${() => ({ game: "buzzer", ...sides.seats, ...readSettings(rules) })}>
      ${sides.fields}
      <${SettingFields} settings=${rules} />
      ${judge === "table" && html`<${Hint}>${words.noHost}<//>`}
    <//>`;
}

/** @param {import("../contract.js").LessonProps} lesson */
export function Lesson(lesson) {
  const rules = bindSettings(RULES, lesson.draft, lesson.last, lesson.defaults.buzzer);
  return html`
    <${Hint}>${form.aboutLesson}<//>
    <${LessonForm} lesson=${lesson} settings=${() => readSettings(rules)}>
      <${LessonTeams} lesson=${lesson} onButtons />
      <${SettingFields} settings=${rules} />
    <//>`;
}
