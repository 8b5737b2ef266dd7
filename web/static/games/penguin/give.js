// Giving a card to someone. The control names its card, and so does the command.

import { command } from "../../admin/api.js";
import { Form, SelectField, Submit } from "../../admin/controls.js";
import { useDraft } from "../../admin/drafts.js";
import { toast, toastFailure } from "../../admin/toast.js";
import { html } from "../../lib/preact.js";
import { cardName, words } from "./wording.js";

const NOBODY = "nobody";

/** @type {(game: Views.PenguinView, givable: Views.GivableCard) => string} */
function labelOf(game, { card, in_play, winner }) {
  if (in_play) return words.hosting.cardInPlay(cardName(card));
  return words.hosting.lastCard(cardName(card), winner === null ? null : game.players[winner].name);
}

/**
 * It offers the newest card until the host has begun to choose. From then on it stays with that card, though play
 * goes on.
 * @param {{ game: Views.PenguinView, cards: Views.GivableCard[] }} props
 */
export function Give({ game, cards }) {
  const [wanted, setSeat] = useDraft("give to", String(game.sides.find((side) => side.up !== null)?.up ?? NOBODY));
  const [chosen, setChosen] = useDraft("card to give", /** @type {string | null} */ (null));
  const card = chosen === null ? cards.at(0) : cards.find(({ number }) => String(number) === chosen);
  const offered = cards.map((one) => [one.number, labelOf(game, one)]);
  const here = game.players.flatMap(({ name, state }, place) => (state === "away" ? [] : [[String(place), name]]));
  const people = [...here, [NOBODY, words.hosting.nobody]];
  // If the chosen player has gone, the card must not fall to whoever comes first.
  const seat = people.some(([place]) => place === wanted) ? wanted : "";

  /** @param {string} place */
  function chooseSeat(place) {
    setSeat(place);
    if (card) setChosen(String(card.number));
  }

  async function give() {
    if (!card) return toastFailure(words.hosting.chooseCard);
    const winner = seat === NOBODY ? null : Number(seat);
    await command("give", { card: card.number, seat: winner });
    setChosen(null);
    toast(words.hosting.gave(cardName(card.card), winner === null ? null : game.players[winner].name));
  }

  return html`
    <${Form} submit=${give}>
      <${SelectField}
        label=${words.hosting.giveCard}
        options=${card ? offered : [["", "–"], ...offered]}
        value=${card?.number ?? ""}
        onValue=${setChosen}
      />
      <div class="row end">
        <${SelectField} label=${words.hosting.giveTo} options=${seat ? people : [["", "–"], ...people]} required value=${seat} onValue=${chooseSeat} />
        <${Submit}>${words.hosting.give}<//>
      </div>
    <//>`;
}
