// Starting a game or a lesson.

import { api, useReply } from "../../admin/api.js";
import { Button, Choice } from "../../admin/controls.js";
import { LessonForm, LessonTeams } from "../../admin/lesson.js";
import { bindSettings, readSettings, SettingFields } from "../../admin/settings.js";
import { StartForm } from "../../admin/start.js";
import { toast } from "../../admin/toast.js";
import { html } from "../../lib/preact.js";
import { cardChoices } from "./card-choices.js";
import { form } from "./form-wording.js";
import { rulesOf, setting } from "./rule-settings.js";
import { onButtons, onPhones, onSlates } from "./who-plays.js";

const JUDGE = setting("judge", Object.entries(form.judges));
const JUDGE_OF_EVERYONE = setting("judge", Object.entries(form.everyoneJudges));

/** What each way of playing a lesson asks of the box. */
const WAYS = {
  buttons: { variant: "teams", in_teams: true },
  alone: { variant: "everyone", judge: "typed", in_teams: false },
  together: { variant: "everyone", judge: "typed", in_teams: true },
  slates: { variant: "everyone", judge: "host", in_teams: true },
};

/** @param {import("../contract.js").NewGameProps} props */
export function NewGame(props) {
  const { mode, defaults, lists, settings: box, draft } = props;
  const variant = mode.split(".")[1];
  const everyone = variant === "everyone";
  const house = /** @type {Record<string, any>} */ (box.game);
  const sources = everyone ? [defaults.everyone, house] : [house, defaults.party];
  const cards = cardChoices(props, house);
  const asked = [
    everyone ? JUDGE_OF_EVERYONE : JUDGE,
    ...rulesOf(lists, everyone, cards.isOnlyClues ? form.eachClue : form.wholeMix),
  ];
  const rules = bindSettings(asked, draft, ...sources, defaults.penguin);
  const chosen = () => ({ ...readSettings(rules), ...cards.read() });
  const inEveryone = readSettings(rules).judge === "host" ? onSlates : onPhones;
  const who = everyone ? inEveryone(props) : onButtons(props, variant === "teams");

  async function keepForLobby() {
    const { buttons, handicap_ms } = who.seats;
    const byButton = box.names.map((_, button) => handicap_ms[buttons.indexOf(button)] ?? 0);
    await api("POST /api/settings", { game: { ...chosen(), handicap_ms: byButton } });
    toast(form.kept);
  }

  // The lobby has one set of settings, and those of Everyone would not suit its other games.
  const ask = Object.keys(house).length > 0 && form.confirmKeep;
  const keep = !everyone && html`<${Button} look="" ask=${ask} onClick=${keepForLobby}>${form.keep}<//>`;
  const first = ["judge", "length", "hints", "family", everyone && "clocks.race"];
  return html`
    <${StartForm} setup=${() => ({ game: "penguin", variant, ...who.seats, ...chosen() })} beside=${keep}>
      <div class="stack">${who.fields}</div>
      <${SettingFields} settings=${[...rules, ...who.more, ...cards.mix]} first=${first}>${cards.fields}<//>
    <//>`;
}

/** @param {Record<string, any>} last */
function wayOf({ variant, judge, in_teams }) {
  if (variant !== "everyone") return "buttons";
  if (judge === "host") return "slates";
  return in_teams ? "together" : "alone";
}

/** @param {import("../contract.js").LessonProps} lesson */
export function Lesson(lesson) {
  const { defaults, lists, draft, last } = lesson;
  const way = /** @type {keyof typeof WAYS} */ (draft.values.way ?? wayOf(last));
  const everyone = way !== "buttons";
  /** @type {import("../../admin/api.js").Reply<typeof defaults>} */
  const { data: forEveryone } = useReply("/api/defaults?variant=everyone");
  if (!forEveryone) return null;
  const cards = cardChoices(lesson, last);
  const usual = { ...(everyone ? forEveryone : defaults).classroom, ...(cards.isOnlyClues && { length: "" }) };
  // Another way of playing has its own judge and pace, and other cards their own length.
  const sameWay = way === wayOf(last);
  const kept = {
    ...last,
    ...(!sameWay && { judge: null, clocks: null }),
    ...(!(sameWay && cards.isAsBefore) && { length: null }),
  };
  const asked = [...rulesOf(lists, everyone, usual.length || form.eachClue), ...(everyone ? [] : [JUDGE])];
  const rules = bindSettings(asked, draft, kept, usual, defaults.penguin);

  function settings() {
    const chosen = readSettings(rules);
    // A lesson by the clock must not run out of cards first.
    if (chosen.minutes) delete chosen.length;
    return { game: "penguin", ...chosen, ...cards.read(), ...WAYS[way] };
  }

  const choose = (/** @type {string} */ chosen) => draft.set("way", chosen);
  const first = ["length", "minutes", "calm", everyone && "clocks.race", cards.hasUsual && "hints"];
  return html`
    <${LessonForm} lesson=${lesson} settings=${settings}>
      <${Choice} label=${form.how} name="way" choices=${form.ways} value=${way} onValue=${choose} />
      ${WAYS[way].in_teams && html`<${LessonTeams} lesson=${lesson} onButtons=${!everyone} />`}
      ${cards.fields}
      <${SettingFields} settings=${[...rules, ...cards.mix]} first=${first} />
    <//>`;
}
