// What the admin page says while a teacher's file is read.

import { plural } from "./phrases.js";

/** @import { OfNumber, OfText } from "./phrases.js" */

export const importing = {
  /** @type {OfText} */
  file: (what) => `${what} file (Excel, Word, ODS, CSV or text)`,
  paste: "Or paste it here",
  previewPasted: "Preview pasted list",
  reading: "Reading…",
  discard: "Discard",
  /** @type {OfText} */
  nameTaken: (name) => `You already have one called ${name}. Store this beside it, with the same name?`,
  /** @type {OfText} */
  question: (doubt) => `The box is not sure: ${doubt}.`,
  sheet: "Sheet",
  firstRow: "First row",
  /** @type {(number: number, cells: string[]) => string} */
  row: (number, cells) => `${number}: ${cells.filter(Boolean).join(", ").slice(0, 24)}`,
  order: "Name order",
  orders: { "first-last": "First name first", "last-first": "Surname first" },
  encoding: "Encoding",
  /** @type {Record<string, string>} */
  encodings: {
    "utf-8": "Unicode",
    "utf-16": "Unicode",
    cp1252: "Western European",
    "mac-roman": "Western, old Mac",
    cp850: "Western, DOS",
    cp1250: "Central European",
    "iso8859-2": "Central European",
    cp1257: "Baltic",
    cp1254: "Turkish",
    cp1253: "Greek",
    cp1251: "Cyrillic",
    "koi8-r": "Cyrillic",
    cp1255: "Hebrew",
    cp1256: "Arabic",
    cp874: "Thai",
    cp1258: "Vietnamese",
    gb18030: "Simplified Chinese",
    big5hkscs: "Traditional Chinese",
    cp932: "Japanese",
    euc_jp: "Japanese",
    cp949: "Korean",
  },
  /** @type {(title: string | undefined, name: string) => string} */
  encodingNamed: (title, name) => `${title ?? "Unicode"} (${name})`,
  separator: "Split at",
  separators: {
    comma: "Commas",
    semicolon: "Semicolons",
    tab: "Tabs",
    bar: "Bars |",
    gap: "Wide gaps",
    space: "Every space",
    dash: "Dashes -",
    slash: "Slashes /",
    none: "Nothing",
  },
  chooseReading: "Tap the one that is right, or say below what each column holds.",
  noReading: "Say below what each column holds.",
  more: "and more",
  takeThese: "Take these",
  /** @type {OfText} */
  take: (some) => `Take ${some}`,
  table: "The file",
  headings: { row: "Row", result: "Taken" },
  /** @type {OfNumber} */
  slide: (columns) => `It has ${columns} columns: slide the table sideways for any that are hidden.`,
  /** @type {OfNumber} */
  column: (number) => `Column ${number}`,
  /** @type {OfNumber} */
  takeRow: (number) => `Take row ${number}`,
  /** @type {OfText} */
  left: (why) => `Left: ${why}`,
  /** @type {OfNumber} */
  leftRows: (count) => `${plural(count, "row")} left out, wholly or in part. Each says why, below.`,
  /** @type {(shown: number, all: number) => string} */
  someRows: (shown, all) => `These are ${shown} of ${all.toLocaleString("en-GB")} rows: the first, and those left out.`,
};

export const roster = {
  title: "Add a class",
  privacy: "Only names and teams are kept. Ids, addresses and other columns never are.",
  source: "Class list",
  roles: {
    skip: "Leave",
    name: "Whole name",
    first: "First name",
    last: "Surname",
    team: "Team",
    preferred: "Goes by",
    particle: "van, de…",
    "second-last": "Second surname",
    "preferred-last": "Preferred surname",
  },
  chooseColumns: "Say below which column has the whole name or the first name.",
  /** @type {OfNumber} */
  count: (size) => plural(size, "pupil"),
  beside: " in teams",
  /** @type {OfNumber} */
  found: (count) => `Preview: ${plural(count, "pupil")}`,
  name: "Name of the class",
  store: "Store this class",
  /** @type {OfText} */
  stored: (name) => `${name} is stored.`,
};

export const wordImport = {
  title: "Add a word list",
  about: "A definition or translation beside a word becomes its clue.",
  source: "Word list",
  roles: {
    skip: "Leave",
    word: "Words",
    clue: "Clues",
    option: "Quiz option",
    key: "Right option (A or 1)",
    "key-from-0": "Right option (from 0)",
  },
  chooseColumns: "Say below which column has the words.",
  /** @type {OfNumber} */
  count: (size) => plural(size, "word"),
  beside: " with clues",
  /** @type {(words: number, clues: number, skipped: number) => string} */
  found: (words, clues, skipped) =>
    `Preview: ${plural(words, "word")}, ${clues ? `${plural(clues, "clue")}, ` : ""}${skipped} skipped`,
  name: "Name of the list",
  store: "Store this list",
  stored: "The list is stored. Choose it when you start a game or a lesson.",
};
