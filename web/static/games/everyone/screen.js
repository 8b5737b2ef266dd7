// Everyone on the shared screen. In a class or a crowd, it names only those who did well.

import { Art } from "../../lib/art.js";
import { classes, html } from "../../lib/preact.js";
import { dotted, say } from "../../lib/wording.js";
import { CardFace } from "../../questions/cards.js";
import { CardStage, progressOf } from "../../questions/screen.js";
import { cards, demandText } from "../../questions/wording.js";
import { Clock } from "../../screen/clock.js";
import { Joining } from "../../screen/joining.js";
import { Scoreboard } from "../../screen/seats.js";
import { isGathering } from "./view.js";
import { words } from "./wording.js";

/** @typedef {{ game: Views.EveryoneView }} Props */

const { screen } = words;
const MOST_AT_FOOT = 5;
const MOST_PIPS = 40;

/** @param {Props & { stage: string, invitation?: Views.Invitation | null }} props */
function Stage({ game, stage, invitation }) {
  if (isGathering(game)) return html`<${Gathering} game=${game} invitation=${invitation} />`;
  const showsWords = game.found.length > 0 && game.card?.kind !== "clue";
  return html`
    <${CardStage} game=${game} lines=${captionOf(game)} look=${(showsWords || !game.card) && "one-card"}>
      <div class="centre">${showsWords ? html`<${Found} game=${game} />` : html`<${Centre} game=${game} />`}</div>
      <${Clock} clock=${game.clock} run=${stage} />
    <//>`;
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
  const text = game.flipper === null ? say.screen.getReady : cards.hostFlips;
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

/** @type {(game: Views.EveryoneView) => import("../../questions/screen.js").Lines} */
function captionOf(game) {
  const { phase, card, demand, news } = game;
  if (!card) return news?.what === "heat" ? { big: say.race.deadHeat, small: screen.tapAgain } : {};
  const asked = demand && card.kind !== "clue" ? demandText(demand, game.lower_case) : undefined;
  if (phase === "answer") return { big: screen.showSlates, small: asked };
  if (asked && game.examples.length) return { big: screen.couldBe(game.examples), small: dotted(screen.tricky, asked) };
  if (phase !== "race") return { big: praiseOf(game), small: dotted(asked, countOf(game)) };
  if (card.kind === "slap") return { big: screen.slap };
  return { big: card.kind === "sound" ? undefined : asked, small: screen.instruction(card.kind, game.slates) };
}

/** @param {Views.EveryoneView} game */
function praiseOf({ news, claimant, marked, sides, players }) {
  if (news?.what === "skip") return cards.skipped;
  if (news?.what === "nobody") return screen.tricky;
  if (marked.length) return screen.marked(marked.map((side) => sides[side].name));
  if (claimant === null) return screen.wellDone;
  const first = players[claimant].name;
  return news?.what === "slap" ? screen.slapped(first) : screen.first(first);
}

/** @param {Views.EveryoneView} game */
const countOf = ({ card, found, found_more }) =>
  card?.kind !== "clue" && found.length > 0 && screen.found(found.length + found_more);

/** Draws every side alike, since a seat must not show who missed or is away. None is a pad. */
const seatOf = () => ({ look: "playing", button: null });

/** @param {Props} props */
function Seats({ game }) {
  if (isGathering(game)) return null;
  const every = game.sides.map((_, side) => side).filter((side) => game.teams || game.ranked.includes(side));
  const sides = game.teams || game.ranks_all ? every : game.ranked.slice(0, MOST_AT_FOOT);
  return html`
    <div class=${classes("everyone-foot", sides.length > MOST_AT_FOOT && "crowded")}>
      ${!game.slates && html`<${Tally} game=${game} />`}
      ${sides.length > 0 && html`<${Scoreboard} game=${game} sides=${sides} lit=${game.marked} seatOf=${seatOf} />`}
    </div>`;
}

/**
 * Draws how many have answered. The pips fill from the left, so none of them is anyone's.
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

/** @type {import("../contract.js").ScreenPart<Views.EveryoneView>} */
export default {
  styles: [new URL("./screen.css", import.meta.url)],
  Stage,
  Seats,
  progress: progressOf,
  podium: (game) => ({ listed: game.ranked }),
  pauseText: (game) => (game.lesson ? screen.waits : null),
};
