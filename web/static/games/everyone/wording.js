import { listed, plural, quoted } from "../../lib/wording.js";

/** @import { OfNumber, OfText } from "../../lib/wording/phrases.js" */
/** @typedef {(count: number, of: number) => string} OfShare */

/**
 * The words for what to give on each kind of card, which follow "Type" or "Write".
 * @type {Record<string, string | undefined>}
 */
const wanted = {
  word: "a word that starts with the letter in the circle’s colour",
  number: "a word that starts like the number’s name",
  repeat: "a word twice, using the Ice Breaker letter in the circle’s colour",
  "red-blue": "a word that starts with the Ice Breaker letter in the circle’s colour, and has the other in it",
  "three-words": "three words that start with the Ice Breaker letter in the circle’s colour",
  clue: "the answer",
};

const screen = {
  /** @type {(kind: string, slates: boolean) => string} */
  instruction: (kind, slates) =>
    slates ? `Write ${wanted[kind] ?? "a word"} on your slate` : `Type ${wanted[kind] ?? "a word"}`,
  slap: "The first to tap wins 2!",
  gathering: "Join on your device",
  room: "Room",
  pickName: "Then pick your own name",
  /** @type {OfShare} */
  here: (count, of) => `${count} of ${of} are here`,
  /** @type {OfShare} */
  answered: (count, of) => `${count} of ${of} ${count === 1 ? "has" : "have"} answered`,
  /** @type {OfNumber} */
  playing: (count) => `${count} playing`,
  showSlates: "Show your slates!",
  /** @type {OfText} */
  first: (name) => `${name} was first!`,
  /** @type {OfText} */
  slapped: (name) => `${name} +2`,
  /** @param {string[]} names */
  marked: (names) => `Well done, ${names.length > 3 ? `all ${names.length} of you` : listed(names)}!`,
  wellDone: "Well done!",
  tricky: "A tricky one!",
  /** @type {OfNumber} */
  found: (count) => `${plural(count, "word")} found`,
  /** @type {OfNumber} */
  times: (count) => `×${count}`,
  /** @type {OfNumber} */
  more: (count) => `and ${count} more`,
  /** @param {string[]} examples */
  couldBe: (examples) => `You could have had: ${examples.join(", ")}`,
  waits: "Waiting for the teacher",
  tapAgain: "They tap again",
};

const phone = {
  right: "Right!",
  /** @type {OfNumber} */
  scored: (points) => `Right! +${points}`,
  /** @type {OfNumber} */
  first: (points) => `First! +${points}`,
  go: "Type, and send",
  tryAgain: "Try again",
  spent: "No tries left on this card",
  close: "Close!",
  spelling: "You are close. Check your spelling.",
  nextTime: "Next time!",
  soon: "You’re in! Wait for the first card",
  away: "You are marked as away",
  watching: "Dead heat: others tap again",
  /** @type {OfText} */
  unknown: (word) => `The box does not know ${quoted(word)}. Check your spelling, or try another word.`,
};

const host = {
  /** @type {OfShare} */
  gathering: (count, of) => `${count} of ${of} are on a device. Start when you are ready.`,
  /** @type {OfShare} */
  answered: (count, of) => `${count} of ${of} answered.`,
  writing: "They are writing.",
  marking: "Tick those who are right.",
  ended: "The card has ended.",
  /** @type {OfNumber} */
  unattended: (count) => `Nobody answered the last ${count} cards, so the box paused. The report leaves them out.`,
  /** @type {OfNumber} */
  shared: (count) => `Game over: ${count} share the win.`,
  start: "Start the first card",
  next: "Next card",
  timeUp: "Time’s up",
  showSlates: "Slates up",
  /** @type {OfNumber} */
  award: (count) => `Done: ${count || "nobody"} ${count > 1 ? "are" : "is"} right`,
  keys: "Keys: → or Page Down presses the blue button. A presentation clicker sends these.",
  slateKeys: "Keys: 1 to 0 tick a team, and → or Page Down presses the blue button.",
  whoIsRight: "Who is right",
  /** @type {(number: number, name: string) => string} */
  keyed: (number, name) => (number <= 10 ? `${number % 10} · ${name}` : name),
  /** @type {OfText} */
  correct: (card) => `Correct the last card: ${card}`,
  thisCard: "This card",
  /** @type {OfText} */
  lastCard: (card) => `Last card: ${card}`,
  /** @type {OfShare} */
  right: (count, of) => `${count} of ${of} right`,
  doubts: "Answers that you can accept",
  accept: "Accept",
  /** @type {OfText} */
  acceptWord: (word) => `Accept ${quoted(word)}`,
  accepted: "Accepted",
  retract: "Take back",
  /** @type {OfText} */
  retractWord: (word) => `Take back ${quoted(word)}`,
  /** @type {OfText} */
  undoAccepting: (word) => `Undo accepting ${quoted(word)}`,
  undo: {
    accept: "Undo the last acceptance",
    card: "Play the last card again",
    skip: "Bring back the skipped card",
    marks: "Mark the last card again",
    correction: "Undo the correction",
    end: "Undo ending the game",
  },
  /** @type {(label: string, answers: number) => string} */
  confirmUndo: (label, answers) => `${label}? That throws away ${plural(answers, "answer")} for good.`,
  /** @type {OfNumber} */
  confirmEnd: (answers) => `End the game now? This card’s ${plural(answers, "answer")} will not count.`,
  /** @type {OfNumber} */
  confirmSkip: (answers) => `Skip this card? Its ${plural(answers, "answer")} will not count.`,
  stuck: "Stuck",
  missed: "Missed it",
  silent: "Nothing sent:",
  /** @type {OfNumber} */
  tries: (count) => `${count} tries`,
  /** @type {(names: string[], more: number) => string} */
  some: (names, more) => names.join(", ") + (more > 0 ? ` and ${more} more` : ""),
  eachScore: "Each player’s score",
};

const past = {
  /** @type {OfShare} */
  right: (count, of) => `${count} of ${of} right`,
  /** @type {OfText} */
  first: (name) => `First: ${name}`,
  /** @param {string[]} names */
  missed: (names) => `Missed it: ${names.join(", ")}`,
};

const form = {
  judges: { typed: "Typed on phones", host: "The host, from slates" },
  seconds: "Seconds for each card",
  teams: "Teams",
  noTeams: "None",
  /** @param {string[]} names */
  inTheRoom: (names) => `Every phone in the room plays (${names.length}): ${names.join(", ")}.`,
  emptyRoom: "No phone is in the room yet. They join by the code on the shared screen.",
  alone: { title: "Everyone, alone", about: "Each pupil types on a phone, tablet or laptop." },
  together: { title: "Everyone, in teams", about: "Each pupil types on a device, and scores for a team." },
  slates: { title: "Slates", about: "No devices. Each team writes, and you tick who is right." },
};

const modes = {
  "penguin.everyone": { title: "Everyone", about: "All type an answer to every card. The earliest gets a bonus." },
};

export const words = { modes, screen, phone, host, form, past };
