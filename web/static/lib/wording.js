// The catalogue of all that the pages say. Each game's section is joined into `games` as its folder loads.

// Made as the page loads, since the first formatter takes several frames' time.
const LIST = new Intl.ListFormat("en-GB");

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} names */
export const listed = (names) => LIST.format(names);

/** @param {string} text */
export const quoted = (text) => `“${text}”`;

/**
 * Short remarks on one line, without those that do not apply.
 * @param {(string | false | null | undefined)[]} remarks
 */
export const dotted = (...remarks) => remarks.filter(Boolean).join(" · ");

/** @param {number} us */
export function duration(us) {
  if (us >= 1e6) return `${(us / 1e6).toFixed(2)} s`;
  if (us >= 1e4) return `${Math.round(us / 1000)} ms`;
  return `${Number((us / 1000).toFixed(us < 1000 ? 2 : 1))} ms`;
}

/**
 * A margin as a stopwatch would give it, with as many places as it takes to see any.
 * @param {number} us
 */
export const seconds = (us) => `${(us / 1e6).toFixed(us >= 1000 ? 3 : us >= 100 ? 4 : 6)} s`;

/** @param {number} us */
const gap = (us) => `+${seconds(us)}`;

/** @typedef {(text: string) => string} OfText */
/** @typedef {(count: number) => string} OfNumber */

/**
 * Why a word does not count.
 * @type {Record<string, string>}
 */
const reasons = {
  letter: "wrong letter",
  "card-word": "that is the card’s own word",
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
  unsure: "the box is not sure",
  deaf: "the box could not listen",
  objection: "the table objected",
};

/** @type {Record<string, { title: string, amount: OfNumber }>} */
const records = {
  fastest: { title: "Quickest slap", amount: duration },
  closest: { title: "Closest finish", amount: duration },
  streak: { title: "Longest streak", amount: (count) => `${count} in a row` },
};

/** @type {Record<Views.Award["kind"], (award: Views.Award) => { title: string, amount: string }>} */
const awards = {
  comeback: ({ amount }) => ({ title: "Best comeback", amount: `from ${amount} behind` }),
  run: ({ amount }) => ({ title: "Best run", amount: `${amount} in a row` }),
  word: ({ word }) => ({ title: "Longest word", amount: word }),
};

const league = {
  /** @type {OfNumber} */
  title: (games) => `League, ${plural(games, "game")}`,
  /** @type {(place: number, points: number) => string} */
  mine: (place, points) => `League: no. ${place}, with ${plural(points, "point")}`,
};

const door = {
  join: "Slap a free button to join",
  next: "Slap a free button to play next",
  touchJoin: "Tap here to join",
  touchNext: "Tap here to play next",
  /** @param {string[]} names */
  waiting: (names) => `Next game: ${names.length > 2 ? plural(names.length, "more player") : listed(names)}`,
  quietly: "New group? Hold a button down",
  touchQuietly: "Tap to join, hold for a new game",
  abandoned: "Here for a new game? Hold a button down until the lobby opens",
  touchAbandoned: "Here for a new game? Press and hold here",
  /** @type {OfText} */
  leaving: (name) => `${name}: keep holding to leave, or let go to stay`,
};

const finish = {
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
};

const screen = {
  microphone: "● Microphone on",
  soundIsOff: "Click for sound",
  /** @type {OfText} */
  room: (code) => `Room ${code}`,
  practice: "Practice: nothing counts · hold your button to skip",
  paused: "Paused",
  pausedBy: {
    host: "",
    restart: "The box restarted, and your game is safe. Hold a button to carry on.",
    buttons: "The buttons went away. Hold a button to carry on.",
  },
  getReady: "Get ready…",
  go: "Go!",
};

const lobby = {
  join: "Slap your button to join!",
  /** @type {OfNumber} */
  needs: (count) => `${plural(count, "more player")}, please`,
  start: "Hold your button to start!",
  alone: "Hold to play alone, or wait for others",
  holding: "Keep holding…",
  letGo: "Or let go now, for a new name and penguin",
  dressUp: "For a new name and penguin, hold for a moment and let go",
  startNow: "Start",
  addPad: "Join",
  asleep: "phone, asleep",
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

const joining = {
  locked: "The room is locked.",
  askHost: "To play on a phone, ask the host for the room code.",
  wifiCode: "QR code for the Wi-Fi",
  playCode: "QR code to play on a phone",
  wifi: "1. Join",
  password: "Password",
  afterWifi: "2. Scan to play · room",
  room: "Or use a phone · room",
};

const podium = {
  /** @type {OfText} */
  wins: (name) => `${name} wins!`,
  /** @type {OfText} */
  teamWins: (name) => `A win for ${name}!`,
  /** @param {string[]} names */
  shared: (names) => `${names.length > 3 ? names.length : listed(names)} share the win!`,
  noWinner: "Game over",
  /** @type {(place: number, name: string) => string} */
  placed: (place, name) => `${place}. ${name}`,
  again: "Slap to play again · hold for the lobby",
  touchAgain: "Tap here to play again · hold for the lobby",
  lobby: "Well played, everyone! Hold a button for the lobby",
  wellPlayed: "Well played, everyone!",
};

const phone = {
  name: "Your name",
  code: "Room code",
  play: "Play",
  pickName: "Pick a name for me",
  names: {
    firsts: "Brave Chilly Cosy Dizzy Frosty Fuzzy Jolly Lucky Mighty Nifty Plucky Rapid Snowy Speedy Sunny Zippy",
    seconds: "Auk Beak Berg Flake Flipper Gentoo Icicle Narwhal Otter Pebble Puffin Seal Sledge Waddle Walrus Whale",
  },
  nextPenguin: "Another penguin",
  nextMode: "Another game",
  nextLength: "Another length",
  leave: "Leave",
  confirmLeave: "Leave the game? A tap brings you back.",
  joinNow: "Tap to join in",
  hostSeats: "The host is running a game. You can be in the next one",
  comeBack: "Tap to come back",
  takeOver: "Hold for a new game",
  leaving: "Keep holding to leave",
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
  carryOn: "Hold to carry on",
  won: "You win!",
  lost: "Game over.",
  /** @type {OfText} */
  again: (result) => `${result} Tap to play again, or hold for the lobby`,
  slap: "Slap!",
  sayIt: "Say it!",
  yours: "Yours!",
  /** @type {OfText} */
  beaten: (name) => `${name} got there first`,
  /** @type {OfNumber} */
  score: (score) => `Score ${score}`,
  /** @type {(team: string, score: number) => string} */
  teamScore: (team, score) => `${team}: ${score}`,
};

const matrix = {
  title: "LED display",
  picture: "The frame on the LED display",
  about: "These are the frames that the display is sent. Keys 1 to 0 are the buttons. ▲ marks red, and ■ blue.",
};

const admin = {
  sections: "Sections",
  tabs: { game: "Game", class: "Class", words: "Words", history: "History", buttons: "Buttons", box: "Box" },
  unreachable: "The box cannot be reached.",
  dismiss: "Dismiss",
  delete: "Delete",
  /** @type {OfText} */
  deleteNamed: (name) => `Delete ${name}`,
  /** @type {OfText} */
  confirmDelete: (name) => `Delete ${name}?`,
  name: "Name",
  team: "Team",
  report: "Report",
};

const hosting = {
  title: "On the table",
  phases: { ready: "Get ready…", race: "The race is on.", result: "Settled.", paused: "Paused." },
  /** @type {OfText} */
  answering: (name) => `${name} is answering.`,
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
  scores: "Scores",
  player: "Player",
  score: "Score",
  lastRace: "Last race",
  showRace: "Show on the screen",
  deadHeat: "Dead heat",
};

const newGame = {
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
  add: "Add a player",
  useSeated: "Use who is seated",
  more: "More settings",
  start: "Start game",
  anyway: "Start anyway",
};

const classes = {
  title: "Class",
  which: "Which class",
  /** @type {(here: number, absent: number) => string} */
  count: (here, absent) => `${plural(here, "pupil")} here, ${absent} absent.`,
  /** @type {(names: string[]) => string} */
  teamless: (names) => `In no team yet: ${listed(names)}. Choose one below, or the lesson will.`,
  splitInto: "Split into",
  teams: "teams",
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
  confirmDeletePupil: (name) => `Delete ${name}, here and in every stored game?`,
  newPupil: "A new pupil",
  add: "Add",
  lesson: "Lesson",
  startLesson: "Start the lesson",
  games: "This class’s games",
  report: "Report over time",
  delete: "Delete this class",
  /** @type {OfText} */
  confirmDelete: (name) => `Delete ${name} and all its games?`,
};

const importing = {
  /** @type {OfText} */
  file: (what) => `${what} file (CSV, TSV, XLSX, XLS, ODS or text)`,
  paste: "Or paste it here",
  previewPasted: "Preview pasted list",
};

const roster = {
  title: "Add a class",
  privacy: "Only names and teams are kept. Ids, addresses and other columns never are.",
  source: "Class list",
  sheet: "Sheet",
  anotherSheet: "Choose another…",
  /** @type {OfText} */
  question: (doubt) => `Which column is which? In this list, ${doubt}.`,
  /** @type {(number: number, cells: string[]) => string} */
  column: (number, cells) => `Column ${number}: ${cells.join(", ")}`,
  roles: { skip: "Not needed", name: "Whole name", first: "First name", last: "Last name", team: "Team" },
  useColumns: "Use these columns",
  wrongColumns: "Wrong columns?",
  preview: "Preview",
  /** @type {OfNumber} */
  found: (count) => `Preview: ${plural(count, "pupil")}`,
  name: "Name of the class",
  store: "Store this class",
  /** @type {OfText} */
  stored: (name) => `${name} is stored.`,
};

const wordLists = {
  add: "Add a word list",
  source: "Word list",
  /** @type {(words: number, skipped: number) => string} */
  found: (words, skipped) => `Preview: ${plural(words, "word")}, ${skipped} skipped`,
  name: "Name of the list",
  store: "Store this list",
  stored: "The list is stored. Choose it when you start a game or a lesson.",
  skipped: "Skipped",
  why: "Why",
  title: "Word lists",
  headings: ["List", "Words", "From"],
  shipped: "The box",
};

const history = {
  records: "Records",
  recordHeadings: ["Record", "Best", "By"],
  noRecords: "Finish a game to set some.",
  games: "Games",
  noGames: "No games yet.",
  onTable: "on the table",
  putAside: "put aside",
  takeUp: "Take up again",
  story: "Details",
  scenario: "Scenario",
  confirmDelete: "Delete this game?",
  newest: "Newest",
  older: "Older",
  backup: "Backup",
  download: "Download a backup",
  restore: "Restore a backup",
  confirmRestore: "Replace every game, class and list on the box with this backup?",
  confirmPartly: "Some games in this backup are damaged. Restore everything else?",
  restored: "The backup is restored.",
  undoRestore: "Take back the restore",
  confirmUndoRestore: "Go back to what was on the box before the last restore? What is here now is kept in its place.",
  restoreUndone: "The box is as it was before the restore.",
  deleteGames: "Delete all games",
  confirmDeleteGames: "Delete every stored game?",
  deleteEverything: "Delete everything",
  confirmDeleteEverything: "Delete every game, class, word list and player’s name?",
};

const buttons = {
  test: "Button test",
  aboutTest: "Each lights up while its button is down. Pressing one here presses it on the box.",
  hostRight: "Host: right",
  hostWrong: "Host: wrong",
  health: "Health",
  healthHeadings: ["Button", "Pin", "State", "Presses", "Bounce", "Longest", "Noise"],
  down: "down",
  up: "up",
  /** @type {OfText} */
  setAside: (fault) => `${fault}: set aside`,
  seated: "Seated in the lobby",
  gameIsOn: "A game is on.",
  names: "Names",
  saveNames: "Save names",
  namesSaved: "The names are saved.",
};

const room = {
  title: "Phones",
  code: "QR code to play",
  /** @type {OfText} */
  address: (address) => `${address}, room`,
  hotspot:
    "The Pi’s own hotspot holds only 7 to 10 phones. For a whole class, use the school’s network or a travel router.",
  lock: "Lock the room",
  headings: ["Name", "Link", "Change"],
  here: "here",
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
  clearLeague: "Start a new league",
  confirmClearLeague: "Clear tonight’s league? The games stay in History.",
  leagueCleared: "The league starts afresh with the next game.",
  remove: "Remove",
  /** @type {OfText} */
  removeNamed: (name) => `Remove ${name}`,
  /** @type {OfText} */
  confirmRemove: (name) => `Remove ${name}?`,
};

const wizard = {
  title: "Wiring wizard",
  about: "Wire the buttons to any free pins, and let go of them all. The box finds each one as you slap it.",
  start: "Start the wizard",
  done: "All done.",
  /** @param {number[]} pins */
  found: (pins) => (pins.length ? `Found on GPIO ${pins.join(", ")}.` : "Nothing found yet."),
  noMoreSeats: "No more seats",
  notFitted: "Not fitted",
  save: "Save the wiring",
  saved: "The wiring is saved.",
  cancel: "Cancel",
};

const box = {
  health: "Health",
  healthHeadings: ["Part", "State", "Details"],
  levels: { ok: "ok", note: "note", fault: "fault" },
  sound: "Sound",
  volume: "Volume",
  quietHours: "Quiet hours, as in 22:00-07:00",
  saveSound: "Save sound",
  saved: "Saved.",
  microphone: "Microphone",
  level: "Level",
  tryIt: "Try it",
  speak: "Say a word when the meter moves…",
  /** @type {(words: string, reason: string) => string} */
  heard: (words, reason) => `Heard ${quoted(words)}. ${reason}`,
  heardNothing: "Nothing was heard.",
  wifi: "Wi-Fi",
  network: "Network",
  password: "Password",
  join: "Join",
  joining: "Trying it. If that fails, the box comes back to this network within a minute.",
  title: "This box",
  screen: "Shared screen",
  logOut: "Log out",
  shutDown: "Shut down",
  confirmShutDown: "Switch the box off?",
  shuttingDown: "Unplug it when the green light stays off.",
};

export const say = {
  product: "panicbox",
  lookingForBox: "Looking for the box…",
  proxy:
    "This page cannot talk to the box, because a proxy in between changes the Host header. Open the box’s own address, " +
    "or have the proxy pass Host on, and add that name to box.host_names in the settings file.",
  reasons,
  records,
  awards,
  league,
  door,
  finish,
  screen,
  lobby,
  joining,
  podium,
  phone,
  matrix,
  admin,
  hosting,
  newGame,
  classes,
  importing,
  roster,
  wordLists,
  history,
  buttons,
  room,
  wizard,
  box,
  /** @type {Record<string, import("../games/contract.js").GameWording>} */
  games: {},
};

/** @param {string | null | undefined} code */
export const reasonText = (code) => (code ? (say.reasons[code] ?? code) : "");

/** @param {{ kind: string, amount: number }} record */
export function recordText({ kind, amount }) {
  const words = say.records[kind];
  return { title: words?.title ?? kind, amount: words?.amount(amount) ?? String(amount) };
}
