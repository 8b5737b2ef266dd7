// The settings that every game with cards has.

import { form } from "./form-wording.js";
import { kindName } from "./wording.js";

/** @import { Setting } from "../admin/settings.js" */

/** @type {(path: keyof typeof form.labels, kind: Setting["kind"], more?: Partial<Setting>) => Setting} */
export const setting = (path, kind, more) => ({ path, kind, label: form.labels[path], ...more });

/** @type {(path: string, label: string) => Setting} */
export const count = (path, label) => ({ path, label, kind: "number" });

/** @param {string} kind As the mix names it. */
export const mixLabel = (kind) => form.mix(kindName(kind.replaceAll("_", "-")));

/** @type {(path: keyof typeof form.lists, lists: Views.WordLists["lists"]) => Setting} */
export function listSetting(path, lists) {
  const { label, none } = form.lists[path];
  /** @type {import("../admin/controls.js").Option[]} */
  const options = lists.map(({ id, name, size }) => [id, form.list(name, size)]);
  return { path, label, kind: [["", none], ...options], fills: path.replace("_list", "_words") };
}

/**
 * Returns the settings for how long a game lasts and which answers count.
 * @param {Views.WordLists["lists"]} lists
 * @param {string} noLength What an empty length means.
 * @param {Record<string, string>} [flippers] Who else may turn the card in this game.
 */
export const cardRules = (lists, noLength, flippers) => [
  setting("length", "number", { placeholder: noLength }),
  setting("minutes", "number"),
  setting("hints", "tick"),
  setting("family", "tick"),
  setting("calm", "tick"),
  listSetting("only_list", lists),
  listSetting("extra_list", lists),
  setting("flip", Object.entries({ ...form.flippers, ...flippers })),
  setting("other_forms", "tick"),
  setting("repeat_begins", "tick"),
];

/**
 * Returns a setting for each of a game's own clocks, and then for those that every game with cards has.
 * @param {Record<string, string>} [own] Labels, by the clocks' names.
 */
export const clockSettings = (own) =>
  Object.entries({ ...own, ...form.clocks }).map(([clock, label]) => count(`clocks.${clock}`, form.clock(label)));
