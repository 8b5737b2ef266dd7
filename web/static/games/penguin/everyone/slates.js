// Marking slates: the host ticks the sides that are right.

import { command } from "../../../admin/api.js";
import { useHostKeys } from "../../../admin/commands.js";
import { Button, Stored, Tick } from "../../../admin/controls.js";
import { Folded } from "../../../admin/layout.js";
import { html, useRef, useState } from "../../../lib/preact.js";
import { cardName } from "../wording.js";
import { everyone } from "./wording.js";

/** @typedef {{ label: string, next: (() => unknown) | null, resume: (() => unknown) | false }} Step */

const { hosting } = everyone;

/** @type {(sides: number[], side: number) => number[]} */
const toggled = (sides, side) => (sides.includes(side) ? sides.filter((one) => one !== side) : [...sides, side]);

/** @param {Views.EveryoneView} game */
const sidesHere = ({ sides, players }) =>
  sides.map((_, side) => side).filter((side) => players.some((one) => one.side === side && one.state !== "away"));

/**
 * The box keeps the ticks, so that all the host's devices agree. They show at once, and are sent one after another.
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
 * Ticks can be made while they still write, and count once the host gives the card.
 * @param {Step & { game: Views.EveryoneView, hostView: Views.EveryoneHostView }} props
 */
export function Marking({ game, hostView, label, next, resume }) {
  const { ticked, tick, give } = useTicks(hostView.ticked, game.played);
  const here = sidesHere(game);
  const canTick = hostView.card !== null;
  const toggle = (/** @type {number} */ side) => canTick && tick(side);
  const isMarking = game.phase === "answer";
  const onward = isMarking ? give : next;
  const digits = here
    .filter((side) => side < 10)
    .flatMap((side) => ["Digit", "Numpad"].map((keys) => [`${keys}${(side + 1) % 10}`, () => toggle(side)]));
  useHostKeys({ ...Object.fromEntries(digits), right: resume || onward || undefined });
  const ticks = here.map((side) => {
    const text = hosting.keyed(side + 1, game.sides[side].name);
    return html`<${Tick} key=${side} label=${text} value=${ticked.includes(side)} onValue=${() => toggle(side)} />`;
  });
  return html`
    <fieldset class="everyone-ticks" disabled=${!canTick}><legend>${hosting.whoIsRight}</legend>${ticks}</fieldset>
    <${Button} look="primary everyone-onward" disabled=${!onward} onClick=${onward}>
      ${isMarking ? hosting.award(ticked.length) : label}
    <//>`;
}

/** @param {{ sheet: Views.HostSheet }} props */
export function Correction({ sheet: { marked, number, card, slates } }) {
  if (!marked) return null;
  const save = (/** @type {number[]} */ sides) => command("mark", { sides, card: number });
  return html`
    <${Folded} summary=${hosting.correct(cardName(card))}>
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
