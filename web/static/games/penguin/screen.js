import { html } from "../../lib/preact.js";
import { dotted } from "../../lib/wording.js";
import { Clock } from "../../screen/clock.js";
import { Caption, captionOf } from "./caption.js";
import { CardFace, IceBreaker, Pile } from "./cards.js";
import { Centre } from "./centre.js";
import { Seats } from "./seats.js";
import { instructionFor, words } from "./wording.js";

/** @import { Card, Colour } from "./cards.js" */

/** @param {{ game: Views.PenguinView, stage: string }} props */
function Stage({ game, stage }) {
  return html`
    <div class="table">
      <${IceBreaker} ice=${game.ice} />
      <div class="middle">
        <div class="centre"><${Centre} game=${game} /></div>
        <${Clock} clock=${game.clock} run="${stage} ${game.phase}" urgent=${game.phase === "answer"} />
      </div>
      <${Pile} circle=${game.circle} />
      <${Caption} ...${captionOf(game)} />
    </div>`;
}

/** @param {Views.PenguinView} game */
function progress(game) {
  const { table } = words;
  const count = game.penalty_limit ? table.outAt(game.penalty_limit) : table.cardsLeft(game.left);
  if (game.tie_break) return dotted(table.tieBreak, count);
  return game.minutes_left ? table.minutesLeft(game.minutes_left) : count;
}

/**
 * A slide that shows a card, and a little later its answer.
 * @param {keyof typeof words.table.examples} answer
 * @param {Colour} circle
 * @param {Card} card
 * @param {string | null} face
 */
function example(answer, circle, card, face = null) {
  return () => html`
    <div class="table example">
      <${IceBreaker} ice=${{ red: "s", blue: "t" }} />
      <div class="middle"><${CardFace} card=${card} face=${face} /></div>
      <${Pile} circle=${circle} />
      <${Caption} big=${words.table.examples[answer]} small=${instructionFor(card.kind, { repeat_begins: false })} />
    </div>`;
}

/** @type {import("../contract.js").ScreenPart<Views.PenguinView>} */
export default {
  styles: [new URL("./screen.css", import.meta.url)],
  Stage,
  Seats,
  progress,
  podium: (game) => (game.penalty_limit ? { lowestWins: true, score: words.table.against } : {}),
  examples: [
    example("word", "blue", { kind: "word", word: "glacier", red: 0, blue: 3, back: "red" }),
    example("number", "red", { kind: "number", number: 2, back: "red" }, "2"),
    example("slap", "red", { kind: "slap", back: "red" }),
    example("threeWords", "red", { kind: "three-words", back: "red" }),
  ],
};
