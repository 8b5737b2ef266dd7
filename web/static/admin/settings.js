// A form for a game's settings, made from a list of them.

import { html, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Field, SelectField, Tick } from "./controls.js";
import { Folded } from "./layout.js";

/**
 * @typedef {object} Setting
 * @property {string} path Its name in the game's setup, with a dot for one level down, as in "clocks.race".
 * @property {string} label
 * @property {"number" | "text" | "tick" | import("./controls.js").Option[]} kind A list of options makes a choice.
 * @property {string} [placeholder]
 */

/**
 * What the host has changed, as typed and by path.
 * @typedef {{ values: Record<string, string | boolean>, set: (path: string, value: string | boolean) => void }} Draft
 */

/**
 * Settings with their values, for `SettingFields` to show and `readSettings` to send.
 * @typedef {Setting & { value: string | boolean, onValue: (value: any) => void }} Bound
 */

/** Returns the function that gives each game its draft. */
export function useDrafts() {
  const [all, setAll] = useState(/** @type {Record<string, Draft["values"]>} */ ({}));
  /** @type {(game: string) => Draft} */
  return (game) => ({
    values: all[game] ?? {},
    set: (path, value) => setAll((before) => ({ ...before, [game]: { ...before[game], [path]: value } })),
  });
}

/**
 * Gives each setting the value in the draft, or else the one in the first of `sources` that has it.
 * @param {Setting[]} settings
 * @param {Draft} draft
 * @param {Record<string, any>[]} sources
 * @returns {Bound[]}
 */
export function bindSettings(settings, draft, ...sources) {
  return settings.map((setting) => {
    const [outer, inner] = setting.path.split(".");
    const found = sources.map((source) => (inner ? source[outer]?.[inner] : source[outer]));
    const usual = found.find((one) => one !== undefined && one !== null) ?? "";
    const value = draft.values[setting.path] ?? (setting.kind === "tick" ? Boolean(usual) : String(usual));
    return { ...setting, value, onValue: (typed) => draft.set(setting.path, typed) };
  });
}

/**
 * The settings as a game's setup has them. An empty number or choice is left out, for the box to settle.
 * @param {Bound[]} settings
 */
export function readSettings(settings) {
  /** @type {Record<string, any>} */
  const setup = {};
  for (const { path, kind, value } of settings) {
    if (value === "" && kind !== "text") continue;
    const [outer, inner] = path.split(".");
    const read = typedValue(kind, value);
    setup[outer] = inner ? { ...setup[outer], [inner]: read } : read;
  }
  return setup;
}

/** @type {(kind: Setting["kind"], value: string | boolean) => unknown} */
function typedValue(kind, value) {
  if (Array.isArray(kind)) return kind.find(([option]) => String(option) === value)?.[0];
  return kind === "number" ? Number(value) : value;
}

/**
 * Those whose paths are in `first` are shown, and the rest are folded away. Without it, all are shown.
 * @param {{ settings: Bound[], first?: string[] }} props
 */
export function SettingFields({ settings, first }) {
  const shown = settings.filter(({ path }) => !first || first.includes(path));
  const folded = settings.filter((setting) => !shown.includes(setting));
  return html`
    <div class="grid">${shown.map(control)}</div>
    ${folded.length > 0 && html`<${Folded} summary=${say.newGame.more}><div class="grid">${folded.map(control)}</div><//>`}`;
}

/** @param {Bound} setting */
function control({ path, kind, placeholder, ...shared }) {
  if (kind === "tick") return html`<${Tick} key=${path} ...${shared} />`;
  if (Array.isArray(kind)) return html`<${SelectField} key=${path} options=${kind} ...${shared} />`;
  return html`<${Field} key=${path} type=${kind} min="0" placeholder=${placeholder} ...${shared} />`;
}
