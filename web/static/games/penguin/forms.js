// Starting a game or a lesson.

import { api, useReply } from "../../admin/api.js";
import { Button, Choice } from "../../admin/controls.js";
import { LessonForm, LessonTeams } from "../../admin/lesson.js";
import { applyingTo, bindSettings, readSettings, SettingFields } from "../../admin/settings.js";
import { sidesOnButtons } from "../../admin/sides.js";
import { StartForm } from "../../admin/start.js";
import { toast } from "../../admin/toast.js";
import { html } from "../../lib/preact.js";
import { cardChoices } from "./card-choices.js";
import { form } from "./form-wording.js";
import { rulesOf, setting } from "./rule-settings.js";
import { onPhones, onSlates, starterOf } from "./who-plays.js";

const JUDGE = setting("judge", Object.entries(form.judges));
const JUDGE_OF_EVERYONE = setting("judge", Object.entries(form.everyoneJudges));

/** No form has a field for these, so saving one must not lose them. */
const ONLY_IN_THE_FILE = ["practice", "longest_word", "dead_heat_us", "seed"];

/** What each way of playing a lesson asks of the box. */
const WAYS = {
  buttons: { variant: "teams", in_teams: true },
  alone: { variant: "everyone", judge: "typed", in_teams: false },
  together: { variant: "everyone", judge: "typed", in_teams: true },
  slates: { variant: "everyone", judge: "host", in_teams: true },
};

/**
 * Returns the function that leaves out the settings with no effect in this game.
 * @param {Record<string, any>} defaults
 * @param {Record<string, any>} chosen
 */
function applyingToChosen(defaults, chosen) {
  const lists = { only_words: chosen.only_list, extra_words: chosen.extra_list };
  return applyingTo(defaults.limits.penguin, { ...defaults.penguin, ...chosen, ...lists });
}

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
  const all = readSettings(rules);
  const applying = applyingToChosen(defaults, { ...all, ...cards.dealt, variant });
  const sides = sidesOnButtons(props, variant === "teams");
  const who = everyone ? (all.judge === "host" ? onSlates : onPhones)(props) : sides;
  const starter = starterOf(props);
  const setup = () => ({
    game: "penguin",
    variant,
    ...who.seats,
    ...readSettings(applying(rules)),
    ...cards.read(applying),
    ...(applying(starter.choice).length > 0 && { starter: starter.seat }),
  });

  // The lobby plays every variant, so it also keeps what this one has no use for.
  async function keepForLobby() {
    const unshown = Object.fromEntries(Object.entries(house).filter(([name]) => ONLY_IN_THE_FILE.includes(name)));
    const game = { ...unshown, ...all, ...cards.read((settings) => settings), handicap_ms: sides.delays() };
    await api("POST /api/settings", { game });
    await sides.keepNames();
    toast(form.kept);
  }

  // The lobby has one set of settings, and those of Everyone would not suit its other games.
  const ask = Object.keys(house).length > 0 && form.confirmKeep;
  const keep = !everyone && html`<${Button} look="" ask=${ask} onClick=${keepForLobby}>${form.keep}<//>`;
  const first = ["judge", "length", "penalty_limit", "hints", "family", everyone && "clocks.race"];
  const offered = applying([...rules, ...starter.choice, ...cards.mix]);
  return html`
    <${StartForm} setup=${setup} beside=${keep}>
      <div class="stack">${who.fields}</div>
      <${SettingFields} settings=${offered} first=${first}>${cards.fields(applying)}<//>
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
  // A lesson by the clock must not run out of cards first, unless its teacher has typed a length too.
  const isTimed = Boolean(draft.values.minutes ?? last.minutes);
  const { classroom } = everyone ? forEveryone : defaults;
  const usual = { ...classroom, ...((cards.isOnlyClues || isTimed) && { length: "" }) };
  // Another way of playing has its own judge and pace, and other cards their own length.
  const sameWay = way === wayOf(last) || [way, wayOf(last)].every((one) => one === "alone" || one === "together");
  const kept = {
    ...last,
    ...(!sameWay && { judge: null, clocks: null }),
    ...(!(sameWay && cards.isAsBefore && isTimed === Boolean(last.minutes)) && { length: null }),
  };
  const noLength = isTimed ? form.untilTime : usual.length || form.eachClue;
  const asked = [...rulesOf(lists, everyone, noLength), ...(everyone ? [] : [JUDGE])];
  const rules = bindSettings(asked, draft, kept, usual, defaults.penguin);
  const applying = applyingToChosen(defaults, { ...readSettings(rules), ...cards.dealt, ...WAYS[way] });
  const settings = () => ({ game: "penguin", ...readSettings(applying(rules)), ...cards.read(applying), ...WAYS[way] });

  const choose = (/** @type {string} */ chosen) => draft.set("way", chosen);
  const first = ["length", "minutes", "calm", everyone && "clocks.race", cards.dealt.mix && "hints"];
  return html`
    <${LessonForm} lesson=${lesson} settings=${settings}>
      <${Choice} label=${form.how} name="way" choices=${form.ways} value=${way} onValue=${choose} />
      ${WAYS[way].in_teams && html`<${LessonTeams} lesson=${lesson} onButtons=${!everyone} />`}
      ${cards.fields(applying)}
      <${SettingFields} settings=${applying([...rules, ...cards.mix])} first=${first} />
    <//>`;
}
