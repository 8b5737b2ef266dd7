// What the host sees of a card, in play and in a past game.

import { Folded, Hint } from "../admin/layout.js";
import { html } from "../lib/preact.js";
import { cardName, cards, demandText } from "./wording.js";

/** @import { Children } from "../lib/preact.js" */
/** @import { Card, CardGame } from "./cards.js" */
/** @typedef {{ card: Card | null, demand: Views.Demand | null, examples: string[] }} Secret */

/**
 * Draws the card and its answers for the host alone. A card that has ended stays for as long as the room sees it.
 * @param {{ game: CardGame, hostView: Secret }} props
 */
export function HostsCard({ game, hostView }) {
  const { card, demand, examples } = game.phase === "result" ? { examples: [], ...game } : hostView;
  if (!card) return html`<div class="secret"><${Hint}>${cards.noCard}<//></div>`;
  return html`
    <div class="secret">
      <b class=${card.kind === "clue" && "clue"}>${cardName(card)}</b>
      ${demand && html`<p>${demandText(demand)}</p>`}
      ${examples.length > 0 && card.kind !== "clue" && html`<${Hint}>${cards.suchAs(examples)}<//>`}
    </div>`;
}

/**
 * Draws one card of a past game, folded under its number, its name and how it ended.
 * @param {{ place: number, play: { card: Card, demand: Views.Demand | null }, ending: string, children: Children }} props
 */
export function PastCard({ place, play: { card, demand }, ending, children }) {
  return html`
    <${Folded} summary=${cards.past(place + 1, cardName(card), ending)}>
      ${demand && html`<p>${demandText(demand)}</p>`}
      ${children}
    <//>`;
}
