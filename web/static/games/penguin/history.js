// A past game, card by card.

import { Race } from "../../admin/scores.js";
import { html } from "../../lib/preact.js";
import { reasonText } from "../../lib/wording.js";
import { PastCard } from "../../questions/admin.js";
import { cards } from "../../questions/wording.js";
import { words } from "./wording.js";

/** @param {{ id: number, players: string[], history: Views.CardStory[] }} props */
export function History({ id, players, history }) {
  return history.map(
    (play, place) => html`
      <${PastCard} place=${place} play=${play} ending=${endingOf(play, players)}>
        ${play.misses.map((miss) => html`<p>${missLine(miss, players)}</p>`)}
        ${play.races.map((race) => html`<${Race} id=${id} race=${race} names=${players} />`)}
      <//>`,
  );
}

/** @type {(play: Views.CardStory, players: string[]) => string} */
function endingOf(play, players) {
  if (play.winner === null) return play.how === "skip" ? cards.wasSkipped : words.past.nobody;
  const name = players[play.winner];
  return [play.how === "given" ? words.past.givenTo(name) : name, ...play.words].join(" ");
}

/** @type {(miss: Views.CardStory["misses"][0], players: string[]) => string} */
function missLine(miss, players) {
  const parts = [words.captions.missed(players[miss.seat]), miss.words?.join(" "), reasonText(miss.reason)];
  return parts.filter(Boolean).join(": ");
}
