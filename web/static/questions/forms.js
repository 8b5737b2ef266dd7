// What the forms for a game or a lesson with cards are made from.

import { LessonForm, LessonTeams } from "../admin/lesson.js";
import { applyingTo, bindSettings, readSettings, SettingFields } from "../admin/settings.js";
import { html } from "../lib/preact.js";
import { cardChoices } from "./card-choices.js";
import { form } from "./form-wording.js";

/** @import { Setting } from "../admin/settings.js" */
/** @import { FormProps, LessonProps, NewGameProps } from "../games/contract.js" */
/** @typedef {Record<string, any>} Settings */
/** @typedef {(lists: FormProps["lists"], noLength: string) => Setting[]} Rules Lists a game's settings. */

/**
 * Binds a game's settings to the form. `applying` leaves out those that have no effect, and `read` gives the rest.
 * @param {FormProps} props
 * @param {ReturnType<typeof cardChoices>} cards
 * @param {Setting[]} asked
 * @param {Settings[]} sources Where values come from that have not been typed, before the game's defaults.
 * @param {Settings} fixed What the choice of game has settled already.
 */
function bindRules({ game, defaults, draft }, cards, asked, sources, fixed) {
  const rules = bindSettings(asked, draft, ...sources, defaults[game]);
  const chosen = readSettings(rules);
  const lists = { only_words: chosen.only_list, extra_words: chosen.extra_list };
  const applying = applyingTo(defaults.limits[game], {
    ...defaults[game],
    ...chosen,
    ...lists,
    ...cards.dealt,
    ...fixed,
  });
  const read = () => ({ game, ...readSettings(applying(rules)), ...cards.read(applying), ...fixed });
  return { cards, rules, chosen, applying, read };
}

/**
 * Binds the settings of a new game, whose cards start from the box's own.
 * @param {NewGameProps} props
 * @param {Rules} rulesOf
 * @param {Settings[]} sources
 */
export function newCardGame(props, rulesOf, sources) {
  const cards = cardChoices(props, props.settings.game);
  const asked = rulesOf(props.lists, cards.isOnlyClues ? form.eachClue : form.wholeMix);
  return bindRules(props, cards, asked, sources, { variant: props.variant });
}

/**
 * Draws the form for a lesson with cards. The paths in `first` are shown beside the usual few.
 * @param {{ lesson: LessonProps, rulesOf: Rules, first?: string[], onButtons?: boolean }} props
 */
export function CardLesson({ lesson, rulesOf, first = [], onButtons = false }) {
  const { lists, draft, last, way, lastWay, preset } = lesson;
  const cards = cardChoices(lesson, last);
  // A lesson by the clock must not run out of cards first, unless its teacher has typed a length too.
  const isTimed = Boolean(draft.values.minutes ?? last.minutes);
  const usual = { ...preset, ...((cards.isOnlyClues || isTimed) && { length: "" }) };
  // Another way of playing has its own judge and pace, and other cards their own length.
  const samePace = ["variant", "judge"].every((name) => way.settings[name] === lastWay.settings[name]);
  const kept = {
    ...last,
    ...(!samePace && { judge: null, clocks: null }),
    ...(!(samePace && cards.isAsBefore && isTimed === Boolean(last.minutes)) && { length: null }),
  };
  const asked = rulesOf(lists, isTimed ? form.untilTime : usual.length || form.eachClue);
  const { rules, applying, read } = bindRules(lesson, cards, asked, [kept, usual], way.settings);
  const shown = ["length", "minutes", "calm", cards.dealt.mix && "hints", ...first];
  return html`
    <${LessonForm} lesson=${lesson} settings=${read}>
      ${way.settings.in_teams && html`<${LessonTeams} lesson=${lesson} onButtons=${onButtons} />`}
      ${cards.fields(applying)}
      <${SettingFields} settings=${applying([...rules, ...cards.mix])} first=${shown} />
    <//>`;
}
