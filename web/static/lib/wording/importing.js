// What the admin page says while a teacher's file is read.

import { plural } from "./phrases.js";

/** @import { OfNumber, OfText } from "./phrases.js" */

export const importing = {
  /** @type {OfText} */
  file: (what) => `${what} file (CSV, TSV, XLSX, XLS, ODS or text)`,
  paste: "Or paste it here",
  previewPasted: "Preview pasted list",
};

export const roster = {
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
