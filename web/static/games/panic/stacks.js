// The stacks in the centre, and the cards on their way there.

import { keepsStill } from "../../lib/hooks.js";
import { classes, html, memo, useLayoutEffect, useRef, useState } from "../../lib/preact.js";
import { Card, faceOf, placeOf } from "./cards.js";

const FEWEST_PLACES = 4;
const FLIGHT_MS = 260;
const BOUNCE_MS = 420;

/**
 * @param {object} props
 * @param {Views.PanicView} props.game
 * @param {number} props.crowdedFrom With this many stacks, the cards are drawn smaller.
 * @param {import("../../lib/preact.js").Children} [props.bounce] A `Flight` that comes back.
 * @param {string | false} [props.note] A line beside the stacks.
 */
export function Stacks({ game, crowdedFrom, bounce, note }) {
  // Cards that were played before this page showed the game do not fly.
  const [landed] = useState(game.flights.at(-1)?.number ?? 0);
  const places = Array.from({ length: Math.max(FEWEST_PLACES, game.stacks.length) }, (_, place) => {
    const flight = game.flights.findLast((one) => one.place === place && one.number > landed);
    const back = place === 0 ? bounce : null;
    return html`<${Stack} top=${game.stacks[place]} deck=${game.cards} flight=${flight} bounce=${back} />`;
  });
  return html`<div class=${classes("stacks", places.length >= crowdedFrom && "crowded")}>${places}${note && html`<h2 class="note">${note}</h2>`}</div>`;
}

/** @param {{ top?: number | null, deck: string, flight?: Views.Flight, bounce: unknown }} props */
function TopCard({ top, deck, flight, bounce }) {
  const from = flight && `[data-at="${placeOf(flight.seat, flight.slot)}"]`;
  return html`
    <div class="slot">
      <${Card} card=${top} deck=${deck} />
      <${Flight} number=${flight?.number} card=${flight?.card} deck=${deck} from=${from} />
      ${bounce}
    </div>`;
}

const Stack = memo(TopCard);

/**
 * Draws a copy of a card that flies once for each `number`, from the element that the selector `from` finds to the
 * stack that it is drawn in. Between flights it stays there unseen, which is cheaper than making it again.
 * @param {{ number?: number, card?: number, deck: string, from?: string, bounces?: boolean }} props
 */
export function Flight({ number, card, deck, from, bounces = false }) {
  const copy = useRef(/** @type {HTMLElement | null} */ (null));

  useLayoutEffect(() => {
    const source = from && document.querySelector(from);
    if (!copy.current || !source || keepsStill()) return undefined;
    const start = source.getBoundingClientRect();
    const end = copy.current.getBoundingClientRect();
    // In the card's own sizes, so that it stays in view if the window shrinks in mid-flight.
    const [across, down] = [(start.x - end.x) / end.width, (start.y - end.y) / end.height];
    const away = `translate(${100 * across}%, ${100 * down}%) scale(${start.width / end.width})`;
    const transform = bounces ? [away, "none", away] : [away, "none"];
    const timing = { duration: bounces ? BOUNCE_MS : FLIGHT_MS, easing: "ease-out" };
    const animation = copy.current.animate({ transform, opacity: [1, 1] }, timing);
    return () => animation.cancel();
  }, [number]);

  const face = card === undefined ? null : faceOf(card, deck);
  return html`<div ref=${copy} class="${face?.className ?? "pip"} flying" aria-hidden="true">${face?.rank}</div>`;
}
