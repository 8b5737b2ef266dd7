// Starting a game or a lesson.

import { Hint } from "../../admin/layout.js";
import { LessonForm, LessonTeams } from "../../admin/lesson.js";
import { handicapsOf, PlayerRows, seating, teamsOf } from "../../admin/players.js";
import { bindSettings, readSettings, SettingFields } from "../../admin/settings.js";
import { StartForm } from "../../admin/start.js";
import { html } from "../../lib/preact.js";
import { words } from "./wording.js";

/** @import { Setting } from "../../admin/settings.js" */
/** @import { NewGameProps } from "../contract.js" */

const { form } = words;

/** @type {Setting} */
const JUDGE = { path: "judge", label: form.judge, kind: Object.entries(form.judges) };

/** @type {Setting[]} */
const SCORING = [
  { path: "points", label: form.points, kind: "number" },
  { path: "penalty", label: form.penalty, kind: "number" },
];

/** @type {Setting[]} */
const PACE = [
  { path: "clocks.answer", label: form.answerSeconds, kind: "number", unit: 1000, placeholder: form.noClock },
  { path: "clocks.race", label: form.raceSeconds, kind: "number", unit: 1000, placeholder: form.noLimit },
  { path: "calm", label: form.calm, kind: "tick" },
];

/** @type {Setting} */
const SHARED_BUTTONS = { path: "shared_buttons", label: form.sharedButtons, kind: "tick" };

/** @type {(team: number[], side: number) => Setting} */
const teamName = (_, side) => ({
  path: `team_names.${side}`,
  fills: `team_names[${side}]`,
  label: form.teamName(side + 1),
  kind: "text",
  placeholder: form.team(side + 1),
});

/** @param {NewGameProps} props */
export function NewGame({ mode, defaults, settings: box, lineup, draft }) {
  const inTeams = mode === "buzzer.teams";
  const { handicap_ms: usualHandicaps = [], calm } = /** @type {{ handicap_ms?: number[], calm?: boolean }} */ (
    box.game
  );
  // Whoever fills in this form is there to host.
  const [judge] = bindSettings([JUDGE], draft, { judge: "host" });
  const asked = judge.value === "host" ? [...SCORING, ...PACE] : PACE;
  const rules = [judge, ...bindSettings(asked, draft, { calm }, defaults.buzzer)];
  const teams = teamsOf(lineup);
  const names = bindSettings(teams.map(teamName), draft);
  const [shared] = bindSettings([SHARED_BUTTONS], draft);

  const teamSetup = () => ({
    teams,
    team_names: names.map(({ value, placeholder }) => String(value).trim() || placeholder),
    ...(shared.value && { shared_buttons: true, buttons: [] }),
  });
  const setup = () => ({
    game: "buzzer",
    ...seating(lineup),
    ...readSettings(rules),
    ...(inTeams && teamSetup()),
    handicap_ms: handicapsOf(lineup, usualHandicaps),
  });

  return html`
    <${StartForm} setup=${setup}>
      <${PlayerRows} lineup=${lineup} teams=${inTeams} handicaps=${usualHandicaps} />
      ${inTeams && html`<${SettingFields} settings=${[...names, shared]} />`}
      <${SettingFields} settings=${rules} />
      ${judge.value === "table" && html`<${Hint}>${words.noHost}<//>`}
    <//>`;
}

/** @param {import("../contract.js").LessonProps} lesson */
export function Lesson(lesson) {
  const rules = bindSettings([...SCORING, ...PACE], lesson.draft, lesson.last, lesson.defaults.buzzer);
  return html`
    <${Hint}>${form.aboutLesson}<//>
    <${LessonForm} lesson=${lesson} settings=${() => ({ game: "buzzer", ...readSettings(rules) })}>
      <${LessonTeams} lesson=${lesson} onButtons />
      <${SettingFields} settings=${rules} />
    <//>`;
}
