// What the pages say about cards, in whichever game they are played.

import { plural, quoted, reasonText } from "../lib/wording.js";

/** @import { OfNumber, OfText } from "../lib/wording/phrases.js" */
/** @import { Card } from "./cards.js" */

/**
 * The words for a kind of card, which needs nothing else on the pages.
 * @typedef {object} Kind
 * @property {string} name
 * @property {string | ((settings: { repeat_begins: boolean }) => string)} instruction
 * @property {string} [typing] The label of the phone's field, if the answer is not one word.
 */

/** @type {Record<string, Kind | undefined>} */
const kinds = {
  word: {
    name: "Word",
    instruction: "Find the letter that matches the circle. Slap, and say a word that starts with it.",
  },
  number: {
    name: "Number",
    instruction: "Say the number in your head. Slap, and say a word that starts the same way.",
  },
  slap: {
    name: "Slap!",
    instruction: "No words needed. The first slap wins 2!",
  },
  repeat: {
    name: "Repeat",
    instruction: ({ repeat_begins }) =>
      `Slap, and say a word twice. It must ${repeat_begins ? "start with" : "contain"} the Ice Breaker letter that matches the circle.`,
    typing: "Type your word twice",
  },
  "red-blue": {
    name: "Red & Blue",
    instruction:
      "Slap, and say a word that starts with the Ice Breaker letter matching the circle, and has the other one in it.",
  },
  "three-words": {
    name: "3 Words",
    instruction: "Slap, and say three words that start with the Ice Breaker letter matching the circle.",
    typing: "Type three words",
  },
  clue: {
    name: "Clue",
    instruction: "Slap, and give the answer to the clue.",
    typing: "Type the answer",
  },
  sound: {
    name: "Sound",
    instruction: "Slap, and say a word with that sound.",
  },
};

/**
 * Returns what a card asks for. A clue's answers are known only to the host, or once it has ended.
 * @param {Views.Demand} demand
 * @param {boolean} [lowerCase]
 */
export function demandText({ starts, contains, ends, rhymes, answers, count, twice }, lowerCase = false) {
  if (answers?.length) return `Answer: ${answers.map(isolated).join(" / ")}`;
  if (rhymes) return `A word that rhymes with ${quoted(rhymes)}`;
  if (!(starts || contains || ends)) return "The answer to the clue";
  const shown = (/** @type {string} */ text) => (lowerCase ? quoted(text) : text.toUpperCase());
  const letters = [
    starts && `starting with ${shown(starts)}`,
    contains && `with ${shown(contains)} in it`,
    ends && `ending in ${shown(ends)}`,
  ];
  const what = count === 3 ? "Three words" : "A word";
  return `${what} ${letters.filter(Boolean).join(", ")}${twice ? ", said twice" : ""}`;
}

/**
 * Keeps text that runs from right to left from reordering the sentence around it.
 * @type {OfText}
 */
export const isolated = (text) => (/[\u0590-\u08ff]/.test(text) ? `\u2068${text}\u2069` : text);

export const cards = {
  sounds: { starts: "Starts with", contains: "Contains", ends: "Ends in", rhymes: "Rhymes with" },
  wants: { starts: "begin with", contains: "contain", ends: "end with", rhymes: "rhyme with" },
  /** @type {(how: string, letters: string) => string} */
  must: (how, letters) => `the word must ${how} ${quoted(letters)}`,
  again: "Once more!",
  colours: { red: "red", blue: "blue" },
  ice: "Ice Breaker",
  /** @param {string | null} colour */
  circle: (colour) => (colour ? `Circle: ${colour}` : "Circle"),
  /** @type {OfNumber} */
  cardsLeft: (count) => `${plural(count, "card")} left`,
  /** @type {OfNumber} */
  minutesLeft: (minutes) => `${minutes} min left`,
  hostFlips: "The host turns the card",
  skipped: "Skipped",
  typing: "Type your word",
  send: "Send",
  noCard: "The next card and its answers appear here, for your eyes only.",
  /** @param {string[]} examples */
  suchAs: (examples) => `Such as: ${examples.join(", ")}`,
  flip: "Turn the card",
  /** @type {(number: number, card: string, ending: string) => string} */
  past: (number, card, ending) => `${number}. ${card}: ${ending}`,
  wasSkipped: "skipped",
};

/** @param {string} kind */
export const kindName = (kind) => kinds[kind]?.name ?? kind;

/** @type {(kind: string, settings: { repeat_begins: boolean }) => string} */
export function instructionFor(kind, settings) {
  const instruction = kinds[kind]?.instruction ?? "";
  return typeof instruction === "string" ? instruction : instruction(settings);
}

/**
 * Returns a card's name, for a line of text.
 * @param {Card} card
 */
export function cardName(card) {
  if (card.kind === "word") return card.word.toUpperCase();
  if (card.kind === "clue") return isolated(card.clue);
  if (card.kind === "sound") return `${soundOf(card).label} ${quoted(soundOf(card).letters)}`;
  return card.kind === "number" ? String(card.number) : kindName(card.kind);
}

/** @type {(card: Views.SoundCard) => { how: keyof typeof cards.sounds, label: string, letters: string }} */
export function soundOf(card) {
  const how = /** @type {const} */ (["contains", "ends", "rhymes"]).find((way) => card[way]) ?? "starts";
  return { how, label: cards.sounds[how], letters: card[how] ?? "" };
}

/**
 * Returns why an answer to this card was refused. A sound is more than a letter, so its card says what it wants.
 * @type {(card: Card | null, reason: string | null | undefined) => string}
 */
export function reasonOn(card, reason) {
  if (reason !== "letter" || card?.kind !== "sound") return reasonText(reason);
  const { how, letters } = soundOf(card);
  return cards.must(cards.wants[how], letters);
}

/**
 * Returns the sentence that tells a player why what they typed was refused.
 * @type {(card: Card | null, typed: string | null | undefined, reason: string | null) => string}
 */
export function rejectionOf(card, typed, reason) {
  const why = reasonOn(card, reason);
  return typed ? `${quoted(typed)}: ${why}.` : `${why[0].toUpperCase()}${why.slice(1)}.`;
}

/** @type {(kind: string | undefined) => string} */
export const typingLabel = (kind) => kinds[kind ?? ""]?.typing ?? cards.typing;
