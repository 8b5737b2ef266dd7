// A past game, question by question.

import { Folded, Hint } from "../../admin/layout.js";
import { Race } from "../../admin/scores.js";
import { html } from "../../lib/preact.js";
import { presserName } from "./sides.js";
import { words } from "./wording.js";

const { past } = words;

/** @param {{ id: number, players: string[], story: Views.BuzzerStory }} props */
export function Story({ id, players, story }) {
  const sideOf = (/** @type {number} */ seat) => story.side_of[seat];
  const roster = { ...story, players: players.map((name, seat) => ({ name, side: sideOf(seat) })) };
  const names = players.map((_, seat) => presserName(roster, seat));
  const numbered = story.scored ? words.question : words.round;
  const questions = story.questions.map(
    (question, place) => html`
      <${Folded} summary=${past.summary(numbered(place + 1), outcomeOf(question, names, story.scored))}>
        ${question.attempts.map((one) => html`<${Attempt} id=${id} attempt=${one} names=${names} sideOf=${sideOf} />`)}
        ${!question.attempts.length && html`<p>${words.news.skip}</p>`}
      <//>`,
  );
  return html`
    ${questions.length ? questions : html`<${Hint}>${past.nothing}<//>`}
    ${story.corrections.length > 0 && html`<${Corrections} story=${story} />`}`;
}

/** @type {(question: Views.QuestionStory, names: string[], scored: boolean) => string} */
function outcomeOf({ winner, attempts }, names, scored) {
  const last = attempts.at(-1);
  const seat = scored ? winner : last?.claimant;
  return last && typeof seat === "number" ? past.withPoints(names[seat], last.points) : past.nobody;
}

/** @param {{ id: number, attempt: Views.AttemptStory, names: string[], sideOf: (seat: number) => number }} props */
function Attempt({ id, attempt, names, sideOf }) {
  const { claimant, race } = attempt;
  return html`
    ${claimant !== null && html`<p><b>${rulingOf(attempt, names[claimant])}</b></p>`}
    <${Race} id=${id} race=${race} names=${names} sideOf=${sideOf} />`;
}

/** @type {(attempt: Views.AttemptStory, name: string) => string} */
function rulingOf({ right, points }, name) {
  if (right === null) return past.unruled(name);
  return words.news[right ? "right" : "wrong"](name, points);
}

/** @param {{ story: Views.BuzzerStory }} props */
function Corrections({ story: { corrections, sides } }) {
  const lines = corrections.map(({ side, points }) => html`<li>${past.withPoints(sides[side].name, points)}</li>`);
  return html`<h3>${past.corrections}</h3><ul>${lines}</ul>`;
}
