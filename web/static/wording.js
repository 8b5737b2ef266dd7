// How times, cards and verdicts are put into words, on every page.

export const KINDS = { word: "Word", number: "Number", slap: "Slap!", repeat: "Repeat", "red-blue": "Red & Blue", "three-words": "3 Words" };
export const RECORDS = { fastest: "Fastest slap", closest: "Closest finish", streak: "Longest streak" };
const REASONS = {
  letter: "wrong letter", "card-word": "that is the card’s own word", used: "already used", name: "that is a name",
  number: "that is a number", short: "too short", rude: "not that word", unknown: "not in the dictionary",
  silence: "no answer heard", twice: "say the same word twice", count: "wrong number of words",
  "not-listed": "not on the word list", "not-a-word": "not a word", unsure: "the box is not sure",
  deaf: "the box could not listen", objection: "the table objected",
};
// Made as the page loads, since the first formatter takes several frames' time.
const LIST = new Intl.ListFormat("en-GB");

export const reason = (code) => REASONS[code] ?? code ?? "";
export const plural = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;
export const listed = (names) => LIST.format(names);
export const cardName = (card) => card.word?.toUpperCase() ?? String(card.number ?? KINDS[card.kind]);
export const recordValue = ({ kind, amount }) => (kind === "streak" ? plural(amount, "card") : duration(amount));

export function duration(us) {
  if (us >= 1e6) return `${(us / 1e6).toFixed(2)} s`;
  return `${Number((us / 1000).toFixed(us < 1000 ? 2 : us < 10000 ? 1 : 0))} ms`;
}

export function asked({ starts, contains, count, twice }) {
  const letters = [starts && `starting with ${starts.toUpperCase()}`, contains && `with ${contains.toUpperCase()} in it`];
  return `${count === 3 ? "Three words" : "A word"} ${letters.filter(Boolean).join(", ")}${twice ? ", said twice" : ""}`;
}
