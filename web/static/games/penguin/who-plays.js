// Who plays a new game, which differs between buttons, slates and phones.

import { Hint } from "../../admin/layout.js";
import { handicapsOf, PlayerRows, seating, teamsOf } from "../../admin/players.js";
import { bindSettings, readSettings, SettingFields } from "../../admin/settings.js";
import { TEAM_COUNTS } from "../../admin/teams.js";
import { html } from "../../lib/preact.js";
import { form } from "./form-wording.js";
import { setting } from "./rule-settings.js";

/** @import { NewGameProps } from "../contract.js" */

/**
 * `fields` go on the form, `more` among its further settings, and `seats` is their part of the game's setup.
 * @typedef {object} WhoPlays
 * @property {import("../../lib/preact.js").Children} fields
 * @property {import("../../admin/settings.js").Bound[]} more
 * @property {Record<string, any>} seats
 */

/** @type {(props: NewGameProps, inTeams: boolean) => WhoPlays} */
export function onButtons({ settings, lineup, draft }, inTeams) {
  const usual = /** @type {{ handicap_ms?: number[] }} */ (settings.game).handicap_ms ?? [];
  const more = bindSettings([setting("starter", "number", { most: lineup.entries.length })], draft, { starter: 1 });
  const seats = {
    ...seating(lineup),
    teams: inTeams ? teamsOf(lineup) : [],
    starter: (readSettings(more).starter || 1) - 1,
    handicap_ms: handicapsOf(lineup, usual),
  };
  return { fields: html`<${PlayerRows} lineup=${lineup} teams=${inTeams} handicaps=${usual} />`, more, seats };
}

/**
 * A row is a slate, which a player or a whole team may hold.
 * @type {(props: NewGameProps) => WhoPlays}
 */
export function onSlates({ lineup }) {
  const fields = html`<${PlayerRows} lineup=${lineup} pressesNothing />`;
  return { fields, more: [], seats: { players: seating(lineup).players } };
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
  return { fields, more: [], seats: { players, buttons: here.map((phone) => phone.button), teams } };
}
