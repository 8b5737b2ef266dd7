import { html } from "../../lib/preact.js";
import { dotted } from "../../lib/wording.js";
import { Clock } from "../../screen/clock.js";
import { Caption, captionOf } from "./caption.js";
import { CardFace, IceBreaker, Pile, tableLook } from "./cards.js";
import { Centre } from "./centre.js";
import * as everyone from "./everyone/screen.js";
import { Seats } from "./seats.js";
import { byVariant, isEveryone } from "./variants.js";
import { instructionFor, words } from "./wording.js";

/** @import { Card, Colour } from "./cards.js" */

const WORDS_RECALLED = 3;

/** @param {{ game: Views.PenguinView, stage: string }} props */
function Stage({ game, stage }) {
  return html`
    <div class=${tableLook(game)}>
      <${IceBreaker} ice=${game.ice} inUse=${game.uses_ice} />
      <div class="middle">
        <div class="centre"><${Centre} game=${game} /></div>
        <${Clock} clock=${game.clock} run="${stage} ${game.phase} ${Boolean(game.demand)} ${game.answer?.stage === "voting"}" urgent=${game.phase === "answer"} />
      </div>
      <${Pile} circle=${game.circle} />
      <${Caption} ...${captionOf(game)} />
      ${game.time_left && html`<div class="run"><${Clock} clock=${game.time_left} run="run" urgent /></div>`}
    </div>`;
}

/** @param {Views.PenguinView} game */
function progress(game) {
  const { table } = words;
  const count = game.penalty_limit ? table.outAt(game.penalty_limit) : table.cardsLeft(game.left);
  if (game.tie_break) return dotted(table.tieBreak, count);
  const used = game.used.length > 0 && table.used(game.used.slice(-WORDS_RECALLED));
  return dotted(game.minutes_left ? table.minutesLeft(game.minutes_left) : count, used);
}

/** @type {(game: Views.PenguinView) => import("../contract.js").PodiumStyle} */
function podium(game) {
  const { table } = words;
  if (isEveryone(game)) return { listed: game.ranked };
  if (game.penalty_limit) return { score: table.against };
  if (game.players.length === 1) return { heading: table.run(game.sides[0].score) };
  const tieScores = game.sides.flatMap(({ tie_score }) => tie_score ?? []).sort((one, other) => other - one);
  return game.tie_break ? { how: table.afterTieBreak(tieScores) } : {};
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
      <${IceBreaker} ice=${{ red: "s", blue: "t" }} inUse=${face === null && card.kind !== "word"} />
      <div class="middle"><${CardFace} card=${card} face=${face} /></div>
      <${Pile} circle=${circle} />
      <${Caption} big=${words.table.examples[answer]} small=${instructionFor(card.kind, { repeat_begins: false })} />
    </div>`;
}

/** @type {import("../contract.js").ScreenPart<Views.PenguinView>} */
export default {
  styles: [new URL("./screen.css", import.meta.url), new URL("./everyone/screen.css", import.meta.url)],
  Stage: byVariant(Stage, everyone.Stage),
  Seats: byVariant(Seats, everyone.Seats),
  progress,
  podium,
  pauseText: (game) => (isEveryone(game) ? everyone.pauseText(game) : null),
  examples: [
    example("word", "blue", { kind: "word", word: "glacier", red: 0, blue: 3, back: "red" }),
    example("number", "red", { kind: "number", number: 2, back: "red" }, "2"),
    example("slap", "red", { kind: "slap", back: "red" }),
    example("threeWords", "red", { kind: "three-words", back: "red" }),
  ],
};
