// Giving a card to someone. The control names its card, and so does the command.

import { command } from "../../admin/commands.js";
import { Form, SelectField, Submit } from "../../admin/controls.js";
import { useDraft } from "../../admin/drafts.js";
import { toast, toastFailure } from "../../admin/toast.js";
import { html } from "../../lib/preact.js";
import { cardName } from "../../questions/wording.js";
import { words } from "./wording.js";

const NOBODY = "nobody";

/** @type {(game: Views.PenguinView, givable: Views.GivableCard) => string} */
function labelOf(game, { card, in_play, winner }) {
  if (in_play) return words.host.cardInPlay(cardName(card));
  return words.host.lastCard(cardName(card), winner === null ? null : game.players[winner].name);
}

/**
 * Draws the form that gives a card. It offers the newest until the host has begun to choose, and then stays with that
 * card, though play goes on.
 * @param {{ game: Views.PenguinView, cards: Views.GivableCard[] }} props
 */
export function Give({ game, cards }) {
  const [wanted, setSeat] = useDraft("give to", String(game.sides.find((side) => side.up !== null)?.up ?? NOBODY));
  const [chosen, setChosen] = useDraft("card to give", /** @type {string | null} */ (null));
  const card = chosen === null ? cards.at(0) : cards.find(({ number }) => String(number) === chosen);
  const offered = cards.map((one) => [one.number, labelOf(game, one)]);
  const here = game.players.flatMap(({ name, state }, place) => (state === "away" ? [] : [[String(place), name]]));
  const people = [...here, [NOBODY, words.host.nobody]];
  // If the chosen player has gone, the card must not fall to whoever comes first.
  const seat = people.some(([place]) => place === wanted) ? wanted : "";

  /** @param {string} place */
  function chooseSeat(place) {
    setSeat(place);
    if (card) setChosen(String(card.number));
  }

  async function give() {
    if (!card) return toastFailure(words.host.chooseCard);
    const winner = seat === NOBODY ? null : Number(seat);
    await command("give", { card: card.number, seat: winner });
    setChosen(null);
    toast(words.host.gave(cardName(card.card), winner === null ? null : game.players[winner].name));
  }

  return html`
    <${Form} submit=${give}>
      <${SelectField}
        label=${words.host.giveCard}
        options=${card ? offered : [["", "–"], ...offered]}
        value=${card?.number ?? ""}
        onValue=${setChosen}
      />
      <div class="row end">
        <${SelectField} label=${words.host.giveTo} options=${seat ? people : [["", "–"], ...people]} required value=${seat} onValue=${chooseSeat} />
        <${Submit}>${words.host.give}<//>
      </div>
    <//>`;
}
