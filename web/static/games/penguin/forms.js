// Starting a game or a lesson.

import { api } from "../../admin/api.js";
import { Button } from "../../admin/controls.js";
import { Hint } from "../../admin/layout.js";
import { handicapsOf, PlayerRows, seating, teamsOf } from "../../admin/players.js";
import { bindSettings, readSettings, SettingFields } from "../../admin/settings.js";
import { StartForm } from "../../admin/start.js";
import { toast } from "../../admin/toast.js";
import { html } from "../../lib/preact.js";
import { say } from "../../lib/wording.js";
import { kindName, words } from "./wording.js";

/** @import { Setting } from "../../admin/settings.js" */
/** @import { LessonProps, NewGameProps } from "../contract.js" */

/** @type {(path: keyof typeof words.form.labels, kind: Setting["kind"]) => Setting} */
const setting = (path, kind) => ({ path, kind, label: words.form.labels[path] });

/** @type {(path: string, label: string) => Setting} */
const number = (path, label) => ({ path, label, kind: "number" });

/**
 * @param {{ mix: Record<string, number> }} defaults The box's own, whose mix has every kind of card.
 * @returns {Setting[]}
 */
function settingsOf({ mix }) {
  const { form } = words;
  return [
    setting("judge", Object.entries(form.judges)),
    { ...setting("length", "number"), placeholder: form.wholeMix },
    setting("minutes", "number"),
    setting("hints", "tick"),
    setting("family", "tick"),
    setting("calm", "tick"),
    setting("letters", "text"),
    setting("objections", Object.entries(form.objections)),
    setting("result_in_wait", "tick"),
    setting("flip", Object.entries(form.flippers)),
    setting("other_forms", "tick"),
    setting("repeat_begins", "tick"),
    setting("tie_cards", "number"),
    setting("penalty_limit", "number"),
    ...Object.keys(mix).map((kind) => number(`mix.${kind}`, form.mix(kindName(kind.replaceAll("_", "-"))))),
    ...Object.entries(form.clocks).map(([clock, label]) => number(`clocks.${clock}`, form.clock(label))),
  ];
}

/** @type {(lists: Views.WordLists["lists"]) => Setting[]} */
function listChoices(lists) {
  /** @type {import("../../admin/controls.js").Option[]} */
  const options = lists.map(({ id, name, size }) => [id, `${name} (${size})`]);
  return Object.entries(words.form.lists).map(([path, { label, none }]) => ({
    path,
    label,
    kind: [["", none], ...options],
  }));
}

/** @param {NewGameProps} props */
export function NewGame({ mode, defaults, lists, settings: box, lineup, draft }) {
  const variant = mode.split(".")[1];
  const teams = variant === "teams";
  const usualHandicaps = /** @type {{ handicap_ms?: number[] }} */ (box.game).handicap_ms ?? [];
  const rules = bindSettings(settingsOf(defaults.penguin), draft, box.game, defaults.party, defaults.penguin);
  const wordLists = bindSettings(listChoices(lists), draft);
  const starter = bindSettings([setting("starter", "number")], draft, { starter: 1 });

  const setup = () => ({
    game: "penguin",
    variant,
    ...seating(lineup),
    ...readSettings([...rules, ...wordLists]),
    teams: teams ? teamsOf(lineup) : [],
    starter: (readSettings(starter).starter || 1) - 1,
    handicap_ms: handicapsOf(lineup, usualHandicaps),
  });

  async function keepForLobby() {
    const { buttons, handicap_ms } = setup();
    const byButton = box.names.map((_, button) => handicap_ms[buttons.indexOf(button)] ?? 0);
    await api("POST /api/settings", { game: { ...readSettings(rules), handicap_ms: byButton } });
    toast(wordLists.some((list) => list.value) ? words.form.keptWithoutLists : words.form.kept);
  }

  return html`
    <${StartForm} setup=${setup} beside=${html`<${Button} onClick=${keepForLobby}>${words.form.keep}<//>`}>
      <${PlayerRows} lineup=${lineup} teams=${teams} handicaps=${usualHandicaps} />
      <${SettingFields} settings=${[...rules, ...wordLists, ...starter]} first=${["judge", "length", "hints", "family"]} />
    <//>`;
}

/** @param {LessonProps} props */
export function Lesson({ classId, defaults, lists, draft }) {
  const rules = bindSettings(settingsOf(defaults.penguin), draft, defaults.classroom, defaults.penguin);
  const wordLists = bindSettings(listChoices(lists), draft);

  function setup() {
    const chosen = readSettings([...rules, ...wordLists]);
    // A lesson by the clock must not run out of cards first.
    if (chosen.minutes) delete chosen.length;
    return { game: "penguin", preset: "classroom", class_id: classId, ...chosen };
  }

  return html`
    <${Hint}>${words.form.aboutLesson}<//>
    <${StartForm} setup=${setup} label=${say.classes.startLesson}>
      <${SettingFields} settings=${wordLists} />
      <${SettingFields} settings=${rules} first=${["length", "minutes", "letters", "hints", "calm"]} />
    <//>`;
}
