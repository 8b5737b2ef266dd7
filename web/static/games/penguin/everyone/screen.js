// Everyone on the shared screen. In a class or a crowd, it names only those who did well.

import { Art } from "../../../lib/art.js";
import { colourOf, wornBy } from "../../../lib/games.js";
import { classes, html } from "../../../lib/preact.js";
import { dotted, say } from "../../../lib/wording.js";
import { Clock } from "../../../screen/clock.js";
import { Joining } from "../../../screen/joining.js";
import { Seat, SeatRow } from "../../../screen/seats.js";
import { Caption } from "../caption.js";
import { CardFace, IceBreaker, Pile, tableLook } from "../cards.js";
import { isGathering } from "../variants.js";
import { words } from "../wording.js";
import { everyone } from "./wording.js";

/** @typedef {{ game: Views.EveryoneView }} Props */

const { screen } = everyone;
const MOST_AT_FOOT = 5;
const MOST_PIPS = 40;

/** @param {Props & { stage: string, invitation: Views.Invitation | null }} props */
export function Stage({ game, stage, invitation }) {
  if (isGathering(game)) return html`<${Gathering} game=${game} invitation=${invitation} />`;
  const showsWords = game.found.length > 0 && game.card?.kind !== "clue";
  return html`
    <div class=${classes(tableLook(game), (showsWords || !game.card) && "one-card")}>
      <${IceBreaker} ice=${game.ice} inUse=${game.uses_ice} />
      <div class="middle">
        <div class="centre">${showsWords ? html`<${Found} game=${game} />` : html`<${Centre} game=${game} />`}</div>
        <${Clock} clock=${game.clock} run=${stage} />
      </div>
      <${Pile} circle=${game.circle} />
      <${Caption} ...${captionOf(game)} />
    </div>`;
}

/** @param {Props & { invitation: Views.Invitation | null }} props */
function Gathering({ game, invitation }) {
  return html`
    <div class="everyone-gathering">
      <${Joining} invitation=${invitation} label=${screen.room} />
      <div>
        <h2>${screen.gathering}</h2>
        <p>${game.players.some(({ button }) => button === null) && screen.pickName}</p>
        <p><b>${screen.here(game.here, game.players.length)}</b></p>
      </div>
    </div>`;
}

/** @param {Props} props */
function Centre({ game }) {
  if (game.card) return html`<${CardFace} card=${game.card} face=${game.face} />`;
  const text = game.flipper === null ? say.screen.getReady : words.table.hostFlips;
  return html`<div class="card ready"><${Art} name="penguin" /><b>${text}</b></div>`;
}

/** @param {Props} props */
function Found({ game: { found, found_more } }) {
  const letters = found.reduce((sum, { word, count }) => sum + word.length + (count > 1 ? 5 : 3), found_more ? 14 : 0);
  const chips = found.map(
    ({ word, count }) => html`<li dir="auto">${word}${count > 1 && html` <small>${screen.times(count)}</small>`}</li>`,
  );
  return html`
    <ul class="card everyone-found" style=${{ "--letters": letters }}>
      ${chips}${found_more > 0 && html`<li class="more">${screen.more(found_more)}</li>`}
    </ul>`;
}

/** @type {(game: Views.EveryoneView) => import("../caption.js").Lines} */
function captionOf(game) {
  const { phase, card, demand, news } = game;
  if (!card) return news?.what === "heat" ? { big: words.captions.deadHeat, small: screen.tapAgain } : {};
  const asked = demand && card.kind !== "clue" ? words.demand(demand, game.lower_case) : undefined;
  if (phase === "answer") return { big: screen.showSlates, small: asked };
  if (asked && game.examples.length) return { big: screen.couldBe(game.examples), small: dotted(screen.tricky, asked) };
  if (phase !== "race") return { big: praiseOf(game), small: dotted(asked, countOf(game)) };
  if (card.kind === "slap") return { big: screen.slap };
  return { big: card.kind === "sound" ? undefined : asked, small: screen.instruction(card.kind, game.slates) };
}

/** @param {Views.EveryoneView} game */
function praiseOf({ news, claimant, marked, sides, players }) {
  if (news?.what === "skip") return words.captions.unwon.skip;
  if (news?.what === "nobody") return screen.tricky;
  if (marked.length) return screen.marked(marked.map((side) => sides[side].name));
  if (claimant === null) return screen.wellDone;
  const first = players[claimant].name;
  return news?.what === "slap" ? screen.slapped(first) : screen.first(first);
}

/** @param {Views.EveryoneView} game */
const countOf = ({ card, found, found_more }) =>
  card?.kind !== "clue" && found.length > 0 && screen.found(found.length + found_more);

/** @param {Props} props */
export function Seats({ game }) {
  if (isGathering(game)) return null;
  const every = game.sides.map((_, side) => side).filter((side) => game.teams || game.ranked.includes(side));
  const sides = game.teams || game.ranks_all ? every : game.ranked.slice(0, MOST_AT_FOOT);
  const seats = sides.map((side) => {
    const { name, score } = game.sides[side];
    const look = game.marked.includes(side) ? "claims" : "playing";
    return html`<${Seat} key=${side} name=${name} side=${colourOf(game, side)} wears=${wornBy(game, side)} score=${score} look=${look} />`;
  });
  return html`
    <div class=${classes("everyone-foot", seats.length > MOST_AT_FOOT && "crowded")}>
      ${!game.slates && html`<${Tally} game=${game} />`}
      ${seats.length > 0 && html`<${SeatRow}>${seats}<//>`}
    </div>`;
}

/**
 * The pips fill from the left, so none of them is anyone's.
 * @param {Props} props
 */
function Tally({ game: { here, answered, card } }) {
  const count = Math.min(here, MOST_PIPS);
  const filled = Math.floor((answered * count) / (here || 1));
  const pips = Array.from({ length: count }, (_, n) => html`<i class=${n < filled ? "in" : ""} />`);
  const isAsked = card && card.kind !== "slap";
  return html`
    <div class="everyone-tally">
      <b>${isAsked ? screen.answered(answered, here) : screen.playing(here)}</b>
      <div class="pips" aria-hidden="true">${pips}</div>
    </div>`;
}

/** @param {Views.EveryoneView} game */
export const pauseText = (game) => (game.lesson ? screen.waits : null);
