// The cards of Penguin Panic.

import { art, h, mark } from "../dom.js";
import { KINDS } from "../wording.js";

const marked = (letter, colour) => h(`span.marked.${colour}`, letter.toUpperCase(), mark(colour));

export function cardFace(card) {
  if (card.kind === "number") return h(".card.number", h("b", String(card.number)));
  if (card.kind !== "word") return h(".card.penguin", art(card.kind), h("b", KINDS[card.kind]));
  const letters = [...card.word].map((letter, place) =>
    place === card.red ? marked(letter, "red") : place === card.blue ? marked(letter, "blue") : letter.toUpperCase());
  return h(".card.word", { "--letters": letters.length }, h("b", letters));
}

export const iceBreaker = (ice) => h(".side", h(".ice", ice && [marked(ice.red, "red"), marked(ice.blue, "blue")]), h("p", "Ice Breaker"));

export const pile = (circle) =>
  h(".side", h(".pile", h(`.circle.${circle ?? "unknown"}`, circle ? mark(circle) : "?")), h("p", circle ? `Circle: ${circle}` : "Circle"));

export function rule(card, repeatBegins) {
  return {
    word: "Find the letter that matches the circle. Slap, and say a word that starts with it.",
    number: "Say the number in your head. Slap, and say a word that starts the same way.",
    slap: "No words needed. The first slap wins 2!",
    repeat: `Slap, and say a word twice. It must ${repeatBegins ? "start with" : "contain"} the Ice Breaker letter that matches the circle.`,
    "red-blue": "Slap, and say a word that starts with the Ice Breaker letter matching the circle, and has the other one in it.",
    "three-words": "Slap, and say three words that start with the Ice Breaker letter matching the circle.",
  }[card.kind];
}
