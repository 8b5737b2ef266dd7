import { duration, plural, signed } from "../../lib/wording.js";

/** @import { OfNumber, OfText } from "../../lib/wording/phrases.js" */

const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th", "10th"];

/** @type {OfText} */
const unbroken = (text) => text.replaceAll(" ", "\u00a0");

const screen = {
  closed: "Wait…",
  whyClosed: "The buttons are closed",
  aboutToOpen: "Buzz when this turns green",
  open: "Buzz!",
  whyOpen: "The buttons are open",
  slapOff: "Slap-off: only those in the dead heat",
  order: "Order",
  lastOrder: "Last race",
  howToFinish: "Hold a button for 5 seconds to finish the game",
};

const seats = {
  missed: "out this time",
  slapOff: "slap-off!",
  /** @type {OfText} */
  early: (name) => `${name}: too early!`,
};

const phone = {
  wait: "Buzz when the screen is green!",
  first: "You were first: answer!",
  /** @type {OfText} */
  teamFirst: (name) => `${name} was first for your team!`,
  /** @type {OfText} */
  beaten: (name) => `${name} buzzed first.`,
  /** @type {(place: string, margin: string | null) => string} */
  placed: (place, margin) => unbroken(`You: ${place}${margin ? `, ${margin}` : ""}`),
  secondChance: "If they are wrong, buzz on green",
  missed: "Out for this question",
  slapOff: "Dead heat! Buzz again on green",
  watching: "Others are in a slap-off",
};

const host = {
  closed: "Ask, then open the buttons.",
  opening: "The buttons are about to open.",
  isOpen: "The buttons are open.",
  open: "Open the buttons",
  waiting: "Waiting for a buzz…",
  keys: "Keys or clicker: → or Page Down opens the buttons, then means right. ← or Page Up means wrong, or skips while nobody has buzzed. S skips too.",
  points: "Points for this question",
  penalty: "Penalty if wrong",
  setWorth: "Set",
  /** @type {(points: number, penalty: number) => string} */
  notSet: (points, penalty) =>
    `Not set yet: this question still gives ${points}, and takes ${penalty} for a wrong answer.`,
  members: "Members",
  correct: "Correct the score of",
  by: "By how many points",
  add: "Add points",
  take: "Take points away",
  wholeNumber: "A whole number",
};

const form = {
  judge: "Who runs it",
  judges: { host: "A host", table: "No host" },
  points: "Points for a right answer",
  penalty: "Penalty for a wrong one",
  answerSeconds: "Seconds to answer",
  noClock: "No clock",
  raceSeconds: "Seconds to buzz",
  noLimit: "No limit",
  calm: "Calm mode: no times",
  aboutLesson: "You ask the questions and rule on the answers. The class plays in its teams.",
};

const past = {
  nothing: "No question was played.",
  nobody: "nobody",
  /** @type {(question: string, outcome: string) => string} */
  summary: (question, outcome) => `${question}: ${outcome}`,
  /** @type {OfText} */
  unruled: (name) => `${name} buzzed first.`,
  corrections: "Corrections",
};

export const words = {
  modes: {
    buzzer: { title: "Buzzer", about: "Just the buttons, for a quiz or your own cards. See who was first." },
    "buzzer.teams": { title: "Buzzer Teams", about: "Seats alternate between the teams. Anyone may buzz for theirs." },
  },
  history: "Questions",
  noHost: "With no host, the buttons reopen by themselves and nothing is scored.",
  /** @type {OfNumber} */
  question: (number) => `Question ${number}`,
  /** @type {OfNumber} */
  round: (number) => `Round ${number}`,
  /** @type {OfNumber} */
  worth: (points) => plural(points, "point"),
  /** @type {OfNumber} */
  penalty: (points) => `${signed(-points)} if wrong`,
  /** @type {OfNumber} */
  place: (index) => PLACES[index],
  /** @type {OfNumber} */
  margin: (us) => `+${us < 1000 ? `${us} µs` : duration(us)}`,
  screen,
  seats,
  phone,
  host,
  form,
  past,
};
