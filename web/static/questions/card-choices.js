// The part of a form that chooses what the cards ask: letters, a list's clues, or sounds.

import { Choice } from "../admin/controls.js";
import { Hint } from "../admin/layout.js";
import { bindSettings, readSettings, SettingFields } from "../admin/settings.js";
import { html } from "../lib/preact.js";
import { form } from "./form-wording.js";
import { count, listSetting, mixLabel, setting } from "./settings.js";

/** @import { Option } from "../admin/controls.js" */
/** @import { Applying, Setting } from "../admin/settings.js" */
/** @import { FormProps } from "../games/contract.js" */
/** @typedef {Record<string, any>} Settings */
/** @typedef {{ id: string, title: string, sounds: string[] }} Phonics */

/** The number of clues or sounds that are dealt for each of the usual cards. */
const AMONG_THE_USUAL = { half: 1, some: 1 / 4 };
const MOST_OF_A_KIND = 1000;

/** @param {Record<string, number>} mix */
function splitMix({ clue = 0, sound = 0, ...usual }) {
  return { special: clue + sound, usual, total: Object.values(usual).reduce((sum, cards) => sum + cards, 0) };
}

/** @param {string} typed */
const hasSounds = (typed) => !/^[\s,]*([a-z]([\s,]+|$))*$/i.test(typed);

/**
 * Returns the choices that lead to these settings.
 * @param {Settings} earlier
 */
function choicesOf({ clue_list, phonics, sounds = "", letters = "", card_list, mix = {} }) {
  const { special, total } = splitMix(mix);
  const cards = clue_list ? "clues" : phonics || (sounds && !card_list) ? "sounds" : "letters";
  const mixed = special / total > (AMONG_THE_USUAL.half + AMONG_THE_USUAL.some) / 2 ? "half" : "some";
  const spaced = hasSounds(letters) ? letters.match(/[a-z]/gi).join(", ") : letters;
  const practise = cards === "letters" ? sounds || spaced : "";
  return {
    cards,
    share: special && total ? mixed : "all",
    own_sounds: sounds,
    practise,
    ...(sounds && { phonics: "" }),
  };
}

/** @type {(cards: string, props: FormProps, isOwn: boolean) => Setting[]} */
function settingsFor(cards, { lists, defaults }, isOwn) {
  const share = setting("share", Object.entries(form.shares));
  if (cards === "clues") {
    /** @type {Option[]} */
    const options = lists.filter((list) => list.clues).map(({ id, name, clues }) => [id, form.list(name, clues ?? 0)]);
    return [
      setting("clue_list", [["", form.chooseList], ...options], { fills: "clues", required: true }),
      setting("clue_way", Object.entries(form.clueWays)),
      share,
    ];
  }
  if (cards === "letters") {
    const practise = setting("practise", "text", { fills: "letters sounds", placeholder: form.anyLetter });
    return [listSetting("card_list", lists), practise];
  }
  /** @type {Option[]} */
  const presets = defaults.phonics.map((/** @type {Phonics} */ { id, title }) => [id, title]);
  const own = setting("own_sounds", "text", { fills: "sounds", placeholder: form.someSounds, required: true });
  return [setting("phonics", [...presets, ["", form.ownSounds]]), ...(isOwn ? [own] : []), share];
}

/**
 * Returns the part of a form that chooses the cards. `fields` go on the form, `mix` among its further settings, and
 * `read` gives their part of the game's setup. `dealt` says which of the settings that make the cards are set.
 * @param {FormProps} props
 * @param {Settings} earlier The last lesson's settings, or the box's own.
 */
export function cardChoices(props, earlier) {
  const { game, draft, defaults, lists } = props;
  const before = { ...earlier, ...choicesOf(earlier) };
  const cards = String(draft.values.cards ?? before.cards);
  const usual = { lower_case: cards === "sounds", phonics: defaults.phonics[0].id };
  const sources = [cards === before.cards ? before : { card_list: earlier.card_list }, usual, defaults[game]];
  const isOwn = (draft.values.phonics ?? /** @type {Settings} */ (sources[0]).phonics) === "";
  const bound = bindSettings(settingsFor(cards, props, isOwn), draft, ...sources);
  const ticks = [
    ...bindSettings([setting("accents", "tick")], draft, earlier, defaults[game]),
    ...bindSettings([setting("lower_case", "tick")], draft, ...sources),
  ];
  const { share = "all", practise = "", own_sounds, ...chosen } = readSettings(bound);
  const typedSounds = own_sounds ?? (hasSounds(practise) ? practise : "");
  // Words for the cards and sounds to practise can only both be met by mixing the two.
  const blend = cards === "letters" && typedSounds && chosen.card_list ? "half" : share;
  const isSpecial = cards !== "letters" || Boolean(typedSounds);
  const kinds = !isSpecial || blend !== "all" ? Object.keys(splitMix(defaults[game].mix).usual) : [];
  const mix = bindSettings(
    kinds.map((kind) => count(`mix.${kind}`, mixLabel(kind))),
    draft,
    earlier,
    defaults[game],
  );

  /** @param {Applying} applying */
  function read(applying) {
    const typed = typedSounds ? { sounds: typedSounds } : practise && { letters: practise };
    const asked = { ...chosen, ...typed, ...readSettings(applying(ticks)) };
    if (!mix.length) return asked;
    const { usual, total } = splitMix(readSettings(applying(mix)).mix ?? {});
    const special = Math.ceil(total * (AMONG_THE_USUAL[/** @type {"half" | "some"} */ (blend)] ?? 0));
    return { ...asked, mix: { ...usual, [cards === "clues" ? "clue" : "sound"]: Math.min(special, MOST_OF_A_KIND) } };
  }

  const choose = (/** @type {string} */ kind) => draft.set("cards", kind);
  const preset = defaults.phonics.find((/** @type {Phonics} */ { id }) => id === chosen.phonics);
  const lacksClues = cards === "clues" && !lists.some((list) => list.clues);
  const fields = (/** @type {Applying} */ applying) => html`
    <${Choice} label=${form.what} name="cards" choices=${form.cards} value=${cards} onValue=${choose} />
    ${hasLostAList(earlier, lists) && html`<p class="warning">${form.listGone}</p>`}
    ${lacksClues && html`<p class="warning">${form.noClues} <a href="#words">${form.addList}</a></p>`}
    <${SettingFields} settings=${bound} wide />
    ${preset && html`<${Hint}>${form.asksFor(preset.sounds)}<//>`}
    ${cards === "sounds" && isOwn && html`<${Hint}>${form.aboutSounds}<//>`}
    ${cards === "letters" && typedSounds && html`<${Hint}>${form.takenAsSounds}<//>`}
    <${SettingFields} settings=${applying(ticks)} wide />`;
  return {
    fields,
    mix,
    read,
    dealt: { clues: cards === "clues", sounds: isSpecial && cards !== "clues", mix: mix.length > 0 },
    isAsBefore: cards === before.cards,
    isOnlyClues: cards === "clues" && !mix.length,
  };
}

/** @type {(earlier: Settings, lists: FormProps["lists"]) => boolean} */
function hasLostAList(earlier, lists) {
  const find = (/** @type {unknown} */ wanted) => lists.find(({ id }) => id === wanted);
  const isGone = Object.keys(form.lists).some((path) => earlier[path] && !find(earlier[path]));
  return isGone || Boolean(earlier.clue_list && !find(earlier.clue_list)?.clues);
}
