import { withoutRemoved } from "../../lib/games.js";
import { html } from "../../lib/preact.js";
import { dotted } from "../../lib/wording.js";
import { identityOf, Seat, SeatRow } from "../../screen/seats.js";
import { words } from "./wording.js";

/** @param {{ game: Views.PenguinView }} props */
export function Seats({ game }) {
  return html`<${SeatRow}>${game.sides.map((_, side) => seatOf(game, side))}<//>`;
}

/**
 * @param {Views.PenguinView} game
 * @param {number} side
 */
function seatOf(game, side) {
  const { name, score, up, tie_score } = game.sides[side];
  if (up === null) return html`<${Seat} name=${name} ...${identityOf(game, side)} score=${score} look="away" />`;
  const player = game.players[up];
  const claims = game.claimant !== null && game.players[game.claimant].side === side;
  const hasTried = game.lesson && player.state === "missed";
  const badge = hasTried ? words.captions.goodTry(null) : words.seats.up(player.name);
  const limit = game.penalty_limit;
  const members = game.variant === "teams" && html`<${Members} game=${game} side=${side} />`;
  const below = limit ? html`<${Penalties} taken=${score} limit=${limit} />` : members;
  return html`
    <${Seat}
      name=${name}
      ...${identityOf(game, side, up)}
      tag=${tagOf(game, side)}
      score=${score}
      look=${claims ? "claims" : hasTried ? "watching" : lookOf(player)}
      badge=${game.variant === "teams" && player.state !== "away" ? badge : undefined}
      note=${!hasTried && noteOf(player, tie_score, game)}
      children=${below}
    />`;
}

/**
 * The side's vote while there is one, and otherwise its streak.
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
  const members = withoutRemoved(game.players).filter((player) => player.side === side);
  const mates = members.filter((player) => player.waits);
  const names = mates.sort((one, other) => (one.waits ?? 0) - (other.waits ?? 0)).map(({ name }) => name);
  // A class is not told who is absent.
  const gone = game.lesson ? [] : members.filter((player) => player.state === "away");
  const away = gone.map(({ name }) => name);
  // Those who are passed over come first, since a long line is cut short.
  const line = dotted(away.length > 0 && words.seats.away(away), names.length > 0 && words.seats.after(names));
  return html`<p class="members">${line}</p>`;
}

/** @param {Views.PenguinPlayer} player */
const lookOf = ({ state }) => (state === "outvoted" ? "early" : state);

/** @type {(player: Views.PenguinPlayer, tieScore: number | null, game: Views.PenguinView) => string} */
function noteOf({ state, role, handicap_ms }, tieScore, game) {
  const { seats } = words;
  const states = game.penalty_limit ? { ...seats.states, away: seats.leaving } : seats.states;
  const status = states[state] ?? (role && game.phase !== "result" && seats.roles[role]); // a role is for the next card
  return dotted(status, tieScore !== null && seats.tieScore(tieScore), handicap_ms ? seats.handicap(handicap_ms) : "");
}

/** @param {{ taken: number, limit: number }} props */
function Penalties({ taken, limit }) {
  const boxes = Array.from({ length: limit }, (_, n) => html`<i class=${n < taken ? "taken" : ""} />`);
  return html`<div class="penalties">${boxes}</div>`;
}
