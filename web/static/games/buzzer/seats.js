import { html } from "../../lib/preact.js";
import { dotted, say } from "../../lib/wording.js";
import { identityOf, Seat, SeatRow } from "../../screen/seats.js";
import { isScored, isSlapOff, membersOf } from "./sides.js";
import { words } from "./wording.js";

/** As many as the foot of the screen can hold, shared out among the teams. */
const MOST_MEMBERS_LISTED = 50;

/** @param {{ game: Views.BuzzerView }} props */
export function Seats({ game }) {
  const digits = Math.max(...game.sides.map(({ score }) => String(score).length));
  return html`
    <div class="buzzer-seats" style=${{ "--digits": digits, "--sides": game.sides.length }}>
      <${SeatRow}>${game.sides.map((_, side) => html`<${SideSeat} game=${game} side=${side} />`)}<//>
    </div>`;
}

/** @param {{ game: Views.BuzzerView, side: number }} props */
function SideSeat({ game, side }) {
  const { name, score } = game.sides[side];
  const members = membersOf(game, side);
  if (!members.length) return html`<${Seat} name=${name} side=${side} score=${score} look="away" />`;
  // Only a false start sets one member apart from their team.
  const player = members.find(({ state }) => state === "early") ?? members[0];
  const claims = game.claimant !== null && game.players[game.claimant].side === side;
  const handicap = !game.teams && player.handicap_ms > 0 && words.seats.handicap(player.handicap_ms);
  const most = Math.floor(MOST_MEMBERS_LISTED / game.sides.length);
  return html`
    <${Seat}
      name=${name}
      ...${identityOf(game, side)}
      score=${isScored(game) ? score : undefined}
      look=${claims ? "claims" : player.state}
      note=${dotted(statusOf(game, player), handicap)}
      children=${game.teams && html`<${Members} members=${members} most=${most} />`}
    />`;
}

/** @type {(game: Views.BuzzerView, player: Views.BuzzerPlayer) => string | undefined} */
function statusOf(game, { name, side, state }) {
  if (state === "playing" && isSlapOff(game)) return words.seats.slapOff;
  if (state === "early" && game.teams && !game.sides[side].shared) return words.seats.early(name);
  return words.seats.states[state];
}

/** @param {{ members: Views.BuzzerPlayer[], most: number }} props */
function Members({ members, most }) {
  const names = members
    .slice(0, most)
    .map(({ name, handicap_ms }) => (handicap_ms ? words.seats.handicapped(name, handicap_ms) : name));
  if (members.length > most) names.push(say.lobby.more(members.length - most));
  return html`<ul class="buzzer-members">${names.map((name) => html`<li>${name}</li>`)}</ul>`;
}
