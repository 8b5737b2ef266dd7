// What Penguin Panic adds to each seat: who is up, votes, streaks and penalties.

import { membersOf } from "../../lib/games.js";
import { html } from "../../lib/preact.js";
import { dotted, say } from "../../lib/wording.js";
import { Scoreboard } from "../../screen/seats.js";
import { words } from "./wording.js";

/** @param {{ game: Views.PenguinView }} props */
export function Seats({ game }) {
  return html`<${Scoreboard} game=${game} seatOf=${seatOf} />`;
}

/** @type {(game: Views.PenguinView, side: number) => import("../../screen/seats.js").SeatChanges} */
function seatOf(game, side) {
  const { score, up, tie_score } = game.sides[side];
  if (up === null) return { look: "away" };
  const player = game.players[up];
  const inTeams = game.variant === "teams";
  const hasTried = game.lesson && player.state === "missed";
  const badge = hasTried ? say.race.goodTry(null) : words.seats.up(player.name);
  const limit = game.penalty_limit;
  const members = inTeams && html`<${Members} game=${game} side=${side} />`;
  return {
    player,
    tag: tagOf(game, side),
    look: hasTried ? "watching" : player.state === "outvoted" ? "early" : player.state,
    badge: inTeams && player.state !== "away" ? badge : undefined,
    note: hasTried ? undefined : noteOf(player, tie_score, game),
    children: limit ? html`<${Penalties} taken=${score} limit=${limit} />` : members,
  };
}

/**
 * Returns the side's vote while there is one, and otherwise its streak.
 * @type {(game: Views.PenguinView, side: number) => string | undefined}
 */
function tagOf({ answer, sides }, side) {
  const { votes, streak } = words.seats;
  if (answer?.stage !== "voting") return sides[side].streak > 1 ? streak(sides[side].streak) : undefined;
  const [yes, no] = answer.stands === "right" ? [answer.backing, answer.objecting] : [answer.objecting, answer.backing];
  if (yes.includes(side)) return votes.backs;
  return no.includes(side) ? votes.objects : undefined;
}

/** @param {{ game: Views.PenguinView, side: number }} props */
function Members({ game, side }) {
  const members = membersOf(game, side);
  const mates = members.filter((player) => player.waits);
  const names = mates.sort((one, other) => (one.waits ?? 0) - (other.waits ?? 0)).map(({ name }) => name);
  // A class is not told who is absent.
  const gone = game.lesson ? [] : members.filter((player) => player.state === "away");
  const away = gone.map(({ name }) => name);
  // Those who are passed over come first, since a long line is cut short.
  const line = dotted(away.length > 0 && words.seats.away(away), names.length > 0 && words.seats.after(names));
  return html`<p class="members">${line}</p>`;
}

/** @type {(player: Views.PenguinPlayer, tieScore: number | null, game: Views.PenguinView) => string} */
function noteOf({ state, role, handicap_ms }, tieScore, game) {
  const { seats } = words;
  /** @type {typeof say.race.states} */
  const states = { ...say.race.states, outvoted: seats.outvoted, ...(game.penalty_limit && { away: seats.leaving }) };
  const status = states[state] ?? (role && game.phase !== "result" && seats.roles[role]); // a role is for the next card
  return dotted(
    status,
    tieScore !== null && seats.tieScore(tieScore),
    handicap_ms ? say.race.handicap(handicap_ms) : "",
  );
}

/** @param {{ taken: number, limit: number }} props */
function Penalties({ taken, limit }) {
  const boxes = Array.from({ length: limit }, (_, n) => html`<i class=${n < taken ? "taken" : ""} />`);
  return html`<div class="penalties">${boxes}</div>`;
}
