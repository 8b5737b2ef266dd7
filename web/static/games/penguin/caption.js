// Chooses the two lines under the card: what to do, or what has just happened.

import { dotted, listed, quoted, reasonText, say } from "../../lib/wording.js";
import { cards, demandText, instructionFor, isolated, reasonOn } from "../../questions/wording.js";
import { words } from "./wording.js";

/** @import { Lines } from "../../questions/screen.js" */

const PHOTO_FINISH_US = 30_000;

/**
 * Returns the last race, if it is the one that the claimant won.
 * @param {Views.PenguinView} game
 */
export const claimedRace = ({ race, claimant }) => (race?.first[0] === claimant ? race : null);

/** @param {Views.PenguinView} game */
export const wasClose = (game) => (claimedRace(game)?.margin_us ?? Infinity) < PHOTO_FINISH_US;

/** @type {(game: Views.PenguinView) => Lines} */
export function captionOf(game) {
  const { phase, card, claimant, answer, news } = game;
  if (game.practice) return practiceLines(game);
  if (answer && claimant !== null && game.demand) return questionLines(game, answer);
  if (phase === "race" && card && claimant === null) return raceLines(game, card.kind);
  if (answer && claimant !== null) {
    // A photo finish has the name and the lead on the card already.
    if (wasClose(game) && answer.stage === "early" && !answer.verdict) return { big: prompt(answer) };
    return { big: withLead(game, game.players[claimant].name), small: prompt(answer) };
  }
  if (!news) return {};
  return phase === "result" || news.what === "right" ? resultLines(game, news) : comebackLines(game, news);
}

/** @type {(game: Views.PenguinView) => Lines} */
function practiceLines({ phase, claimant, players, circle, demand, judge }) {
  const { practice } = words.captions;
  const letter = demand?.starts?.toUpperCase() ?? "";
  const why = practice.why(cards.colours[circle ?? "blue"], letter);
  const isAlone = players.filter((player) => !player.computer).length === 1;
  if (phase === "result")
    return { big: practice.done, small: isAlone ? practice.ownUp : practice.object, stressed: true };
  if (claimant !== null) return { big: practice.say(players[claimant].name, letter), small: practice.covered };
  if (phase === "ready") return { big: why, small: practice.look };
  return { big: why, small: judge === "typed" ? practice.type(letter) : practice.slap(letter), stressed: true };
}

/**
 * Returns what the table is asked once the card is back.
 * @param {Views.PenguinView} game
 * @param {Views.AnswerView} answer
 */
export function questionOf({ players, claimant, demand, card, lower_case, judge, news }, answer) {
  if (claimant === null || !demand) return "";
  const [{ name }, wanted] = [players[claimant], demandText(demand, lower_case)];
  const { isIt, didSay, wasIt, seemsRight, boxHeard } = words.captions;
  if (card?.kind === "clue") {
    if (!card.answer) return seemsRight(name);
    // An attempt at a clue is kept back until the card has ended.
    return judge === "voice" && news?.words.length ? boxHeard(news.words.join(" "), seemsRight(name)) : wasIt(name);
  }
  if (!answer.words.length) return didSay(name, wanted);
  const said = answer.words.join(" ");
  // What may be a mishearing is not put in the player's mouth.
  return judge === "voice" && answer.verdict === "ask"
    ? boxHeard(said, didSay(name, wanted))
    : isIt(name, said, wanted);
}

/** @type {(game: Views.PenguinView, answer: Views.AnswerView) => Lines} */
function questionLines(game, answer) {
  const { captions } = words;
  const big = questionOf(game, answer);
  if (answer.needs_backing && answer.stage === "voting") {
    const small = answer.alone
      ? captions.backYourself
      : captions.backIt(answer.backing.length, answer.objecting.length);
    return { big, small, stressed: true };
  }
  if (game.phase === "result") {
    const { stage, objections, needed } = answer;
    if (stage === "early") return { big };
    if (game.objections === "half") return { big, small: captions.vote("right", objections, needed) };
  }
  if (game.objections === "half" || answer.stage === "early" || !answer.stands) return { big, small: prompt(answer) };
  if (answer.stage === "open" && answer.reason === "unknown") return { big, small: captions.unknown, stressed: true };
  if (answer.stage === "open") {
    // After a doubt such as "that is a name", "if not" would read the wrong way round.
    const hold = answer.verdict === "ask" ? captions.countsUnless : captions.ifNot[answer.stands];
    return { big, small: dotted(verdictOf(answer), hold), stressed: true };
  }
  const ballot = answer.stands === "right" ? captions.ballot : captions.overruleBallot;
  return { big, small: ballot(answer.backing.length, answer.objecting.length), stressed: true };
}

/** @param {Views.AnswerView} answer */
const verdictOf = ({ verdict, reason }) =>
  verdict && words.captions.verdict(words.captions.verdicts[verdict], reasonText(reason));

/** @type {(game: Views.PenguinView, kind: string) => Lines} */
function raceLines(game, kind) {
  const instruction = instructionFor(kind, game);
  if (!game.demand || kind === "clue") return { small: instruction, stressed: game.new_kind };
  return { big: demandText(game.demand, game.lower_case), small: game.new_kind ? instruction : "" };
}

/** @type {(game: Views.PenguinView, text: string) => string} */
function withLead(game, text) {
  const margin = claimedRace(game)?.margin_us ?? null;
  return margin === null ? text : words.captions.withLead(text, margin);
}

/** @param {Views.AnswerView} answer */
function prompt(answer) {
  const { captions } = words;
  const vote =
    answer.stands && answer.stage === "open" && captions.vote(answer.stands, answer.objections, answer.needed);
  return dotted(verdictOf(answer) || (answer.listening ? captions.listening : captions.sayIt), vote);
}

/** @type {(game: Views.PenguinView, news: Views.News) => string} */
const namesIn = (game, news) => listed(news.seats.map((seat) => game.players[seat].name));

/** @type {(game: Views.PenguinView, news: Views.News) => string} */
const whatWasSaid = (game, news) =>
  dotted(news.words.length > 0 && quoted(isolated(news.words.join(" "))), reasonOn(game.card, news.reason));

/** @type {(game: Views.PenguinView, news: Views.News) => Lines} */
function resultLines(game, news) {
  const { captions } = words;
  if (news.what === "disputed") return { big: captions.nobody, small: captions.disputed };
  const penalty = penaltyOf(game, news);
  const reaction = claimedRace(game)?.reaction_us ?? null;
  const demand = game.card?.kind !== "clue" && game.demand && demandText(game.demand, game.lower_case);
  const small = dotted(penalty, whatWasSaid(game, news), demand, reaction !== null && captions.reaction(reaction));
  const winner = namesIn(game, news);
  if (!winner && news.reason === "objection" && game.card?.kind === "clue") return { big: captions.nobody, small };
  if (!winner && news.what === "missed" && game.lesson) return { big: captions.nobody, small };
  if (!winner) return { big: captions.unwon[news.what] ?? captions.nobody, small };
  const won = penalty ? captions.wonDuel(winner) : captions.scored(winner, news.points);
  return { big: news.new_leader && !game.calm ? `${won} ${captions.takesLead}` : withLead(game, won), small };
}

/** @type {(game: Views.PenguinView, news: Views.News) => string | null} */
function penaltyOf(game, { charged, points }) {
  if (!game.penalty_limit || !points || charged === null) return null;
  return words.captions.charged(game.sides[charged].name, points);
}

/**
 * Returns the line for a miss. In a lesson, no child is named.
 * @type {(game: Views.PenguinView, news: Views.News) => string}
 */
function missOf(game, news) {
  if (!game.lesson) return words.captions.missed(namesIn(game, news));
  return say.race.goodTry(game.variant === "teams" ? game.sides[game.players[news.seats[0]].side].name : null);
}

/**
 * Returns the lines that say why the same card is played again.
 * @type {(game: Views.PenguinView, news: Views.News) => Lines}
 */
function comebackLines(game, news) {
  const { captions } = words;
  switch (news.what) {
    case "miss":
      return { big: missOf(game, news), small: dotted(whatWasSaid(game, news), captions.comesBack) };
    case "heat":
      return { big: say.race.deadHeat, small: captions.slapAgain(namesIn(game, news)) };
    case "rerun":
      return { big: captions.rerun, small: captions.whyRerun };
    case "undo":
      return { big: captions.undone };
    default:
      return {};
  }
}
