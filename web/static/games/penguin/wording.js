import { duration, plural, quoted, reasonText, seconds } from "../../lib/wording.js";

/** @import { OfNumber, OfText } from "../../lib/wording/phrases.js" */

/**
 * A kind of card needs nothing on the pages but its entry here.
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

const modes = {
  "penguin.classic": { title: "Penguin Panic", about: "Everyone races to say a word. Most cards wins." },
  "penguin.teams": { title: "Teams", about: "One from each team plays each card, in turn." },
  "penguin.head-to-head": { title: "Head to Head", about: "Two duel for each card, and the winner stays on." },
  "penguin.elimination": { title: "Elimination", about: "Lose a duel, take the card. Too many and you are out." },
  "penguin.everyone": { title: "Everyone", about: "All type an answer to every card. The earliest gets a bonus." },
};

const soloModes = {
  "penguin.slow": { title: "Slow robots", about: "Penguin Panic against two robots who take their time." },
  "penguin.steady": { title: "Steady robots", about: "Penguin Panic against two robots who keep you on your toes." },
  "penguin.quick": { title: "Quick robots", about: "Penguin Panic against two robots who hardly blink." },
  "penguin.clock": { title: "Beat the clock", about: "Take as many cards as you can in two minutes." },
};

/**
 * What a card asks for. A clue's answers are known only to the host, or once it has ended.
 * @param {Views.Demand} demand
 * @param {boolean} [lowerCase]
 */
function demand({ starts, contains, ends, rhymes, answers, count, twice }, lowerCase = false) {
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

const table = {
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
  /** @type {OfNumber} */
  outAt: (limit) => `Out at ${plural(limit, "penalty card")}`,
  tieBreak: "Tie-break",
  /** @param {number[]} scores */
  afterTieBreak: (scores) => `after a tie-break, ${scores.slice(0, 2).join(" to ")}`,
  /** @type {OfNumber} */
  lastCards: (count) => (count === 1 ? "Last card!" : `${count} cards to go!`),
  /** @type {OfNumber} */
  run: (cards) => `Time! You took ${plural(cards, "card")}`,
  /** @param {string[]} used */
  used: (used) => `Used: ${used.join(", ")}`,
  hostFlips: "The host turns the card",
  /** @type {OfText} */
  playerFlips: (name) => `${name}, slap to turn the card`,
  versus: "vs",
  /** @type {(name: string, us: number) => string} */
  photoFinish: (name, us) => `${name} by ${seconds(us)}`,
  /** @type {OfNumber} */
  against: (penalties) => `${penalties} against`,
  examples: {
    word: "The circle is blue, so it’s C: “Carrot!”",
    number: "Two starts with T: “Tiger!”",
    slap: "Just slap!",
    threeWords: "The circle is red, so it’s S: “Sun, sock, sand!”",
  },
};

const seats = {
  /** @type {Partial<Record<Views.PenguinPlayer["state"], string>>} */
  states: {
    missed: "missed",
    early: "too early!",
    outvoted: "outvoted: starts late",
    out: "out",
    away: "slap to come back",
  },
  leaving: "slap now, or be out",
  /** @param {string[]} names */
  away: (names) => (names.length > 2 ? `${names.length} are away` : `away: ${names.join(", ")}`),
  /** @type {OfNumber} */
  streak: (count) => `${count} in a row`,
  /** @param {string[]} names */
  after: (names) => `then ${names.join(", ")}`,
  votes: { backs: "Yes", objects: "No" },
  roles: { head: "Head Penguin", challenger: "Challenger" },
  /** @type {OfText} */
  up: (name) => `${name} is up`,
  /** @type {OfNumber} */
  tieScore: (score) => `tie-break ${score}`,
  /** @type {OfNumber} */
  handicap: (ms) => `+${ms} ms`,
};

const captions = {
  /** @type {(text: string, us: number) => string} */
  withLead: (text, us) => `${text}, by ${seconds(us)}`,
  /** @type {OfNumber} */
  reaction: (us) => `Slapped in ${duration(us)}`,
  sayIt: "Say it now!",
  listening: "Listening… say it now!",
  /** @type {Record<string, string>} */
  verdicts: { yes: "Right", no: "Wrong", ask: "The table decides" },
  /** @type {(verdict: string, reason: string) => string} */
  verdict: (verdict, reason) => (reason ? `${verdict}: ${reason}` : verdict),
  /** @type {(stands: "right" | "wrong", holding: number, needed: number) => string} */
  vote: (stands, holding, needed) =>
    `Hold your button to ${stands === "right" ? "object" : "overrule"} (${holding} of ${needed})`,
  /** @type {(name: string, wanted: string) => string} */
  didSay: (name, wanted) => `Did ${name} say ${wanted[0].toLowerCase()}${wanted.slice(1)}?`,
  /** @type {(name: string, said: string, wanted: string) => string} */
  isIt: (name, said, wanted) => `${name}: ${quoted(said)}. ${wanted}?`,
  /** @type {(heard: string, question: string) => string} */
  boxHeard: (heard, question) => `The box heard ${quoted(heard)}. ${question}`,
  /** @type {OfText} */
  wasIt: (name) => `Is that what ${name} said?`,
  /** @type {OfText} */
  seemsRight: (name) => `Was ${name} right?`,
  unknown: "The box does not know that word. If it is none, hold your button",
  countsUnless: "It counts unless you hold your button",
  ifNot: { right: "If not, hold your button", wrong: "If it is, hold your button" },
  /** @type {(yes: number, no: number) => string} */
  ballot: (yes, no) => `Vote! Slap for yes (${yes}) · hold for no (${no})`,
  /** @type {(agree: number, overrule: number) => string} */
  overruleBallot: (agree, overrule) =>
    `Vote! Slap to agree with the box (${agree}) · hold to overrule it (${overrule})`,
  /** @type {(yes: number, no: number) => string} */
  backIt: (yes, no) => `It counts only if someone backs it. Slap for yes (${yes}) · hold for no (${no})`,
  backYourself: "The box is not sure. If you did, slap",
  takesLead: "and takes the lead!",
  practice: {
    look: "First, a practice card",
    /** @type {(colour: string, letter: string) => string} */
    why: (colour, letter) => `The circle is ${colour}, and the ${colour} letter is ${letter}`,
    /** @type {OfText} */
    slap: (letter) => `Slap your button, and say a word that starts with ${letter}`,
    /** @type {OfText} */
    type: (letter) => `Type a word that starts with ${letter}`,
    /** @type {(name: string, letter: string) => string} */
    say: (name, letter) => `${name}: say a word that starts with ${letter}!`,
    covered: "The card is covered now, so think before you slap",
    ownUp: "If you slap and find no word, own up: hold your button when the screen asks",
    done: "That’s it! Now for real",
    object: "If someone slaps and says no such word, hold your button when the screen asks",
  },
  /** @type {(names: string, points: number) => string} */
  scored: (names, points) => `${names} +${points}`,
  /** @type {OfText} */
  wonDuel: (name) => `${name} wins it`,
  /** @type {(name: string, count: number) => string} */
  charged: (name, count) => `${name} takes ${plural(count, "penalty card")}`,
  /** @type {Partial<Record<Views.News["what"], string>>} */
  unwon: { missed: "Everyone missed", skip: "Skipped" },
  nobody: "Nobody’s card",
  disputed: "With two sides, a disputed card goes to nobody",
  /** @type {OfText} */
  missed: (name) => `${name} missed`,
  /** @type {(team: string | null) => string} */
  goodTry: (team) => (team ? `Good try, ${team}!` : "Good try!"),
  comesBack: "The card comes back for the others",
  deadHeat: "Dead heat!",
  /** @type {OfText} */
  slapAgain: (names) => `${names} slap again`,
  rerun: "Once more",
  whyRerun: "The box lost track of the buttons, so this race is run again",
  undone: "Ruling undone",
};

const phone = {
  /** @type {OfNumber} */
  penalties: (count) => `Penalties ${count}`,
  tableDecides: "The table decides",
  vote: { right: "Hold to object", wrong: "Hold to overrule" },
  ballot: { right: "Tap for yes, hold for no", wrong: "Tap to agree, hold to overrule" },
  ownUp: "Hold if you missed it",
  backYourself: "Tap if you said it",
  outvoted: "Outvoted, so you start late",
  /** @type {OfText} */
  teamMate: (name) => `${name} is answering for your team`,
  /** @type {OfNumber} */
  waits: (cards) => (cards === 1 ? "You’re up next" : `You’re up in ${cards} cards`),
  look: "Look at the card",
  /** @type {OfText} */
  unknown: (word) =>
    `The box does not know ${quoted(word)}. It goes to the table unless someone sends a word that it knows.`,
  flip: "Tap to turn the card",
  slapCards: "Tap for Slap cards",
  early: "Too early!",
  missed: "Missed this one",
  out: "You’re out",
  nextCard: "You’re in for the next card",
  watching: "Not your turn",
  typing: "Type your word",
  send: "Send",
  /** @type {(typed: string, reason: string, penaltyMs: number) => string} */
  rejected: (typed, reason, penaltyMs) =>
    `${typed ? `${quoted(typed)}: ${reason}` : reason[0].toUpperCase() + reason.slice(1)}. That costs ${penaltyMs / 1000} s.`,
};

const hosting = {
  /** @type {(verdict: string, why: string) => string} */
  boxSays: (verdict, why) => `The box ${verdict === "ask" ? "leaves it to you" : `says ${verdict}`}: ${why}.`,
  nobodys: "Nobody’s card.",
  /** @type {OfText} */
  takes: (name) => `${name} takes the card.`,
  noCard: "The next card and its answers appear here, for your eyes only.",
  /** @param {string[]} examples */
  suchAs: (examples) => `Such as: ${examples.join(", ")}`,
  said: "What they said (optional)",
  check: "Check",
  flip: "Turn the card",
  penalties: "Penalties",
  up: "Up",
  nobodyHere: "Nobody is here",
  /** @type {OfText} */
  whoIsUp: (team) => `Who is up for ${team}`,
  giveCard: "Card to give",
  /** @type {OfText} */
  cardInPlay: (card) => `${card} (in play)`,
  /** @type {(card: string, holder: string | null) => string} */
  lastCard: (card, holder) => `${card} (last card, ${holder ? `${holder} has it` : "nobody’s"})`,
  chooseCard: "Choose the card to give. Only the one in play and the last one can be given.",
  giveTo: "Give it to",
  /** @type {(card: string, name: string | null) => string} */
  gave: (card, name) => `${card} goes to ${name?.replace(/\.$/, "") ?? "nobody"}.`,
  give: "Give",
  nobody: "Nobody",
};

const past = {
  /** @type {(number: number, card: string, ending: string) => string} */
  card: (number, card, ending) => `${number}. ${card}: ${ending}`,
  /** @type {OfText} */
  givenTo: (name) => `given to ${name}`,
  skipped: "skipped",
  nobody: "nobody",
};

export const words = {
  modes,
  soloModes,
  story: "Cards",
  kinds,
  demand,
  table,
  seats,
  captions,
  phone,
  hosting,
  past,
};

/** @param {string} kind */
export const kindName = (kind) => words.kinds[kind]?.name ?? kind;

/** @type {(kind: string, settings: { repeat_begins: boolean }) => string} */
export function instructionFor(kind, settings) {
  const instruction = words.kinds[kind]?.instruction ?? "";
  return typeof instruction === "string" ? instruction : instruction(settings);
}

/**
 * A card in a line of text.
 * @param {NonNullable<Views.PenguinView["card"]>} card
 */
export function cardName(card) {
  if (card.kind === "word") return card.word.toUpperCase();
  if (card.kind === "clue") return isolated(card.clue);
  if (card.kind === "sound") return `${soundOf(card).label} ${quoted(soundOf(card).letters)}`;
  return card.kind === "number" ? String(card.number) : kindName(card.kind);
}

/** @type {(card: Views.SoundCard) => { how: keyof typeof table.sounds, label: string, letters: string }} */
export function soundOf(card) {
  const how = /** @type {const} */ (["contains", "ends", "rhymes"]).find((way) => card[way]) ?? "starts";
  return { how, label: table.sounds[how], letters: card[how] ?? "" };
}

/**
 * Why an answer to this card was refused. A sound is more than a letter, so its card says what it wants.
 * @type {(card: Views.PenguinView["card"], reason: string | null | undefined) => string}
 */
export function reasonOn(card, reason) {
  if (reason !== "letter" || card?.kind !== "sound") return reasonText(reason);
  const { how, letters } = soundOf(card);
  return table.must(table.wants[how], letters);
}
