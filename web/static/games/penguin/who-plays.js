// Who plays a new game, which differs between buttons, slates and phones.

import { Hint } from "../../admin/layout.js";
import { PlayerRows, seating } from "../../admin/players.js";
import { bindSettings, readSettings, SettingFields } from "../../admin/settings.js";
import { TEAM_COUNTS } from "../../admin/teams.js";
import { html } from "../../lib/preact.js";
import { form } from "./form-wording.js";
import { setting } from "./rule-settings.js";

/** @import { NewGameProps } from "../contract.js" */

/**
 * `fields` go on the form, and `seats` is their part of the game's setup.
 * @typedef {{ fields: import("../../lib/preact.js").Children, seats: Record<string, any> }} WhoPlays
 */

/**
 * The choice of who starts, which stays with that player when rows come and go.
 * @param {NewGameProps} props
 */
export function starterOf({ lineup: { entries }, draft }) {
  /** @type {import("../../admin/controls.js").Option[]} */
  const players = entries.map(({ key, name }) => [key, name]);
  const choice = bindSettings(players.length ? [setting("starter", players)] : [], draft);
  return { choice, seat: entries.findIndex(({ key }) => key === readSettings(choice).starter) };
}

/**
 * A row is a slate, which a player or a whole team may hold.
 * @type {(props: NewGameProps) => WhoPlays}
 */
export function onSlates({ lineup }) {
  const fields = html`<${PlayerRows} lineup=${lineup} pressesNothing />`;
  return { fields, seats: { players: seating(lineup).players } };
}

/**
 * Everyone who is in the room, since a crowd cannot be typed in row by row.
 * @type {(props: NewGameProps) => WhoPlays}
 */
export function onPhones({ lineup, draft }) {
  const here = lineup.phones.filter((phone) => phone.error_us !== null);
  const players = here.map((phone) => phone.name);
  /** @type {import("../../admin/controls.js").Option[]} */
  const counts = TEAM_COUNTS.filter((count) => count <= here.length).map((count) => [count, String(count)]);
  const choice = bindSettings([setting("team_count", [["", form.noTeams], ...counts])], draft);
  const { team_count: count = 0 } = readSettings(choice);
  const teams = Array.from({ length: count }, (_, side) => [...here.keys()].filter((seat) => seat % count === side));
  const fields = html`
    <${Hint}>${here.length ? form.inTheRoom(players) : form.emptyRoom}<//>
    <${SettingFields} settings=${choice} />`;
  return { fields, seats: { players, buttons: here.map((phone) => phone.button), teams } };
}
