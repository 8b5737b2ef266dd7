// A past game, card by card.

import { Folded } from "../../admin/layout.js";
import { Race } from "../../admin/scores.js";
import { html } from "../../lib/preact.js";
import { reasonText } from "../../lib/wording.js";
import { PastCard } from "./everyone/story.js";
import { cardName, words } from "./wording.js";

/** @param {{ id: number, players: string[], story: (Views.CardStory | Views.EveryoneStory)[] }} props */
export function Story({ id, players, story }) {
  return story.map((play, place) => {
    return html`<${"found" in play ? PastCard : RacedCard} id=${id} number=${place + 1} play=${play} players=${players} />`;
  });
}

/** @param {{ id: number, number: number, play: Views.CardStory, players: string[] }} props */
function RacedCard({ id, number, play, players }) {
  return html`
    <${Folded} summary=${words.past.card(number, cardName(play.card), endingOf(play, players))}>
      ${play.demand && html`<p>${words.demand(play.demand)}</p>`}
      ${play.misses.map((miss) => html`<p>${missLine(miss, players)}</p>`)}
      ${play.races.map((race) => html`<${Race} id=${id} race=${race} names=${players} />`)}
    <//>`;
}

/** @type {(play: Views.CardStory, players: string[]) => string} */
function endingOf(play, players) {
  if (play.winner === null) return play.how === "skip" ? words.past.skipped : words.past.nobody;
  const name = players[play.winner];
  return [play.how === "given" ? words.past.givenTo(name) : name, ...play.words].join(" ");
}

/** @type {(miss: Views.CardStory["misses"][0], players: string[]) => string} */
function missLine(miss, players) {
  const parts = [words.captions.missed(players[miss.seat]), miss.words?.join(" "), reasonText(miss.reason)];
  return parts.filter(Boolean).join(": ");
}
