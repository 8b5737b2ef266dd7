// The two lines under the card: what to do, or what has just happened.

import { html } from "../../lib/preact.js";
import { dotted, listed, quoted, reasonText } from "../../lib/wording.js";
import { instructionFor, words } from "./wording.js";

/** @typedef {{ big?: string, small?: string, stressed?: boolean }} Lines */

/** @param {Lines} props */
export function Caption({ big, small, stressed }) {
  return html`
    <div class="caption" aria-live="polite">
      ${big && html`<h2 style=${{ "--letters": big.length }}>${big}</h2>`}
      ${small && html`<p class=${stressed ? "new" : ""}>${small}</p>`}
    </div>`;
}

/**
 * The last race, if it is the one that the claimant won.
 * @param {Views.PenguinView} game
 */
export const claimedRace = ({ race, claimant }) => (race?.first[0] === claimant ? race : null);

/** @type {(game: Views.PenguinView) => Lines} */
export function captionOf(game) {
  const { phase, card, claimant, answer, news } = game;
  if (phase === "race" && card && claimant === null) return raceLines(game, card.kind);
  if (answer && claimant !== null) return { big: withLead(game, game.players[claimant].name), small: prompt(answer) };
  if (!news) return {};
  return phase === "result" ? resultLines(game, news) : comebackLines(game, news);
}

/** @type {(game: Views.PenguinView, kind: string) => Lines} */
function raceLines(game, kind) {
  const instruction = instructionFor(kind, game);
  if (!game.demand) return { small: instruction, stressed: game.new_kind };
  return { big: words.demand(game.demand), small: game.new_kind ? instruction : "" };
}

/** @type {(game: Views.PenguinView, text: string) => string} */
function withLead(game, text) {
  const margin = claimedRace(game)?.margin_us ?? null;
  return margin === null ? text : words.captions.withLead(text, margin);
}

/** @param {Views.AnswerView} answer */
function prompt(answer) {
  const { captions } = words;
  const vote = answer.stands && captions.vote(answer.stands, answer.objections, answer.needed);
  if (!answer.verdict) return dotted(answer.listening ? captions.listening : captions.sayIt, vote);
  return dotted(captions.verdict(captions.verdicts[answer.verdict], reasonText(answer.reason)), vote);
}

/** @type {(game: Views.PenguinView, news: Views.News) => string} */
const namesIn = (game, news) => listed(news.seats.map((seat) => game.players[seat].name));

/** @param {Views.News} news */
const whatWasSaid = (news) => dotted(news.words.length > 0 && quoted(news.words.join(" ")), reasonText(news.reason));

/** @type {(game: Views.PenguinView, news: Views.News) => Lines} */
function resultLines(game, news) {
  const { captions } = words;
  const penalty = penaltyOf(game, news);
  const reaction = claimedRace(game)?.reaction_us ?? null;
  const demand = game.demand && words.demand(game.demand);
  const small = dotted(penalty, whatWasSaid(news), demand, reaction !== null && captions.reaction(reaction));
  const winner = namesIn(game, news);
  if (!winner) return { big: captions.unwon[news.what] ?? captions.nobody, small };
  return { big: withLead(game, penalty ? captions.wonDuel(winner) : captions.scored(winner, news.points)), small };
}

/** @type {(game: Views.PenguinView, news: Views.News) => string | null} */
function penaltyOf(game, { charged, points }) {
  if (!game.penalty_limit || !points || charged === null) return null;
  return words.captions.charged(game.sides[charged].name, points);
}

/**
 * Why the same card is played again.
 * @type {(game: Views.PenguinView, news: Views.News) => Lines}
 */
function comebackLines(game, news) {
  const { captions } = words;
  switch (news.what) {
    case "miss":
      return { big: captions.missed(namesIn(game, news)), small: dotted(whatWasSaid(news), captions.comesBack) };
    case "heat":
      return { big: captions.deadHeat, small: captions.slapAgain(namesIn(game, news)) };
    case "rerun":
      return { big: captions.rerun, small: captions.whyRerun };
    case "undo":
      return { big: captions.undone };
    default:
      return {};
  }
}
