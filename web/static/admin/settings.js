// A form for a game's settings, made from a list of them.

import { classes, html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Field, SelectField, Tick } from "./controls.js";
import { useDraft } from "./drafts.js";
import { Folded } from "./layout.js";

const LONGEST_CLOCK = 120_000;

/**
 * @typedef {object} Setting
 * @property {string} path The name in the game's setup, with a dot for one level down, as in "clocks.race".
 * @property {string} label
 * @property {"number" | "text" | "tick" | import("./controls.js").Option[]} kind A list of options makes a choice.
 * @property {string} [placeholder]
 * @property {number} [most]
 * @property {boolean} [required]
 * @property {number} [unit] How many of the box's units a number stands for, as 1000 for seconds.
 * @property {string} [fills] What the box makes of it, if a refusal may name that instead.
 */

/**
 * A record of what the host has changed, as typed and by path.
 * @typedef {object} Draft
 * @property {Record<string, string | boolean>} values
 * @property {(path: string, value: string | boolean) => void} set
 * @property {() => void} clear
 */

/**
 * A setting with its value, for `SettingFields` to show and `readSettings` to send.
 * @typedef {Setting & { value: string | boolean, onValue: (value: any) => void }} Bound
 */

/** Returns the function that gives each form its draft, by a name of the form's own. */
export function useDrafts() {
  const [drafts, setDrafts] = useDraft("settings", /** @type {Record<string, Draft["values"]>} */ ({}));
  /** @type {(name: string) => Draft} */
  return (name) => ({
    values: drafts[name] ?? {},
    set: (path, value) => setDrafts((all) => ({ ...all, [name]: { ...all[name], [path]: value } })),
    clear: () => setDrafts((all) => ({ ...all, [name]: {} })),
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
    const stored = found.find((one) => one !== undefined && one !== null) ?? "";
    const usual = setting.unit ? stored / setting.unit || "" : stored;
    const key = setting.unit ? `${setting.path}/${setting.unit}` : setting.path;
    const wanted = draft.values[key] ?? (setting.kind === "tick" ? Boolean(usual) : String(usual));
    const value = Array.isArray(setting.kind) ? offered(setting.kind, String(wanted)) : wanted;
    return { ...setting, value, onValue: (typed) => draft.set(key, typed) };
  });
}

/** @typedef {{ when: Record<string, string[] | boolean>, settings: string[] }} Limit */
/** @typedef {<One extends Pick<Setting, "path" | "fills">>(settings: One[]) => One[]} Applying */

/**
 * Returns the function that leaves out whatever the box says has no effect in this game.
 * @param {Limit[]} limits The game's, from /api/defaults.
 * @param {Record<string, any>} game The settings that the limits depend on.
 * @returns {Applying}
 */
export function applyingTo(limits, game) {
  const isMet = (/** @type {Limit} */ { when }) =>
    Object.entries(when).every(([name, how]) => (Array.isArray(how) ? how.includes(game[name]) : how === !!game[name]));
  const idle = limits.filter(isMet).flatMap((limit) => limit.settings);
  return (settings) => settings.filter(({ path, fills }) => !idle.includes(fills ?? path));
}

/**
 * Returns the wanted option, or the first if that has gone, as a deleted list has.
 * @type {(options: import("./controls.js").Option[], wanted: string) => string}
 */
const offered = (options, wanted) => String((options.find(([one]) => String(one) === wanted) ?? options[0])[0]);

/**
 * Returns the settings as a game's setup has them. An empty number or choice, or a time of 0, is left out for the box
 * to settle.
 * @param {Bound[]} settings
 */
export function readSettings(settings) {
  /** @type {Record<string, any>} */
  const setup = {};
  for (const { path, kind, value, unit } of settings) {
    if (unit ? !Number(value) : value === "" && kind !== "text") continue;
    const [outer, inner] = path.split(".");
    const read = unit ? Number(value) * unit : typedValue(kind, value);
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
 * Draws a field for each setting. Those whose paths are in `first` are shown, and the rest are folded away. Without it,
 * all are shown. `children` go between the two, and `wide` makes room for long choices.
 * @param {{ settings: Bound[], first?: (string | false)[], wide?: boolean, children?: import("../lib/preact.js").Children }} props
 */
export function SettingFields({ settings, first, wide, children }) {
  const shown = settings.filter(({ path }) => !first || first.includes(path));
  const folded = settings.filter((setting) => !shown.includes(setting));
  return html`
    <div class=${classes("grid", wide && "wide")}>${shown.map(control)}</div>
    ${children}
    ${folded.length > 0 && html`<${Folded} summary=${say.newGame.more}><div class="grid">${folded.map(control)}</div><//>`}`;
}

/** @param {Bound} setting */
function control({ path, kind, placeholder, fills, unit, most, ...shared }) {
  if (kind === "tick") return html`<${Tick} key=${path} ...${shared} />`;
  const field = fills ? `${path} ${fills}` : path;
  if (Array.isArray(kind)) return html`<${SelectField} key=${path} field=${field} options=${kind} ...${shared} />`;
  const hints =
    kind === "number"
      ? { min: 0, max: unit ? LONGEST_CLOCK / unit : most }
      : { autocapitalize: "none", autocomplete: "off" };
  return html`<${Field} key=${path} field=${field} type=${kind} placeholder=${placeholder} ...${hints} ...${shared} />`;
}
