import { duration, plural, quoted, seconds } from "../../lib/wording.js";
import { cards } from "../../questions/wording.js";

/** @import { OfNumber, OfText } from "../../lib/wording/phrases.js" */

const modes = {
  "penguin.classic": { title: "Penguin Panic", about: "Everyone races to say a word. Most cards wins." },
  "penguin.teams": { title: "Teams", about: "One from each team plays each card, in turn." },
  "penguin.head-to-head": { title: "Head to Head", about: "Two duel for each card, and the winner stays on." },
  "penguin.elimination": { title: "Elimination", about: "Lose a duel, take the card. Too many and you are out." },
};

const soloModes = {
  "penguin.slow": { title: "Slow robots", about: "Penguin Panic against two robots who take their time." },
  "penguin.steady": { title: "Steady robots", about: "Penguin Panic against two robots who keep you on your toes." },
  "penguin.quick": { title: "Quick robots", about: "Penguin Panic against two robots who hardly blink." },
  "penguin.clock": { title: "Beat the clock", about: "Take as many cards as you can in two minutes." },
};

const screen = {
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
  outvoted: "outvoted: starts late",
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
  unwon: { missed: "Everyone missed", skip: cards.skipped },
  nobody: "Nobody’s card",
  disputed: "With two sides, a disputed card goes to nobody",
  /** @type {OfText} */
  missed: (name) => `${name} missed`,
  comesBack: "The card comes back for the others",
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
  nextCard: "You’re in for the next card",
  watching: "Not your turn",
  /** @type {(rejection: string, penaltyMs: number) => string} */
  costs: (rejection, penaltyMs) => `${rejection} That costs ${penaltyMs / 1000} s.`,
};

const host = {
  /** @type {(verdict: string, why: string) => string} */
  boxSays: (verdict, why) => `The box ${verdict === "ask" ? "leaves it to you" : `says ${verdict}`}: ${why}.`,
  nobodys: "Nobody’s card.",
  /** @type {OfText} */
  takes: (name) => `${name} takes the card.`,
  said: "What they said (optional)",
  check: "Check",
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
  /** @type {OfText} */
  givenTo: (name) => `given to ${name}`,
  nobody: "nobody",
};

const form = {
  judges: { table: "The table", host: "The host", typed: "Typed on phones", voice: "The box listens" },
  playersFlip: "Each player in turn",
  penalty_limit: "Out at (penalty cards)",
  objections: "How the table objects",
  objectionKinds: { any: "Anyone can call a vote", half: "Half must hold their buttons" },
  result_in_wait: "Show a result during the next wait",
  tie_cards: "Cards in a tie-break",
  starter: "Who starts",
  clocks: {
    race: "Time to claim",
    answer: "Time to answer",
    two_part_answer: "Time for Repeat, Red & Blue",
    three_words: "Time for 3 Words",
    objection: "Time to object",
    challenge: "Time to call a vote",
    vote: "Time to vote",
    unknown_word: "Wait for a known word",
    overrule: "Time to overrule the box",
    typing_penalty: "Cost of a rejected word",
  },
  onButtons: { title: "Teams on buttons", about: "Each team shares a button. You rule right or wrong." },
  keep: "Keep settings for the lobby",
  confirmKeep: "Replace the settings that the lobby has now with these?",
  kept: "The lobby will use these settings, names and delays. It chooses the game, the teams and who starts.",
};

export const words = {
  modes,
  soloModes,
  history: "Cards",
  screen,
  seats,
  captions,
  phone,
  host,
  form,
  past,
};
