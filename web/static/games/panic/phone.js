// Panic on a phone.

import { html, useState } from "../../lib/preact.js";
import { noGestures } from "../../lib/press.js";
import { dotted, say } from "../../lib/wording.js";
import { lit, unlit } from "../../play/pad.js";
import { Card, faceOf, placeOf, ROW } from "./cards.js";
import { Flight, Stacks } from "./stacks.js";
import { words } from "./wording.js";

/** @import { Act, PhonePart, PhoneProps } from "../contract.js" */

/** @param {PhoneProps<Views.PanicView, Views.BouncedCard>} props */
function Patience({ game, seat, privateView, act }) {
  const me = game.players[seat];
  const bounce = useBounce(privateView, game.cards);
  const others = game.players.filter((player) => player !== me);
  /** @type {(slot: number | null, card: number | null | undefined) => unknown} */
  const myCard = (slot, card) =>
    html`<${MyCard} card=${card} deck=${game.cards} seat=${seat} slot=${slot} act=${act} />`;
  return html`
    <div class="patience">
      <p class="notice" role="status">${me.frozen ? words.phone.frozen : noticeOf(game)}</p>
      <${Stacks} game=${game} crowdedFrom=${13} bounce=${bounce} />
      <p class="rivals">${dotted(...others.map((player) => `${player.name} ${player.left}`))}</p>
      <div id="mine" class=${me.frozen ? "frozen" : ""}>
        <div class="row">${ROW.map((slot) => myCard(slot, me.row[slot]))}</div>
        <div class="row hand">
          <p>${words.phone.reserve(me.reserve)}</p>
          ${myCard(null, me.waste_top)}
          <button type="button" class="pip back" ...${moveHandlers(act, { source: "flip" })}>
            <b>${words.phone.flip}</b><small>${me.hand}</small>
          </button>
        </div>
      </div>
    </div>`;
}

/**
 * Returns the flight of a card that fitted nowhere, unless that was before this page showed the game.
 * @param {Views.BouncedCard | null} news
 * @param {string} deck
 */
function useBounce(news, deck) {
  const [stale] = useState(news?.at);
  if (!news || news.at === stale || typeof news.bounced !== "number") return null;
  const from = `[data-card="${news.bounced}"]`;
  return html`<${Flight} number=${news.at} card=${news.bounced} deck=${deck} from=${from} bounces />`;
}

/** @param {Views.PanicView} game */
function noticeOf(game) {
  if (game.practice) return words.practice(game, "tap");
  if (game.phase === "race") return words.phone.tap;
  return game.redealt ? words.phone.redealt : say.screen.getReady;
}

/**
 * Returns the handlers that send a move. A finger acts as it lands. A click with no pointer behind it is the
 * keyboard's.
 * @param {Act} act
 * @param {object} move
 */
function moveHandlers(act, move) {
  const send = (/** @type {Event} */ event) => act(event, { type: "move", ...move });
  const onClick = (/** @type {MouseEvent} */ event) => event.detail === 0 && send(event);
  return { onPointerDown: send, onClick, ...noGestures };
}

/** @param {{ card: number | null | undefined, deck: string, seat: number, slot: number | null, act: Act }} props */
function MyCard({ card, deck, seat, slot, act }) {
  const at = placeOf(seat, slot);
  if (card === null || card === undefined) return html`<div data-at=${at}><${Card} deck=${deck} /></div>`;
  const move = slot === null ? { source: "waste", card } : { source: "row", slot, card };
  const { className, rank } = faceOf(card, deck);
  return html`
    <button type="button" class=${className} data-at=${at} data-card=${card} ...${moveHandlers(act, move)}>
      ${rank}
    </button>`;
}

/** @type {PhonePart<Views.PanicView>} */
export default {
  styles: [new URL("./cards.css", import.meta.url), new URL("./phone.css", import.meta.url)],
  pad(game, seat) {
    if (game.players[seat].computer) return lit(say.phone.comeBack);
    return game.practice ? unlit(words.phone.skip) : null;
  },
  Controls(props) {
    const { phase, players, practice } = props.game;
    return phase !== "paused" && !players[props.seat].computer && html`<${Patience} key=${practice} ...${props} />`;
  },
  score: (game, seat) => words.left(game.players[seat].left),
};
