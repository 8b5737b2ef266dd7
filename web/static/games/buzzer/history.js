// A past game, question by question.

import { Folded, Hint } from "../../admin/layout.js";
import { Race } from "../../admin/scores.js";
import { presserName } from "../../lib/news.js";
import { html } from "../../lib/preact.js";
import { say, withPoints } from "../../lib/wording.js";
import { words } from "./wording.js";

const { past } = words;

/** @param {{ id: number, players: string[], history: Views.BuzzerStory }} props */
export function History({ id, players, history }) {
  const sideOf = (/** @type {number} */ seat) => history.side_of[seat];
  const roster = { ...history, players: players.map((name, seat) => ({ name, side: sideOf(seat) })) };
  const names = players.map((_, seat) => presserName(roster, seat));
  const numbered = history.scored ? words.question : words.round;
  const questions = history.questions.map(
    (question, place) => html`
      <${Folded} summary=${past.summary(numbered(place + 1), outcomeOf(question, names, history.scored))}>
        ${question.attempts.map((one) => html`<${Attempt} id=${id} attempt=${one} names=${names} sideOf=${sideOf} />`)}
        ${!question.attempts.length && html`<p>${say.news.plain.skip}</p>`}
      <//>`,
  );
  return html`
    ${questions.length ? questions : html`<${Hint}>${past.nothing}<//>`}
    ${history.corrections.length > 0 && html`<${Corrections} history=${history} />`}`;
}

/** @type {(question: Views.QuestionStory, names: string[], scored: boolean) => string} */
function outcomeOf({ winner, attempts }, names, scored) {
  const last = attempts.at(-1);
  const seat = scored ? winner : last?.claimant;
  return last && typeof seat === "number" ? withPoints(names[seat], last.points) : past.nobody;
}

/** @param {{ id: number, attempt: Views.AttemptStory, names: string[], sideOf: (seat: number) => number }} props */
function Attempt({ id, attempt, names, sideOf }) {
  const { claimant, race } = attempt;
  return html`
    ${claimant !== null && html`<p><b>${rulingOf(attempt, names[claimant])}</b></p>`}
    <${Race} id=${id} race=${race} names=${names} colourAt=${sideOf} />`;
}

/** @type {(attempt: Views.AttemptStory, name: string) => string} */
function rulingOf({ right, points }, name) {
  if (right === null) return past.unruled(name);
  return say.news[right ? "right" : "wrong"](name, points);
}

/** @param {{ history: Views.BuzzerStory }} props */
function Corrections({ history: { corrections, sides } }) {
  const lines = corrections.map(({ side, points }) => html`<li>${withPoints(sides[side].name, points)}</li>`);
  return html`<h3>${past.corrections}</h3><ul>${lines}</ul>`;
}
