// What a phone says, and what the host is told about the room.

/** @import { OfNumber, OfText } from "./phrases.js" */

export const phone = {
  name: "Your name",
  code: "Room code",
  play: "Play",
  pickName: "Pick a name for me",
  names: {
    firsts: "Brave Chilly Cosy Dizzy Frosty Fuzzy Jolly Lucky Mighty Nifty Plucky Rapid Snowy Speedy Sunny Zippy",
    seconds: "Auk Beak Berg Flake Flipper Gentoo Icicle Narwhal Otter Pebble Puffin Seal Sledge Waddle Walrus Whale",
  },
  whoAreYou: "Tap your name",
  taken: "picked",
  notListed: "Not here, or picked by someone else? Tell your teacher.",
  notMe: "Not me",
  nextPenguin: "Another penguin",
  nextMode: "Another game",
  nextLength: "Another length",
  leave: "Leave",
  confirmLeave: "Really leave?",
  confirmFinal: "Leave for good?",
  leavingIsFinal: "If you leave, you are out of this game",
  changeName: "Change name",
  joinNow: "Tap to join in",
  hostSeats: "The host is running a game. You can be in the next one",
  comeBack: "Tap to come back",
  joinNext: "Tap to be in the next game",
  stopping: "Keep holding to stop this game",
  /** @type {OfText} */
  question: (answer) => `${answer}? Hold for yes, or tap to change`,
  leaving: "Keep holding to leave",
  leavingForGood: "Keep holding to leave for good",
  alone: "Hold to play alone",
  /** @type {OfNumber} */
  placed: (place) => `You came no. ${place}.`,
  /** @type {OfText} */
  dismissed: (why) => `${why} Reload to join again.`,
  takeSeat: "Tap to take a seat",
  waiting: "Waiting for more players",
  seated: "You’re in! Hold to start",
  tapChanges: ["A tap changes the game", "A tap changes the length"],
  nextGame: "You’re in the next game",
  paused: "Paused",
  waitForTeacher: "Wait for your teacher",
  carryOn: "Hold to carry on",
  won: "You win!",
  lost: "Game over.",
  /** @type {OfText} */
  again: (result) => `${result} Tap to play again, or hold for the lobby`,
  playNext: "Tap to play, or hold for the lobby",
  watch: "Watch the screen, then slap",
  slap: "Slap!",
  early: "Too early!",
  missed: "Missed this one",
  out: "You’re out",
  sent: "Sent",
  link: {
    fair: "Slow Wi-Fi: move closer to the box or router",
    poor: "Bad Wi-Fi: move closer, or turn it off and on",
  },
  /** @type {OfNumber} */
  late: (ms) => `Wi-Fi took ${(ms / 1000).toFixed(1)} s, so your slap counted late`,
  sayIt: "Say it!",
  yours: "Yours!",
  someone: "Someone",
  /** @type {OfText} */
  beaten: (name) => `${name} got there first`,
  /** @type {OfNumber} */
  score: (score) => `Score ${score}`,
  /** @type {(team: string, score: number) => string} */
  teamScore: (team, score) => `${team}: ${score}`,
};

export const room = {
  title: "Phones",
  code: "QR code to play",
  /** @type {OfText} */
  address: (address) => `${address}, room`,
  hotspot:
    "The Pi’s own hotspot holds only 7 to 10 phones. For a whole class, use the school’s network or a travel router.",
  lock: "Lock the room",
  headings: ["Name", "Link", "Change"],
  /** @type {Record<NonNullable<Views.PhoneEntry["quality"]>, string>} */
  quality: { good: "good", fair: "slow", poor: "bad" },
  /** @type {OfNumber} */
  timedTo: (us) => `timed to ±${Math.ceil(us / 1000)} ms`,
  /** @type {OfText} */
  badLinks: (names) =>
    `Slow Wi-Fi: ${names}. Bring these phones nearer the box or router, and have them switch off battery saving and downloads.`,
  away: "away",
  rename: "Rename",
  /** @type {OfText} */
  renameNamed: (name) => `Rename ${name}`,
  newName: "New name",
  handOver: "New phone",
  /** @type {OfText} */
  handOverNamed: (name) => `Move ${name} to a new phone`,
  /** @type {OfText} */
  confirmHandOver: (name) => `The next phone that joins as ${name} will get this seat and its score. Go on?`,
  freed: "waiting for a new phone to join with this name",
  picks: {
    title: "Who is in",
    /** @type {(count: number, of: number) => string} */
    count: (count, of) => `${count} of ${of} are in.`,
    /** @type {OfText} */
    missing: (names) => `No device yet: ${names}`,
    /** @type {OfText} */
    asleep: (names) => `Device asleep or offline: ${names}`,
    wayIn: "How to join",
    locked: "The room is locked, so no other device can join.",
    fix: "Put a wrong pick right",
    picked: "The device that picked",
    really: "Is really used by",
    choose: "Choose…",
    swap: "Put it right",
    since: "Move its answers",
    sincePick: "since it took that name",
    /** @type {OfNumber} */
    fromCard: (card) => `from card ${card} on`,
    swapHint:
      "Putting it right swaps the two names’ devices, and moves those answers to the pupil who gave them. Earlier answers stay.",
    /** @type {(wrong: string, right: string) => string} */
    swapped: (wrong, right) => `That device and its answers are now ${right}’s, not ${wrong}’s.`,
    free: "Free the name",
    freeHint: "Free a name when its pupil needs another device. The answers stay with the name.",
    /** @type {OfText} */
    freed: (name) => `${name} can be picked again, on any device.`,
  },
  screens: {
    title: "Another screen",
    /** @type {OfText} */
    about: (address) =>
      `Only the box’s own screen shows pupils’ names. To use a laptop on a projector, open ${address} on it, and type the number that it shows.`,
    number: "Screen’s number",
    pair: "Show names there",
    paired: "That screen now shows everything, and will next time too.",
    /** @type {OfNumber} */
    count: (count) => (count === 1 ? "1 other screen shows names." : `${count} other screens show names.`),
    forget: "Forget other screens",
    confirmForget: "Stop showing names on every other screen? Each can be given its number again.",
    forgotten: "Only the box’s own screen shows names now.",
  },
  clearLeague: "Start a new league",
  confirmClearLeague: "Clear tonight’s league? The games stay in History.",
  leagueCleared: "The league starts afresh with the next game.",
  remove: "Remove",
  /** @type {OfText} */
  removeNamed: (name) => `Remove ${name}`,
  /** @type {OfText} */
  confirmRemove: (name) => `Remove ${name}?`,
};
