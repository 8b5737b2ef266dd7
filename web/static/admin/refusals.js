// The box words a refusal for programs, as in "clocks.race: Expected `int` >= 1". A host gets it in the page's words.

import { say } from "../lib/wording.js";

const FIELD = "[a-z][a-z_]*(?:\\.[a-z_]+|\\[[\\d.]+\\])*";
const NAMED = new RegExp(`^(${FIELD}): (.*)$`, "s");
const BOUND = /^Expected `\w+`( of length)? ([<>])= (-?\d+)/;

/**
 * Finds the control whose `data-field` has this path, or else the path of what it is part of.
 * @param {string} path
 */
function controlFor(path) {
  const controls = [...document.querySelectorAll("[data-field]")];
  const own = path.replace(/^game\./, "");
  const named = (/** @type {string} */ name) =>
    controls.find((control) => control.getAttribute("data-field")?.split(" ").includes(name));
  return named(own) ?? named(own.replace(/[.[].*/, ""));
}

/** @param {Element | undefined} control */
const labelOf = (control) => control?.firstChild?.textContent;

/** @param {string} cause */
function inWords(cause) {
  const { refusals } = say.admin;
  const [, ofLength, sign, limit] = BOUND.exec(cause) ?? [];
  if (limit && ofLength) return sign === "<" ? refusals.tooLong(Number(limit)) : refusals.empty;
  if (limit) return (sign === "<" ? refusals.tooLarge : refusals.tooSmall)(Number(limit));
  // The box counts buttons from 0, and the page from 1.
  if (/^button \d+ is used twice/.test(cause)) return refusals.sharedButton;
  if (/^there is no phone \d+/.test(cause)) return refusals.phoneGone;
  if (cause.startsWith("Expected `int")) return refusals.notWhole;
  if (/^(Expected `|Invalid (enum )?value|Object (missing|contains))/.test(cause)) return refusals.notUnderstood;
  return cause.replace(/\b[a-z]+[._][a-z_.]*[a-z]\b/g, (path) => {
    const label = labelOf(controlFor(path));
    return label ? refusals.other(label) : path;
  });
}

/**
 * Opens whatever a control is folded into.
 * @param {Element} control
 */
export function unfold(control) {
  for (let fold = control.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
}

/**
 * Returns what to tell the host, and the field on this page that it is about, if there is one.
 * @param {string} error
 */
export function plainly(error) {
  const [, path, cause = error] = NAMED.exec(error) ?? [];
  const control = path ? controlFor(path) : undefined;
  // "It has no cards" needs its subject, also where no one field is to blame.
  const label = labelOf(control) ?? (cause.startsWith("it ") && path?.replace(/^game\./, "").replace(/[\W_]+/g, " "));
  const text = label ? `${label}: ${inWords(cause)}` : inWords(cause);
  const field = /** @type {HTMLElement | null | undefined} */ (control?.querySelector("input, select"));
  return { message: text[0].toUpperCase() + text.slice(1), field };
}
