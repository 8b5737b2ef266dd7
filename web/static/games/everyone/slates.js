// Marking slates: the host ticks the sides that are right.

import { command, Onward } from "../../admin/commands.js";
import { Stored, Tick } from "../../admin/controls.js";
import { Folded } from "../../admin/layout.js";
import { html, useRef, useState } from "../../lib/preact.js";
import { cardName } from "../../questions/wording.js";
import { words } from "./wording.js";

const { host } = words;

/** @type {(sides: number[], side: number) => number[]} */
const toggled = (sides, side) => (sides.includes(side) ? sides.filter((one) => one !== side) : [...sides, side]);

/** @param {Views.EveryoneView} game */
const sidesHere = ({ sides, players }) =>
  sides.map((_, side) => side).filter((side) => players.some((one) => one.side === side && one.state !== "away"));

/**
 * Returns the ticked slates, and the ways to change and to mark them. The box keeps the ticks, so that all the host's
 * devices agree. They show at once, and are sent one after another.
 * @param {number[]} kept
 * @param {number} card
 */
function useTicks(kept, card) {
  // The ref is right at once, and the state only at the next drawing.
  const unsent = useRef(/** @type {number[] | null} */ (null));
  const [shown, show] = useState(unsent.current);
  const queue = useRef(/** @type {Promise<unknown>} */ (Promise.resolve()));

  /** @type {(verb: string, sides: number[]) => Promise<unknown>} */
  function send(verb, sides) {
    queue.current = queue.current.catch(() => null).then(() => command(verb, { sides, card }));
    return queue.current;
  }

  /** @param {number} side */
  async function tick(side) {
    const mine = toggled(unsent.current ?? kept, side);
    unsent.current = mine;
    show(mine);
    try {
      await send(mine.includes(side) ? "tick" : "untick", [side]);
    } finally {
      if (unsent.current === mine) unsent.current = null;
      show(unsent.current);
    }
  }

  return { ticked: shown ?? kept, tick, give: () => send("mark", unsent.current ?? kept) };
}

/**
 * Draws a tick box for each slate. Ticks can be made while pupils still write, and count once the host gives the card.
 * @param {{ game: Views.EveryoneView, hostView: Views.EveryoneHostView, label: string, next: (() => unknown) | false }} props
 */
export function Marking({ game, hostView, label, next }) {
  const { ticked, tick, give } = useTicks(hostView.ticked, game.played);
  const here = sidesHere(game);
  const canTick = hostView.card !== null;
  const toggle = (/** @type {number} */ side) => canTick && tick(side);
  const isMarking = game.phase === "answer";
  const step = isMarking ? { label: host.award(ticked.length), next: give } : { label, next };
  const digits = here
    .filter((side) => side < 10)
    .flatMap((side) => ["Digit", "Numpad"].map((keys) => [`${keys}${(side + 1) % 10}`, () => toggle(side)]));
  const ticks = here.map((side) => {
    const text = host.keyed(side + 1, game.sides[side].name);
    return html`<${Tick} key=${side} label=${text} value=${ticked.includes(side)} onValue=${() => toggle(side)} />`;
  });
  return html`
    <fieldset class="everyone-ticks" disabled=${!canTick}><legend>${host.whoIsRight}</legend>${ticks}</fieldset>
    <${Onward} game=${game} keys=${Object.fromEntries(digits)} ...${step} />`;
}

/** @param {{ sheet: Views.HostSheet }} props */
export function Correction({ sheet: { marked, number, card, slates } }) {
  if (!marked) return null;
  const save = (/** @type {number[]} */ sides) => command("mark", { sides, card: number });
  return html`
    <${Folded} summary=${host.correct(cardName(card))}>
      <${Stored} control=${Marks} slates=${slates} value=${marked} save=${save} />
    <//>`;
}

/** @param {{ slates: Views.HostSheet["slates"], value: number[], onValue: (sides: number[]) => unknown }} props */
function Marks({ slates, value, onValue }) {
  const ticks = slates.map(([side, name]) => {
    const toggle = () => onValue(toggled(value, side));
    return html`<${Tick} key=${side} label=${name} value=${value.includes(side)} onValue=${toggle} />`;
  });
  return html`<div class="everyone-ticks">${ticks}</div>`;
}
