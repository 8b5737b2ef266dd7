// Ways of putting numbers and names into words.

// Made as the page loads, since the first formatter takes several frames' time.
const LIST = new Intl.ListFormat("en-GB");

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} names */
export const listed = (names) => LIST.format(names);

/**
 * Lists up to `most` names, and counts the rest.
 * @type {(names: string[], most: number) => string}
 */
export const someOf = (names, most) =>
  listed(names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} more`] : names);

/** @param {string} text */
export const quoted = (text) => `“${text}”`;

/**
 * Joins short remarks on one line, without those that do not apply.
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
 * Returns a margin as a stopwatch would give it, with as many places as it takes to see any.
 * @param {number} us
 */
export const seconds = (us) => `${(us / 1e6).toFixed(us >= 1000 ? 3 : us >= 100 ? 4 : 6)} s`;

/** @param {number} us */
export const gap = (us) => `+${seconds(us)}`;

/** @typedef {(text: string) => string} OfText */
/** @typedef {(count: number) => string} OfNumber */

/** @type {OfNumber} */
export const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);

/** @type {(text: string, points: number) => string} */
export const withPoints = (text, points) => (points ? `${text} ${signed(points)}` : text);
