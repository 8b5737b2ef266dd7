// Penguin Panic on the shared screen.

import { html } from "../../lib/preact.js";
import { dotted } from "../../lib/wording.js";
import { CardFace } from "../../questions/cards.js";
import { CardStage, progressOf } from "../../questions/screen.js";
import { cards, instructionFor } from "../../questions/wording.js";
import { Clock } from "../../screen/clock.js";
import { captionOf } from "./caption.js";
import { Centre } from "./centre.js";
import { Seats } from "./seats.js";
import { words } from "./wording.js";

/** @import { Card, Colour } from "../../questions/cards.js" */

const WORDS_RECALLED = 3;

/** @param {{ game: Views.PenguinView, stage: string }} props */
function Stage({ game, stage }) {
  const run = `${stage} ${game.phase} ${Boolean(game.demand)} ${game.answer?.stage === "voting"}`;
  return html`
    <${CardStage} game=${game} lines=${captionOf(game)}>
      <div class="centre"><${Centre} game=${game} /></div>
      <${Clock} clock=${game.clock} run=${run} urgent=${game.phase === "answer"} />
      ${game.time_left && html`<div class="run"><${Clock} clock=${game.time_left} run="run" urgent /></div>`}
    <//>`;
}

/** @param {Views.PenguinView} game */
function progress(game) {
  const count = game.penalty_limit ? words.screen.outAt(game.penalty_limit) : cards.cardsLeft(game.left);
  if (game.tie_break) return dotted(words.screen.tieBreak, count);
  const used = game.used.length > 0 && words.screen.used(game.used.slice(-WORDS_RECALLED));
  return dotted(game.minutes_left ? progressOf(game) : count, used);
}

/** @type {(game: Views.PenguinView) => import("../contract.js").PodiumStyle} */
function podium(game) {
  const { screen } = words;
  if (game.penalty_limit) return { score: screen.against };
  if (game.players.length === 1) return { heading: screen.run(game.sides[0].score) };
  const tieScores = game.sides.flatMap(({ tie_score }) => tie_score ?? []).sort((one, other) => other - one);
  return game.tie_break ? { how: screen.afterTieBreak(tieScores) } : {};
}

/**
 * Returns a slide that shows a card, and a little later its answer.
 * @param {keyof typeof words.screen.examples} answer
 * @param {Colour} circle
 * @param {Card} card
 * @param {string | null} face
 */
function example(answer, circle, card, face = null) {
  const game = { card, circle, ice: { red: "s", blue: "t" }, uses_ice: face === null && card.kind !== "word" };
  const lines = { big: words.screen.examples[answer], small: instructionFor(card.kind, { repeat_begins: false }) };
  return () =>
    html`<${CardStage} game=${game} lines=${lines} look="example"><${CardFace} card=${card} face=${face} /><//>`;
}

/** @type {import("../contract.js").ScreenPart<Views.PenguinView>} */
export default {
  styles: [new URL("./screen.css", import.meta.url)],
  Stage,
  Seats,
  progress,
  podium,
  examples: [
    example("word", "blue", { kind: "word", word: "glacier", red: 0, blue: 3, back: "red" }),
    example("number", "red", { kind: "number", number: 2, back: "red" }, "2"),
    example("slap", "red", { kind: "slap", back: "red" }),
    example("threeWords", "red", { kind: "three-words", back: "red" }),
  ],
};
