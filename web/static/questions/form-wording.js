// What the forms for a game or a lesson with cards say.

/** @import { OfText } from "../lib/wording/phrases.js" */

export const form = {
  labels: {
    judge: "Who judges",
    length: "Length in cards",
    minutes: "Stop after (minutes)",
    hints: "Show the letter (hints)",
    family: "Family filter",
    calm: "Calm mode",
    practise: "Letters or sounds to practise",
    phonics: "Sounds to practise",
    own_sounds: "Your own sounds",
    clue_list: "List with clues",
    clue_way: "The card shows",
    share: "How many of the cards",
    accents: "Accents must be right",
    lower_case: "Lower-case letters",
    flip: "Who turns the card",
    other_forms: "Allow other forms of a used word",
    repeat_begins: "Repeat: the word must begin with the letter",
  },
  flippers: { box: "The box", host: "The host" },
  eachClue: "Each clue once",
  untilTime: "Until time is up",
  wholeMix: "The whole mix",
  /** @type {OfText} */
  mix: (kind) => `Mix: ${kind}`,
  clocks: {
    shortest_wait: "Shortest wait",
    longest_wait: "Longest wait",
    false_start: "False start under",
    lockout: "Lock-out",
    result: "Result stays for",
  },
  /** @type {OfText} */
  clock: (label) => `${label} (ms)`,
  lists: {
    card_list: { label: "Words on the cards", none: "The usual mix" },
    only_list: { label: "The only answers that count", none: "Any word" },
    extra_list: { label: "Extra answers to accept", none: "None" },
  },
  /** @type {(name: string, size: number) => string} */
  list: (name, size) => `${name} (${size})`,
  what: "What the cards ask",
  cards: {
    letters: { title: "Letters", about: "Find a word that begins with the card’s letter." },
    clues: { title: "Clues", about: "The definitions or translations in one of your lists." },
    sounds: { title: "Sounds", about: "Phonics: beginnings, endings and rhymes." },
  },
  clueWays: {
    clue: "The clue: answer with the word",
    word: "The word: answer with its clue",
    both: "Some of each",
  },
  shares: { all: "All of them", half: "Half, among the usual cards", some: "One in five, among the usual cards" },
  chooseList: "Choose a list",
  ownSounds: "My own",
  anyLetter: "b, t or sh",
  someSounds: "sh, -ing, rhymes with cat",
  aboutSounds: "Type sh for a beginning, -ing for an ending, -igh- for letters within, or “rhymes with cat”.",
  takenAsSounds: "The cards will ask for these as sounds. For single letters, put commas between them.",
  /** @param {string[]} sounds */
  asksFor: (sounds) => `The cards ask for ${sounds.join(", ")}.`,
  noClues: "None of your lists has clues yet. They go in a column beside the words.",
  addList: "Add a list",
  listGone: "A word list that was used last time has since been deleted, or has lost its clues.",
};
