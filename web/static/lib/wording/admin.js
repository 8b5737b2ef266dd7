// What the admin page says about games and classes.

import { listed, plural, quoted, someOf } from "./phrases.js";

/** @import { OfNumber, OfText } from "./phrases.js" */

export const admin = {
  sections: "Sections",
  tabs: { game: "Game", class: "Class", words: "Words", history: "History", buttons: "Buttons", box: "Box" },
  unreachable: "The box cannot be reached.",
  stillTrying: "The box cannot be reached. Still trying, so there is no need to tap again…",
  perhapsDone: "The box did not answer. The change may or may not have been made: check before you try again.",
  /** @type {OfText} */
  saveAgain: (refusal) => `${refusal}. Save again to replace it with yours.`,
  /** @type {OfText} */
  confirmDamaged: (why) => `${why}\n\nGo ahead, and delete the damaged data too?`,
  nothingDeleted: "Nothing was deleted.",
  /** @type {OfText} */
  confirmJoin: (network) => `Move the box to the network ${quoted(network)}? Devices on its present one will lose it.`,
  confirmWiring: "Replace the box’s wiring with what the wizard has found?",
  /** @type {OfText} */
  confirmUse: (device) => `This forgets the seats and names of ${device}. Change how it is used?`,
  dismiss: "Dismiss",
  delete: "Delete",
  /** @type {OfText} */
  deleteNamed: (name) => `Delete ${name}`,
  name: "Name",
  team: "Team",
  report: "Report",
  /** @type {OfText} */
  edit: (name) => `Edit ${name}`,
  save: "Save",
  cancel: "Cancel",
  refusals: {
    /** @type {OfNumber} */
    tooLong: (most) => `that is too long. The limit is ${most}.`,
    /** @type {OfNumber} */
    tooLarge: (most) => `the most is ${most}.`,
    /** @type {OfNumber} */
    tooSmall: (least) => `the least is ${least}.`,
    empty: "it cannot be empty.",
    notWhole: "give a whole number.",
    notUnderstood: "the box cannot read that.",
    sharedButton: "another player has that button or phone.",
    phoneGone: "that phone has left the room.",
    other: quoted,
  },
};

export const host = {
  title: "Now playing",
  phases: { ready: "Get ready…", race: "The race is on.", result: "Settled.", paused: "Paused." },
  /** @type {OfText} */
  answering: (name) => `${name} to answer.`,
  /** @param {string[]} winners */
  over: (winners) => (winners.length ? `Game over: ${listed(winners)} won.` : "Game over."),
  right: "✓ Right",
  wrong: "✗ Wrong",
  keys: "Keys: → or Page Down for right, ← or Page Up for wrong. A presentation clicker sends these.",
  pause: "Pause",
  resume: "Resume",
  skip: "Skip",
  undo: "Undo",
  putAside: "Put aside",
  toLobby: "Back to the lobby",
  end: "End",
  confirmEnd: "End the game now?",
  /** @type {(title: string, who: string[]) => string} */
  confirmReplace: (title, who) =>
    `${quoted(title)} with ${someOf(who, 4)} is not finished. Put it aside? It can be taken up again from History.`,
  scores: "Scores",
  player: "Player",
  score: "Score",
  lastRace: "Last race",
  showRace: "Show on the screen",
  deadHeat: "Dead heat",
};

export const newGame = {
  title: "New game",
  game: "Game",
  /** @type {OfNumber} */
  player: (number) => `Player ${number}`,
  /** @type {OfNumber} */
  remove: (number) => `Remove player ${number}`,
  playsWith: "Plays with",
  /** @type {OfNumber} */
  button: (number) => `Button ${number}`,
  /** @type {OfText} */
  phone: (name) => `${name}’s phone`,
  handicap: "Delay, ms",
  aboutHandicap: "A delay is a handicap: it is added to that player’s time, so a child can play an adult.",
  shared: "One button a team",
  /** @type {OfNumber} */
  teamName: (number) => `Name of team ${number}`,
  /** @type {OfNumber} */
  team: (number) => `Team ${number}`,
  add: "Add a player",
  gone: "Gone: choose",
  nobodySeated: "Nobody is seated, and no phone is here.",
  useSeated: "Use who is seated",
  confirmSeated: "Replace the players that you have filled in with those who are seated?",
  more: "More settings",
  start: "Start game",
  anyway: "Start anyway",
};

export const classes = {
  title: "Class",
  which: "Which class",
  /** @type {(here: number, absent: number) => string} */
  count: (here, absent) => `${plural(here, "pupil")} here, ${absent} absent.`,
  noTeams: "This class has no teams yet.",
  noButton: "No button",
  anyTeam: "Any",
  newTeam: "A new team",
  splitInto: "Split into teams:",
  /** @type {(present: string[], teams: number, isPlaying: boolean) => string} */
  confirmSplit: (present, teams, isPlaying) =>
    `Deal everyone into ${teams} new teams${isPlaying ? ", in the middle of the lesson" : ""}? ` +
    `This replaces ${present.length ? someOf(present, 6) : "the teams"}, and cannot be undone.`,
  /** @type {OfText} */
  onScreen: (name) => `as ${quoted(name)}`,
  /** @type {(shown: string, name: string) => string} */
  whoIs: (shown, name) => `${shown} is ${name}`,
  /** @param {string[]} whoIs */
  numbered: (whoIs) => `On the screen, ${someOf(whoIs, 8)}. To choose a better name, edit that pupil below.`,
  first: "First name, for the shared screen",
  /** @type {OfNumber} */
  split: (teams) => `Split into ${teams} teams`,
  /** @type {OfNumber} */
  didSplit: (teams) => `Split into ${teams} teams.`,
  showPupils: "Pupils and absences",
  pupils: "Pupils",
  absent: "Absent",
  /** @type {OfText} */
  isAbsent: (name) => `${name} is absent`,
  /** @type {OfText} */
  teamOf: (name) => `${name}’s team`,
  /** @type {OfText} */
  confirmDeletePupil: (name) => `Delete ${name}, with their answers, here and in every stored game?`,
  newPupil: "A new pupil",
  add: "Add",
  lesson: "Lesson",
  how: "How the class plays",
  again: "Teach a class again",
  unfinished: "Carry on with a lesson",
  /** @type {OfNumber} */
  olderUnfinished: (count) => plural(count, "older lesson"),
  asLastTime: "The form starts from this class’s last lesson.",
  isOn: "This class’s lesson is on.",
  toLesson: "Go to it",
  another: "Put it aside, and start another",
  startLesson: "Start the lesson",
  games: "This class’s games",
  report: "Report over time",
  delete: "Delete this class",
  /** @type {OfText} */
  confirmDelete: (name) => `Delete ${name} and all its games?`,
};
