// What the admin page says about stored word lists and games.

import { quoted } from "./phrases.js";

/** @import { OfNumber, OfText } from "./phrases.js" */

/** @type {OfNumber} */
const count = (number) => number.toLocaleString("en-GB");

export const wordLists = {
  title: "Word lists",
  howToOpen: "Choose a list to read, edit, copy or export it.",
  headings: ["List", "Words", "Clues", "From"],
  count,
  shipped: "The box",
  /** @param {string} name */
  confirmDelete: (name) =>
    `Delete ${name}? Lessons that were played with it keep their cards until they are deleted too.`,
  all: "← All lists",
  /** @type {(entries: number, clues: number) => string} */
  size: (entries, clues) =>
    `${count(entries)} ${entries === 1 ? "entry" : "entries"}, ${clues ? count(clues) : "none"} with a clue.`,
  copyToChange: "It came with the box: make a copy to change it.",
  copy: "Make a copy",
  copied: "This is the copy.",
  exportCsv: "Export CSV",
  exportXlsx: "Export XLSX",
  rename: "Rename",
  newName: "New name",
  saveName: "Save the name",
  renamed: "The list is renamed.",
  addEntry: "Add an entry",
  entry: "Word or phrase",
  clue: "Clue, if any",
  addIt: "Add",
  entries: "Entries",
  search: "Search words and clues",
  /** @param {Views.ListPage} page */
  showing({ offset, entries, found, summary }) {
    if (!found) return "Nothing matches.";
    const part = entries.length < found ? `${count(offset + 1)} to ${count(offset + entries.length)} of` : "all";
    if (found === summary.size) return `Showing ${part} ${count(found)}.`;
    return found === 1 ? "1 match." : `Showing ${part} ${count(found)} matches.`;
  },
  first: "First",
  previous: "Previous",
  next: "Next",
  last: "Last",
  edit: "Edit",
  /** @type {OfText} */
  editNamed: (entry) => `Edit ${entry}`,
  save: "Save",
  cancel: "Cancel",
  remove: "Remove",
  /** @type {OfText} */
  clash: (clue) =>
    `Another device has ${clue ? `changed this clue to ${quoted(clue)}` : "removed this clue"}. ` +
    "Cancel to keep that, or press again to overrule it.",
  goneMeanwhile: "Another device has renamed or removed this entry. Save again to add yours to the list.",
  /** @type {OfText} */
  added: (entry) => `Added ${quoted(entry)}.`,
  /** @type {OfText} */
  changed: (entry) => `Saved ${quoted(entry)}.`,
  /** @type {OfText} */
  removed: (entry) => `Removed ${quoted(entry)}.`,
  undo: "Undo",
  /** @type {OfNumber} */
  makeOfMissed: (words) => `Make a list of the ${words === 1 ? "missed word" : `${words} missed words`}`,
  /** @param {string} [name] */
  made: (name) => `It is stored${name ? ` as ${quoted(name)}` : ""}, ready for the next lesson.`,
  open: "Open it",
};

export const history = {
  records: "Records",
  recordHeadings: ["Record", "Best", "By"],
  noRecords: "Finish a game to set some.",
  games: "Games",
  noGames: "No games yet.",
  noOlder: "There are no older games.",
  onTable: "now playing",
  putAside: "put aside",
  /** @type {OfText} */
  beforeScore: (name) => (/\d$/.test(name) ? ": " : " "),
  /** @type {OfNumber} */
  score: (points) => String(points).replace("-", "−"),
  /** @type {OfNumber} */
  more: (sides) => `and ${sides} more`,
  takeUp: "Take up again",
  details: "Details",
  scenario: "Scenario",
  confirmDelete: "Delete this game?",
  /** @type {OfText} */
  alsoFromCopy: (question) => `${question} This also deletes from the copy that is kept from before the last restore.`,
  newest: "Newest",
  older: "Older",
  backup: "Backup",
  download: "Download a backup",
  restore: "Restore a backup",
  confirmRestore: "Replace every game, class and list on the box with this backup?",
  confirmRestoreAgain:
    "Replace every game, class and list on the box with this backup? The last restore can then no longer be taken back.",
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
