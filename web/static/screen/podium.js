import { Art, scarf } from "../lib/art.js";
import { colourOf, partOf, sidesOf, wornBy } from "../lib/games.js";
import { Name } from "../lib/name.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Records } from "./records.js";

/** @import { AnyGame, Side } from "../games/contract.js" */
/** @typedef {Side & { side: number, colour: number, wears?: import("../lib/art.js").Wears, won: boolean, place: number }} Ranked */

const STEPS = 3;
const MOST_OTHERS = 7;
const CONFETTI = 14;

/** @param {{ game: AnyGame }} props */
export function Podium({ game }) {
  const { cheer, how, score = String, unranked, listed, ...style } = partOf("screen", game.game).podium?.(game) ?? {};
  const ranked = rank(game);
  const named = listed ? ranked.filter(({ side }) => listed.includes(side)) : ranked;
  const heading = style.heading ?? announce(unranked ? [] : ranked.filter((side) => side.won));
  const records = (game.records ?? []).map((record) => ({ ...record, name: game.players[record.seat].name }));
  return html`
    <div class="podium">
      <${Confetti} />
      <h2 class=${heading.length > 32 ? "long" : ""}>${cheer ? `${cheer} ${heading}` : heading}${how && html`<small>${how}</small>`}</h2>
      ${unranked ? html`<${Everyone} sides=${named} />` : html`<${Ranking} ranked=${named} score=${score} />`}
      <${Records} records=${records} awards=${game.awards} />
    </div>`;
}

/**
 * Best first. Those who are level share a place.
 * @param {AnyGame} game
 * @returns {Ranked[]}
 */
function rank(game) {
  const sides = sidesOf(game).map((one, side) => ({
    ...one,
    side,
    colour: colourOf(game, side),
    wears: wornBy(game, side),
    won: game.winners.includes(side),
    place: game.places[side],
  }));
  return sides.sort((one, other) => one.place - other.place);
}

/** @param {Ranked[]} winners */
function announce(winners) {
  if (!winners.length) return say.podium.noWinner;
  if (winners.length > 1) return say.podium.shared(winners.map((side) => side.name));
  const [{ name, members }] = winners;
  return members ? say.podium.teamWins(name) : say.podium.wins(name);
}

/** @param {{ sides: Ranked[] }} props */
function Everyone({ sides }) {
  const penguins = sides
    .slice(0, STEPS + MOST_OTHERS)
    .map(
      ({ name, colour, wears }) =>
        html`<li style=${scarf(colour)}><${Art} name="cheer" wears=${wears} /><${Name} text=${name} /></li>`,
    );
  return html`<ul class="everyone">${penguins}</ul>`;
}

/** @param {{ ranked: Ranked[], score: (score: number) => string }} props */
function Ranking({ ranked, score }) {
  const steps = ranked.slice(0, STEPS).map((side) => html`<${Step} side=${side} score=${score(side.score)} />`);
  return html`
    <div class="steps">${steps}</div>
    <${Others} sides=${ranked.slice(STEPS)} score=${score} />`;
}

/** @param {{ side: Ranked, score: string }} props */
function Step({ side, score }) {
  return html`
    <div class="step" style=${{ ...scarf(side.colour), "--place": side.place }}>
      ${side.won && html`<${Art} name="crown" />`}
      <${Art} name=${side.won ? "cheer" : "penguin"} wears=${side.wears} />
      <div class="block">
        <${Name} text=${side.name} />
        <span>${score}</span>
        ${side.members && html`<small>${side.members.join(", ")}</small>`}
      </div>
    </div>`;
}

/** @param {{ sides: Ranked[], score: (score: number) => string }} props */
function Others({ sides, score }) {
  const rows = sides.slice(0, MOST_OTHERS).map((side) => {
    return html`<li><${Name} text=${say.podium.placed(side.place, side.name)} /><b>${score(side.score)}</b></li>`;
  });
  const unlisted = sides.length - rows.length;
  return html`<ol class="rest">${rows}${unlisted > 0 && html`<li>${say.lobby.more(unlisted)}</li>`}</ol>`;
}

function Confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, n) => html`<i style=${{ ...scarf(n), "--n": n }} />`);
  return html`<div class="confetti">${pieces}</div>`;
}
