import { classes, html } from "../../lib/preact.js";
import { Countdown } from "./countdown.js";
import { newsText } from "./news.js";
import { Order } from "./order.js";
import { Seats } from "./seats.js";
import { aboutQuestion, isScored } from "./sides.js";
import { Signal } from "./signal.js";
import { words } from "./wording.js";

/** @param {{ game: Views.BuzzerView, stage: string }} props */
function Stage({ game, stage }) {
  // Open buttons have the whole width, so that shape tells them from a claim as well as colour.
  const showsOrder = game.phase !== "race" && game.order.length > 0;
  const run = `${stage} ${game.phase} ${game.question} ${game.claimant}`;
  return html`
    <div class="buzzer-stage">
      <div class="buzzer-main">
        <p class="buzzer-question">${aboutQuestion(game).map((fact) => html`<b>${fact}</b>`)}</p>
        <${Signal} game=${game} />
        <div class="buzzer-under">
          <${News} game=${game} />
          ${game.clock && html`<${Countdown} key=${run} clock=${game.clock} urgent=${game.phase === "answer"} />`}
        </div>
      </div>
      ${showsOrder && html`<${Order} game=${game} />`}
    </div>`;
}

/** @param {{ game: Views.BuzzerView }} props */
function News({ game }) {
  const text = newsText(game);
  return html`
    <p class=${classes("buzzer-news", game.news?.what)} style=${{ "--letters": text.length || 1 }} aria-live="polite">
      ${text}
    </p>`;
}

/** @type {import("../contract.js").ScreenPart<Views.BuzzerView>} */
export default {
  styles: [new URL("./screen.css", import.meta.url)],
  Stage,
  Seats,
  progress: (game) => (isScored(game) ? "" : words.screen.howToFinish),
  podium: (game) => ({
    unranked: !isScored(game),
    listed: [...game.sides.keys()].filter((side) => !game.sides[side].removed),
  }),
};
