// The settings that both forms list.

import { form } from "./form-wording.js";
import { kindName } from "./wording.js";

/** @import { Setting } from "../../admin/settings.js" */

/** @type {(path: keyof typeof form.labels, kind: Setting["kind"], more?: Partial<Setting>) => Setting} */
export const setting = (path, kind, more) => ({ path, kind, label: form.labels[path], ...more });

/** @type {(path: string, label: string) => Setting} */
export const count = (path, label) => ({ path, label, kind: "number" });

/** @param {string} kind As the mix names it. */
export const mixLabel = (kind) => form.mix(kindName(kind.replaceAll("_", "-")));

/** @type {(path: keyof typeof form.lists, lists: Views.WordLists["lists"]) => Setting} */
export function listSetting(path, lists) {
  const { label, none } = form.lists[path];
  /** @type {import("../../admin/controls.js").Option[]} */
  const options = lists.map(({ id, name, size }) => [id, form.list(name, size)]);
  return { path, label, kind: [["", none], ...options], fills: path.replace("_list", "_words") };
}

/**
 * All but who plays, who judges and what the cards are, whether or not they apply to the chosen game.
 * @param {Views.WordLists["lists"]} lists
 * @param {boolean} everyone
 * @param {string} noLength What an empty length means.
 * @returns {Setting[]}
 */
export function rulesOf(lists, everyone, noLength) {
  const clocks = Object.entries(form.clocks).filter(([clock]) => !everyone || clock !== "race");
  const flippers = Object.entries(form.flippers).filter(([who]) => !everyone || who !== "players");
  return [
    ...(everyone ? [setting("clocks.race", "number", { unit: 1000 })] : []),
    setting("length", "number", { placeholder: noLength }),
    setting("penalty_limit", "number"),
    setting("minutes", "number"),
    setting("hints", "tick"),
    setting("family", "tick"),
    setting("calm", "tick"),
    listSetting("only_list", lists),
    listSetting("extra_list", lists),
    setting("flip", flippers),
    setting("other_forms", "tick"),
    setting("repeat_begins", "tick"),
    setting("objections", Object.entries(form.objections)),
    setting("result_in_wait", "tick"),
    setting("tie_cards", "number"),
    ...clocks.map(([clock, label]) => count(`clocks.${clock}`, form.clock(label))),
  ];
}
