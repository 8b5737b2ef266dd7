// Starting a game or a lesson.

import { Hint } from "../../admin/layout.js";
import { handicapsOf, PlayerRows, seating, teamsOf } from "../../admin/players.js";
import { bindSettings, readSettings, SettingFields } from "../../admin/settings.js";
import { StartForm } from "../../admin/start.js";
import { html } from "../../lib/preact.js";
import { say } from "../../lib/wording.js";
import { words } from "./wording.js";

/** @import { Bound, Setting } from "../../admin/settings.js" */
/** @import { LessonProps, NewGameProps } from "../contract.js" */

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
  { path: "seconds.answer", label: form.answerSeconds, kind: "number", placeholder: form.noClock },
  { path: "seconds.race", label: form.raceSeconds, kind: "number", placeholder: form.noLimit },
  { path: "calm", label: form.calm, kind: "tick" },
];

/** @type {Setting} */
const SHARED_BUTTONS = { path: "shared_buttons", label: form.sharedButtons, kind: "tick" };

/**
 * The host thinks in seconds, and the box in milliseconds. A clock of 0 is no clock.
 * @param {Bound[]} rules
 */
function readRules(rules) {
  const { seconds = {}, ...others } = readSettings(rules);
  const running = Object.entries(seconds).filter(([, length]) => length > 0);
  return { ...others, clocks: Object.fromEntries(running.map(([clock, length]) => [clock, length * 1000])) };
}

/** @type {(team: number[], side: number) => Setting} */
const teamName = (_, side) => ({
  path: `team_names.${side}`,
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
    ...readRules(rules),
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

/** @param {LessonProps} props */
export function Lesson({ classId, defaults, draft }) {
  const rules = bindSettings([...SCORING, ...PACE], draft, defaults.buzzer);
  const setup = () => ({ game: "buzzer", preset: "classroom", class_id: classId, ...readRules(rules) });
  return html`
    <${Hint}>${form.aboutLesson}<//>
    <${StartForm} setup=${setup} label=${say.classes.startLesson}><${SettingFields} settings=${rules} /><//>`;
}
