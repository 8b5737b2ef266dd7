// What the admin page says about stored word lists and games.

import { plural } from "./phrases.js";

export const wordLists = {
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

export const history = {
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
