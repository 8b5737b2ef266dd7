// One card of a past game of Everyone.

import { Folded } from "../../../admin/layout.js";
import { html } from "../../../lib/preact.js";
import { cardName, words } from "../wording.js";
import { everyone } from "./wording.js";

const { past, screen } = everyone;

/** @param {{ number: number, play: Views.EveryoneStory, players: string[] }} props */
export function PastCard({ number, play, players }) {
  const isSkipped = play.how === "skip";
  const ending = isSkipped ? words.past.skipped : past.right(play.right.length, play.playing.length);
  const missed = isSkipped || !play.demand ? [] : play.playing.filter((seat) => !play.right.includes(seat));
  const found = play.found.map(({ word, count }) => html`<li><bdi>${word}</bdi> ${screen.times(count)}</li>`);
  return html`
    <${Folded} summary=${words.past.card(number, cardName(play.card), ending)}>
      ${play.demand && html`<p>${words.demand(play.demand)}</p>`}
      ${play.winner !== null && html`<p>${past.first(players[play.winner])}</p>`}
      <ul class="chips">${found}</ul>
      ${missed.length > 0 && html`<p>${past.missed(missed.map((seat) => players[seat]))}</p>`}
    <//>`;
}
