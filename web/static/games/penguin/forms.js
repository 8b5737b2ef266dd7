// The forms that start a game or a lesson of Penguin Panic.

import { api } from "../../admin/api.js";
import { Button } from "../../admin/controls.js";
import { bindSettings, readSettings, SettingFields } from "../../admin/settings.js";
import { sidesOnButtons } from "../../admin/sides.js";
import { StartForm } from "../../admin/start.js";
import { toast } from "../../admin/toast.js";
import { html } from "../../lib/preact.js";
import { CardLesson, newCardGame } from "../../questions/forms.js";
import { cardRules, clockSettings, count, setting } from "../../questions/settings.js";
import { words } from "./wording.js";

/** @import { Rules } from "../../questions/forms.js" */
/** @import { LessonProps, NewGameProps } from "../contract.js" */

const { form } = words;
const JUDGE = setting("judge", Object.entries(form.judges));

/** No form has a field for these settings, so saving one must not lose them. */
const ONLY_IN_THE_FILE = ["practice", "longest_word", "dead_heat_us", "seed"];

/** @type {Rules} */
const rulesOf = (lists, noLength) => [
  count("penalty_limit", form.penalty_limit),
  ...cardRules(lists, noLength, { players: form.playersFlip }),
  { path: "objections", label: form.objections, kind: Object.entries(form.objectionKinds) },
  { path: "result_in_wait", label: form.result_in_wait, kind: "tick" },
  count("tie_cards", form.tie_cards),
  ...clockSettings(form.clocks),
];

/**
 * Returns the choice of who starts, which stays with that player when rows come and go.
 * @param {NewGameProps} props
 */
function starterOf({ lineup: { entries }, draft }) {
  /** @type {import("../../admin/controls.js").Option[]} */
  const players = entries.map(({ key, name }) => [key, name]);
  const choice = bindSettings(players.length ? [{ path: "starter", label: form.starter, kind: players }] : [], draft);
  return { choice, seat: entries.findIndex(({ key }) => key === readSettings(choice).starter) };
}

/** @param {NewGameProps} props */
export function NewGame(props) {
  const house = props.settings.game;
  /** @type {Rules} */
  const asked = (lists, noLength) => [JUDGE, ...rulesOf(lists, noLength)];
  const { cards, rules, chosen, applying, read } = newCardGame(props, asked, [house, props.defaults.party]);
  const sides = sidesOnButtons(props, props.variant === "teams");
  const starter = starterOf(props);
  const setup = () => ({
    ...sides.seats,
    ...read(),
    ...(applying(starter.choice).length > 0 && { starter: starter.seat }),
  });

  // The lobby plays every variant, so it also keeps what this one has no use for.
  async function keepForLobby() {
    const unshown = Object.fromEntries(Object.entries(house).filter(([name]) => ONLY_IN_THE_FILE.includes(name)));
    const game = { ...unshown, ...chosen, ...cards.read((settings) => settings), handicap_ms: sides.delays() };
    await api("POST /api/settings", { game });
    await sides.keepNames();
    toast(form.kept);
  }

  const ask = Object.keys(house).length > 0 && form.confirmKeep;
  const keep = html`<${Button} look="" ask=${ask} onClick=${keepForLobby}>${form.keep}<//>`;
  const first = ["judge", "length", "penalty_limit", "hints", "family"];
  const offered = applying([...rules, ...starter.choice, ...cards.mix]);
  return html`
    <${StartForm} setup=${setup} beside=${keep}>
      <div class="stack">${sides.fields}</div>
      <${SettingFields} settings=${offered} first=${first}>${cards.fields(applying)}<//>
    <//>`;
}

export const ways = {
  buttons: { ...form.onButtons, settings: { game: "penguin", variant: "teams", in_teams: true } },
};

/** @param {LessonProps} lesson */
export function Lesson(lesson) {
  /** @type {Rules} */
  const asked = (lists, noLength) => [...rulesOf(lists, noLength), JUDGE];
  return html`<${CardLesson} lesson=${lesson} rulesOf=${asked} onButtons />`;
}
