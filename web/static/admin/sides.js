// Who plays a new game on buttons, alone or in teams.

import { isUsb } from "../lib/lobby.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { handicapsOf, inputsOf, PlayerRows, seating } from "./players.js";
import { bindSettings, SettingFields } from "./settings.js";

/** @import { NewGameProps } from "../games/contract.js" */
/** @import { Delays, Entry, Lineup } from "./players.js" */

/**
 * Returns the part of a form that says who plays on buttons: its `fields`, and the `seats` that they put in the game's
 * setup.
 * @param {NewGameProps} props
 * @param {boolean} inTeams
 */
export function sidesOnButtons({ settings, lineup: rows, draft }, inTeams) {
  const usual = /** @type {{ handicap_ms?: Delays }} */ (settings.game).handicap_ms ?? {};
  const [shared] = bindSettings([{ path: "shared_buttons", label: say.newGame.shared, kind: "tick" }], draft);
  const lineup = inTeams && shared.value ? oneButtonEach(rows) : rows;
  const numbers = lineup.entries.map((entry) => Number(entry.team));
  const teams = [...new Set(numbers)].sort((one, other) => one - other);
  const names = bindSettings(teams.map(teamName), draft);
  const seats = {
    ...seating(lineup),
    handicap_ms: handicapsOf(lineup, usual),
    ...(inTeams && {
      teams: teams.map((team) => [...numbers.keys()].filter((seat) => numbers[seat] === team)),
      team_names: names.map(({ value, placeholder }) => String(value).trim() || placeholder),
    }),
  };
  const fields = html`
    <${PlayerRows} lineup=${lineup} teams=${inTeams} handicaps=${usual} />
    ${inTeams && html`<${SettingFields} settings=${[...names, shared]} />`}`;

  /** Returns the box's delays, with those of these rows. */
  function delays() {
    const chosen = Object.fromEntries(seats.buttons.map((button, seat) => [button, seats.handicap_ms[seat]]));
    return Object.fromEntries(
      Object.entries({ ...usual, ...chosen }).filter(([button, ms]) => ms && button !== "null"),
    );
  }

  /** Gives each button and phone the name that was typed for it, unless several rows share it. */
  async function keepNames() {
    for (const [seat, button] of seats.buttons.entries()) {
      const { name, isNamed } = lineup.entries[seat];
      if (!isNamed || button === null || seats.buttons.filter((other) => other === button).length > 1) continue;
      const isButton = button < settings.names.length || isUsb(button);
      await api(isButton ? `PUT /api/settings/names/${button}` : `PUT /api/phones/${button}`, { name });
    }
  }

  return { fields, seats, delays, keepNames };
}

/**
 * Returns the setting for a team's name. It goes with the team's number, and so stays when another team is emptied.
 * @type {(number: number, side: number) => import("./settings.js").Setting}
 */
const teamName = (number, side) => ({
  path: `team_names.${number}`,
  fills: `team_names[${side}]`,
  label: say.newGame.teamName(number),
  kind: "text",
  placeholder: say.newGame.team(number),
});

/**
 * Returns a lineup in which every row of a team shows, and changes, the button and the delay of the team's first.
 * @param {Lineup} lineup
 * @returns {Lineup}
 */
function oneButtonEach(lineup) {
  const { entries } = lineup;
  const inputs = inputsOf(lineup);
  const firsts = entries.map(({ team }) => entries.findIndex((other) => Number(other.team) === Number(team)));
  /** @type {(key: number, changes: Partial<Entry>) => void} */
  function change(key, changes) {
    const first = entries[firsts[entries.findIndex((entry) => entry.key === key)]];
    lineup.change("input" in changes || "handicap" in changes ? first.key : key, changes);
  }
  return {
    ...lineup,
    entries: firsts.map((first, seat) => ({
      ...entries[seat],
      input: inputs[first],
      handicap: entries[first].handicap,
    })),
    change,
  };
}
