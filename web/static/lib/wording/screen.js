// What the shared screen and the LED page say.

import { duration, gap, listed, plural, seconds, withPoints } from "./phrases.js";

/** @import { OfNumber, OfText } from "./phrases.js" */

/**
 * The reasons why a word does not count, by the box's codes.
 * @type {Record<string, string>}
 */
export const reasons = {
  letter: "wrong letter",
  "card-word": "that is the card’s own word",
  "sound-alone": "that is only the sound, so find a word that has it",
  used: "already used",
  name: "that is a name",
  number: "that is a number",
  short: "too short",
  rude: "not that word",
  unknown: "not in the dictionary",
  silence: "no answer heard",
  twice: "say the same word twice",
  count: "wrong number of words",
  "not-listed": "not on the word list",
  "not-a-word": "not a word",
  close: "close, but not quite",
  wrong: "not the answer",
  rhyme: "not a rhyme that the box knows",
  unsure: "the box is not sure",
  deaf: "the box could not listen",
  objection: "the table objected",
};

/** @type {Record<string, { title: string, amount: OfNumber }>} */
export const records = {
  fastest: { title: "Quickest slap", amount: duration },
  closest: { title: "Closest finish", amount: duration },
  streak: { title: "Longest streak", amount: (count) => `${count} in a row` },
};

/** @type {Record<Views.Award["kind"], (award: Views.Award) => { title: string, amount: string }>} */
export const awards = {
  comeback: ({ amount }) => ({ title: "Best comeback", amount: `from ${amount} behind` }),
  run: ({ amount }) => ({ title: "Best run", amount: `${amount} in a row` }),
  word: ({ word }) => ({ title: "Longest word", amount: word }),
};

export const league = {
  more: "and more",
  /** @type {OfNumber} */
  title: (games) => `League, ${plural(games, "game")}`,
  /** @type {(place: number, points: number) => string} */
  mine: (place, points) => `League: no. ${place}, with ${plural(points, "point")}`,
};

export const question = {
  title: "Same players?",
  /** @type {Record<string, string | undefined>} */
  why: { restart: "Your game is safe.", buttons: "A button was disconnected." },
  carryOn: { name: "Carry on", means: "Same players, same scores" },
  sameLeague: "Same league, next game",
  newGame: { name: "New game", means: "New players, new league" },
  /** @param {number} count */
  joined: (count) => (count === 1 ? "1 player has joined" : `${count} players have joined`),
  how: "Any button: slap to change, hold to choose",
  joinHow: "Slap to join, again to change, hold to choose",
  touchHow: "Tap to change, hold to choose",
};

export const seating = {
  join: "Free button: slap to join, hold 5 s for a new game",
  next: "Free button: slap to play next, hold 5 s for a new game",
  leave: "To leave, hold your button for 5 s",
  touchJoin: "Tap here to join",
  touchNext: "Tap here to play next",
  /** @type {(names: string[], more: number) => string} */
  waiting: (names, more) =>
    `Next game: ${names.length > 2 ? plural(names.length + more, "more player") : listed(names)}`,
  /** @param {string[]} names */
  rematch: (names) => `Playing again: ${names.join(", ")}`,
  stopping: "Keep holding to stop this game",
  /** @type {(name: string, isFinal: boolean) => string} */
  leaving: (name, isFinal) => `${name}: keep holding to leave${isFinal ? " for good" : ""}, or let go to stay`,
};

/** The words that any game with a race may use. */
export const race = {
  first: "First!",
  timeUp: "Time’s up!",
  /** @type {OfNumber} */
  seconds: (count) => `${count} s`,
  /** @type {Record<string, string | undefined>} */
  states: { early: "too early!", missed: "missed", out: "out", away: "slap to come back" },
  /** @type {OfNumber} */
  handicap: (ms) => `+${ms} ms`,
  /** @type {(team: string, member: string) => string} */
  withMember: (team, member) => `${team} (${member})`,
  deadHeat: "Dead heat!",
  /** @type {(team: string | null) => string} */
  goodTry: (team) => (team ? `Good try, ${team}!` : "Good try!"),
};

/** The words for what has just happened in a race. */
export const news = {
  /** @type {(name: string, points: number) => string} */
  right: (name, points) => withPoints(`✓ Right: ${name}`, points),
  /** @type {(name: string, points: number) => string} */
  wrong: (name, points) => withPoints(`✗ Wrong: ${name}`, points),
  /** @type {(team: string | null, points: number) => string} */
  goodTry: (team, points) => withPoints(race.goodTry(team), points),
  /** @param {string[]} names */
  heat: (names) => `Dead heat! ${names.length > 3 ? `${names.length} of you` : listed(names)} buzz again`,
  /** @type {Record<string, string | undefined>} */
  plain: {
    skip: "Question skipped",
    nobody: "Nobody buzzed in time",
    undo: "The host took that back",
    rerun: "The box missed a press, so that race is run again",
  },
};

export const finish = {
  title: "Photo finish",
  nobody: "Nobody pressed.",
  early: "false start",
  locked: "locked out",
  handicapped: "handicap",
  /** @type {OfNumber} */
  first: (us) => `first, in ${(us / 1e6).toFixed(2)} s`,
  /** @type {OfNumber} */
  level: (us) => (us ? `level, ${gap(us)}` : "level"),
  behind: gap,
  cameLate: "slow Wi-Fi",
  /** @type {(us: number, doubtUs: number) => string} */
  about: (us, doubtUs) => `+${(us / 1e6).toFixed(3)} ±${seconds(Math.ceil(doubtUs / 1000) * 1000)}`,
};

/** @type {OfText} */
const inThrees = (number) => `${number.slice(0, 3)} ${number.slice(3)}`;

export const screen = {
  microphone: "● Microphone on",
  soundIsOff: "Click for sound",
  /** @type {OfText} */
  room: (code) => `Room ${code}`,
  /** @param {boolean} canSkip */
  practice: (canSkip) => `Practice: nothing counts${canSkip ? " · hold your button to skip" : ""}`,
  paused: "Paused",
  pausedBy: {
    host: "",
    restart: "Your game is safe. Hold your button to carry on.",
    buttons: "A button was disconnected. Hold your button to carry on.",
    asking: "Hold your button to carry on.",
  },
  getReady: "Get ready…",
  go: "Go!",
  notNow: "To say no, just wait, or cancel on the admin page.",
  checking: "Checking who was first…",
  pairing: {
    /** @type {OfText} */
    title: (number) => `Screen ${inThrees(number)}`,
    /** @type {OfText} */
    corner: (number) => `Screen ${inThrees(number)}: the host types this to show lessons here`,
    text: "To show the lesson here, type this number on the host’s page, under “Another screen”.",
    hint: "Pupils: this is not the page to play on. Scan the code on the big screen.",
  },
};

/** @type {Record<Views.Notice["kind"], (version: string) => { title: string, text: string }>} */
export const notices = {
  update: (version) => ({ title: `Update to ${version}?`, text: "Slap a button on the box to say yes." }),
  updating: () => ({ title: "Updating…", text: "Leave the box switched on. It will be back by itself." }),
};

export const lobby = {
  join: "Slap your button to join!",
  /** @type {OfNumber} */
  needs: (count) => `${plural(count, "more player")}, please`,
  start: "Hold your button to start!",
  freeSeats: "Not lit up below? Slap your button to join",
  alone: "Hold to play alone, or wait for others",
  teacher: "Waiting for the teacher",
  holding: "Keep holding…",
  letGo: "Or let go now, for a new name and penguin",
  dressUp: "For a new name and penguin, hold for a moment and let go",
  startNow: "Start",
  addPad: "Join",
  /** @type {OfText} */
  giveUp: (name) => `Give up ${name}’s seat`,
  asleep: "asleep: sits out",
  /** @type {OfNumber} */
  team: (team) => `Team ${team + 1}`,
  /** @type {OfText} */
  chooser: (name) => `${name}: slap to change`,
  noChooser: ["The first to sit down chooses", "The second to sit down chooses"],
  /** @type {OfNumber} */
  length: (cards) => plural(cards, "card"),
  phone: "phone",
  /** @type {OfNumber} */
  key: (key) => `key ${key}`,
  /** @type {OfNumber} */
  button: (number) => `button ${number}`,
  /** @type {OfNumber} */
  more: (count) => `and ${count} more`,
  attract: "Slap any button to play!",
  today: "Today’s records",
};

export const joining = {
  locked: "The room is locked.",
  askHost: "To play on a phone, ask the host for the room code.",
  noNetwork: "Phones can join once the box has a network.",
  wifiCode: "QR code for the Wi-Fi",
  playCode: "QR code to play on a phone",
  wifi: "1. Join",
  password: "Password",
  afterWifi: "2. Scan to play · room",
  room: "Or use a phone · room",
};

export const podium = {
  /** @type {OfText} */
  wins: (name) => `${name} wins!`,
  /** @type {OfText} */
  teamWins: (name) => `A win for ${name}!`,
  /** @param {string[]} names */
  shared: (names) => `${names.length > 3 ? names.length : listed(names)} share the win!`,
  noWinner: "Game over",
  /** @type {(place: number, name: string) => string} */
  placed: (place, name) => `${place}. ${name}`,
  again: "Slap to play again · hold to change game or players",
  touchAgain: "Tap here to play again · hold to change game or players",
  lobby: "Well played, everyone! Hold a button for the lobby",
  wellPlayed: "Well played, everyone!",
};

export const matrix = {
  title: "LED display",
  picture: "The frame on the LED display",
  about: "These are the frames that the display is sent. Keys 1 to 0 are the buttons. ▲ marks red, and ■ blue.",
  dark: "On a device that is not one of the box’s screens, it stays dark while it could show a pupil’s name or a password.",
};

export const overlay = {
  /** @type {OfText} */
  claim: (name) => `${name} was first!`,
  /** @param {string | null} name */
  right: (name) => (name ? `Right, ${name}!` : "Right!"),
  /** @param {string | null} name */
  wrong: (name) => (name ? `Wrong, ${name}` : "Not that one"),
};
