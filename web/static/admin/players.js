// Who will play a new game: their names, what they press, their teams and their handicaps.

import { buttonLabel, FIRST_PHONE, playersIn } from "../lib/lobby.js";
import { html, useLayoutEffect, useRef } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Button, Field, SelectField } from "./controls.js";
import { useDraft } from "./drafts.js";
import { Hint } from "./layout.js";
import { toast } from "./toast.js";

/** @import { Option } from "./controls.js" */
/** @typedef {import("./admin.js").TabProps["state"]} State */

/**
 * A row of the form, as typed. `handicap` is missing until the host changes it.
 * @typedef {object} Entry
 * @property {number} key A number that stays the same when other rows come and go.
 * @property {string} name
 * @property {string} input
 * @property {string} team
 * @property {string} [handicap]
 * @property {boolean} [isNew]
 * @property {boolean} [isTyped] The host has changed something in it.
 * @property {boolean} [isNamed] The host has typed its name.
 */

/**
 * @typedef {object} Lineup
 * @property {Entry[]} entries
 * @property {Option[]} inputs The USB buttons, the wired ones, and then the phones.
 * @property {Views.HostView["phones"]} phones
 * @property {(key: number, changes: Partial<Entry>) => void} change
 * @property {(key: number) => void} remove
 * @property {() => void} add
 * @property {() => void} takeSeated
 */

let entriesAdded = 0;

/** @type {(seat: { name: string, button: number }, place: number) => Entry} */
const entryFor = ({ name, button }, place) => ({
  key: place,
  name,
  input: String(button),
  team: `${(place % 2) + 1}`,
});

/**
 * Returns those in the lobby, or else the game's players on buttons and the phones that are here. Pupils stay in their
 * lesson.
 * @param {State} state
 * @param {Views.HostView} host
 * @returns {{ name: string, button: number }[]}
 */
function whoIsHere({ lobby, game }, { phones, class_id }) {
  if (lobby) return playersIn(lobby);
  const players = game && !class_id ? game.players : [];
  const onButtons = players.flatMap(({ name, button }) =>
    button !== null && button < FIRST_PHONE ? { name, button } : [],
  );
  return [...onButtons, ...phones.filter((phone) => phone.error_us !== null)];
}

/**
 * @param {string[]} names The names of the wired buttons.
 * @param {State} state
 * @param {Views.HostView} host
 * @returns {Lineup}
 */
export function useLineup(names, state, host) {
  const { phones, usb } = host;
  // A USB button is known to exist, where a wired one may be only a pin.
  const pluggedIn = usb
    .flatMap((device) => (device.is_read ? device.buttons : []))
    .sort((one, other) => one.button - other.button);
  const buttons = [...pluggedIn, ...names.map((name, button) => ({ name, button }))];
  const seated = whoIsHere(state, host);
  const [entries, setEntries] = useDraft("players", () =>
    (state.lobby && seated.length > 1 ? seated : buttons.slice(0, 2)).map(entryFor),
  );
  const free = buttons.find(({ button }) => !entries.some((entry) => entry.input === String(button)));

  /**
   * Returns a row with its changes. A name that nobody has typed follows the row's button or phone, unless
   * another row has that name.
   * @type {(entry: Entry, changes: Partial<Entry>) => Entry}
   */
  function changed(entry, changes) {
    const owner = [...seated, ...buttons, ...phones].find(({ button }) => String(button) === changes.input);
    const follows = owner && !entry.isNamed && !entries.some(({ name }) => name === owner.name);
    return { ...entry, ...(follows && { name: owner.name }), ...changes };
  }

  return {
    entries,
    phones,
    inputs: [
      ...buttons.map(({ button }) => /** @type {Option} */ ([button, buttonLabel(button)])),
      ...phones.map(({ button, name }) => /** @type {Option} */ ([button, say.newGame.phone(name)])),
    ],
    change: (key, changes) => setEntries((all) => all.map((one) => (one.key === key ? changed(one, changes) : one))),
    remove: (key) => setEntries((all) => all.filter((one) => one.key !== key)),
    add: () =>
      setEntries((all) => [
        ...all,
        { ...entryFor(free ?? { name: "", button: 0 }, all.length), key: -++entriesAdded, isNew: true },
      ]),
    takeSeated: () => (seated.length ? setEntries(seated.map(entryFor)) : toast(say.newGame.nobodySeated)),
  };
}

/**
 * Returns the lineup with more to choose under "Plays with", such as a computer. Their values must not be numbers.
 * @type {(lineup: Lineup, more: Option[]) => Lineup}
 */
export const withInputs = (lineup, more) => ({ ...lineup, inputs: [...lineup.inputs, ...more] });

/**
 * Returns what each seat plays with. It is empty where a button or phone has gone, so that the host chooses again.
 * Another game's own choice, such as a computer, gives way to a button that nobody has.
 * @param {Lineup} lineup
 */
export function inputsOf({ entries, inputs }) {
  const offered = inputs.map(([value]) => String(value));
  const free = offered.filter((value) => Number(value) < FIRST_PHONE && !entries.some(({ input }) => input === value));
  return entries.map(({ input }) => {
    if (offered.includes(input)) return input;
    return Number.isNaN(Number(input)) ? (free.shift() ?? "") : "";
  });
}

/**
 * Returns the `players` and `buttons` of a game's setup.
 * @param {Lineup} lineup
 */
export function seating(lineup) {
  const buttons = inputsOf(lineup).map((input) => (/^\d+$/.test(input) ? Number(input) : null));
  return { players: lineup.entries.map((entry) => entry.name), buttons };
}

/** @typedef {Record<number, number>} Delays Handicaps in milliseconds, by button. */

/** @type {(entry: Entry, usual: Delays) => string} */
const handicapOf = (entry, usual) => entry.handicap ?? String(usual[Number(entry.input)] ?? 0);

/**
 * Returns each seat's handicap in milliseconds.
 * @param {Lineup} lineup
 * @param {Delays} usual
 */
export const handicapsOf = (lineup, usual) => lineup.entries.map((entry) => Number(handicapOf(entry, usual)));

/**
 * @typedef {object} RowsProps
 * @property {Lineup} lineup
 * @property {boolean} [teams] Whether to ask for each player's team.
 * @property {boolean} [pressesNothing] They need no buttons.
 * @property {Delays} [handicaps] Asks for handicaps too, starting from these.
 */

/** @param {RowsProps} props */
export function PlayerRows(props) {
  const { lineup, handicaps } = props;
  const inputs = inputsOf(lineup);
  const rows = lineup.entries.map(
    (entry, seat) => html`<${PlayerRow} key=${entry.key} ...${props} seat=${seat} input=${inputs[seat]} />`,
  );
  return html`
    <div class="players">${rows}</div>
    ${handicaps && html`<${Hint}>${say.newGame.aboutHandicap}<//>`}
    <div class="row">
      <${Button} repeats onClick=${lineup.add}>${say.newGame.add}<//>
      <${Button} look="" ask=${lineup.entries.some((one) => one.isTyped) && say.newGame.confirmSeated} onClick=${lineup.takeSeated}>${say.newGame.useSeated}<//>
    </div>`;
}

/** @param {RowsProps & { seat: number, input: string }} props */
function PlayerRow({ lineup, teams, pressesNothing, handicaps, seat, input }) {
  const entry = lineup.entries[seat];
  const row = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (!entry.isNew) return;
    const name = row.current?.querySelector("input");
    name?.focus();
    name?.select();
    lineup.change(entry.key, { isNew: false });
  }, []);

  /** @type {(field: keyof Entry, value: string) => object} */
  const bound = (field, value) => ({
    value,
    onValue: (/** @type {string} */ typed) =>
      lineup.change(entry.key, { [field]: typed, isTyped: true, ...(field === "name" && { isNamed: true }) }),
  });
  const team = teams && bound("team", entry.team);
  const handicap = handicaps && bound("handicap", handicapOf(entry, handicaps));
  const options = input ? lineup.inputs : [["", say.newGame.gone], ...lineup.inputs];
  const playsWith = html`
    <${SelectField} label=${say.newGame.playsWith} field="buttons[${seat}]" options=${options} required ...${bound("input", input)} />`;
  return html`
    <div class="player" ref=${row}>
      <${Field}
        label=${say.newGame.player(seat + 1)}
        field="players[${seat}]"
        required
        maxlength="80"
        ...${bound("name", entry.name)}
      />
      ${!pressesNothing && playsWith}
      ${team && html`<${Field} label=${say.admin.team} type="number" required min="1" max="10" ...${team} />`}
      ${handicap && html`<${Field} label=${say.newGame.handicap} type="number" min="0" max="5000" ...${handicap} />`}
      <${Button} label=${say.newGame.remove(seat + 1)} onClick=${() => lineup.remove(entry.key)}>✕<//>
    </div>`;
}
