// The forms that start a game or a lesson of Everyone.

import { Hint } from "../../admin/layout.js";
import { PlayerRows, seating } from "../../admin/players.js";
import { bindSettings, readSettings, SettingFields } from "../../admin/settings.js";
import { StartForm } from "../../admin/start.js";
import { TEAM_COUNTS } from "../../admin/teams.js";
import { html } from "../../lib/preact.js";
import { CardLesson, newCardGame } from "../../questions/forms.js";
import { cardRules, clockSettings, setting } from "../../questions/settings.js";
import { words } from "./wording.js";

/** @import { Rules } from "../../questions/forms.js" */
/** @import { LessonProps, NewGameProps } from "../contract.js" */

/**
 * The part of the form that says who plays: its `fields`, and the `seats` that they put in the game's setup.
 * @typedef {{ fields: import("../../lib/preact.js").Children, seats: Record<string, any> }} WhoPlays
 */

const { form } = words;
const JUDGE = setting("judge", Object.entries(form.judges));
/** The box knows Everyone as a variant of Penguin Panic. */
const EVERYONE = { game: "penguin", variant: "everyone" };

/** @type {Rules} */
const rulesOf = (lists, noLength) => [
  { path: "clocks.race", label: form.seconds, kind: "number", unit: 1000 },
  ...cardRules(lists, noLength),
  ...clockSettings(),
];

/**
 * Gives a row to each slate, which a player or a whole team may hold.
 * @type {(props: NewGameProps) => WhoPlays}
 */
function onSlates({ lineup }) {
  const fields = html`<${PlayerRows} lineup=${lineup} pressesNothing />`;
  return { fields, seats: { players: seating(lineup).players } };
}

/**
 * Seats everyone who is in the room, since a crowd cannot be typed in row by row.
 * @type {(props: NewGameProps) => WhoPlays}
 */
function onPhones({ lineup, draft }) {
  const here = lineup.phones.filter((phone) => phone.error_us !== null);
  const players = here.map((phone) => phone.name);
  /** @type {import("../../admin/controls.js").Option[]} */
  const counts = TEAM_COUNTS.filter((count) => count <= here.length).map((count) => [count, String(count)]);
  const choice = bindSettings(
    [{ path: "team_count", label: form.teams, kind: [["", form.noTeams], ...counts] }],
    draft,
  );
  const { team_count: count = 0 } = readSettings(choice);
  const teams = Array.from({ length: count }, (_, side) => [...here.keys()].filter((seat) => seat % count === side));
  const fields = html`
    <${Hint}>${here.length ? form.inTheRoom(players) : form.emptyRoom}<//>
    <${SettingFields} settings=${choice} />`;
  return { fields, seats: { players, buttons: here.map((phone) => phone.button), teams } };
}

/**
 * Draws the form for a new game. Its settings cannot be kept for the lobby, whose other games they would not suit.
 * @param {NewGameProps} props
 */
export function NewGame(props) {
  /** @type {Rules} */
  const asked = (lists, noLength) => [JUDGE, ...rulesOf(lists, noLength)];
  const sources = [props.defaults.everyone, props.settings.game];
  const { cards, rules, chosen, applying, read } = newCardGame(props, asked, sources);
  const who = (chosen.judge === "host" ? onSlates : onPhones)(props);
  const first = ["judge", "clocks.race", "length", "hints", "family"];
  return html`
    <${StartForm} setup=${() => ({ ...who.seats, ...read() })}>
      <div class="stack">${who.fields}</div>
      <${SettingFields} settings=${applying([...rules, ...cards.mix])} first=${first}>${cards.fields(applying)}<//>
    <//>`;
}

export const ways = {
  alone: { ...form.alone, settings: { ...EVERYONE, judge: "typed", in_teams: false } },
  together: { ...form.together, settings: { ...EVERYONE, judge: "typed", in_teams: true } },
  slates: { ...form.slates, settings: { ...EVERYONE, judge: "host", in_teams: true } },
};

/** @type {(last: Record<string, any>) => keyof typeof ways} */
export function wayOf({ judge, in_teams }) {
  if (judge === "host") return "slates";
  return in_teams ? "together" : "alone";
}

/** @param {LessonProps} lesson */
export function Lesson(lesson) {
  return html`<${CardLesson} lesson=${lesson} rulesOf=${rulesOf} first=${["clocks.race"]} />`;
}
