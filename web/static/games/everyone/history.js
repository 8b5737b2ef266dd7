// A past game of Everyone, card by card.

import { html } from "../../lib/preact.js";
import { PastCard } from "../../questions/admin.js";
import { cards } from "../../questions/wording.js";
import { words } from "./wording.js";

const { past, screen } = words;

/** @param {{ players: string[], history: Views.EveryoneStory[] }} props */
export function History({ players, history }) {
  return history.map((play, place) => {
    const isSkipped = play.how === "skip";
    const ending = isSkipped ? cards.wasSkipped : past.right(play.right.length, play.playing.length);
    const missed = isSkipped || !play.demand ? [] : play.playing.filter((seat) => !play.right.includes(seat));
    const found = play.found.map(({ word, count }) => html`<li><bdi>${word}</bdi> ${screen.times(count)}</li>`);
    return html`
      <${PastCard} place=${place} play=${play} ending=${ending}>
        ${play.winner !== null && html`<p>${past.first(players[play.winner])}</p>`}
        <ul class="chips">${found}</ul>
        ${missed.length > 0 && html`<p>${past.missed(missed.map((seat) => players[seat]))}</p>`}
      <//>`;
  });
}
