// The end of a game: the podium, the records and the league.

import { Art, Name, scarf } from "../lib/art.js";
import { colourOf, partOf, sidesOf, wornBy } from "../lib/games.js";
import { html } from "../lib/preact.js";
import { recordText, say } from "../lib/wording.js";

/** @import { AnyGame, Side } from "../games/contract.js" */
/** @typedef {Side & { side: number, colour: number, wears?: import("../lib/art.js").Wears, won: boolean, place: number }} Ranked */

const STEPS = 3;
/** A tie for the last step adds narrower ones. */
const MOST_STEPS = 5;
const MOST_NAMED = 10;
const CONFETTI = 14;

/** @param {{ game: AnyGame }} props */
export function Podium({ game }) {
  const { cheer, how, score = String, unranked, listed, ...style } = partOf("screen", game).podium?.(game) ?? {};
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
 * Returns the sides, best first. Those who are level share a place.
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

/** @param {Side[]} winners */
export function announce(winners) {
  if (!winners.length) return say.podium.noWinner;
  if (winners.length > 1) return say.podium.shared(winners.map((side) => side.name));
  const [{ name, members }] = winners;
  return members ? say.podium.teamWins(name) : say.podium.wins(name);
}

/** @param {{ sides: Ranked[] }} props */
function Everyone({ sides }) {
  const penguins = sides
    .slice(0, MOST_NAMED)
    .map(
      ({ name, colour, wears }) =>
        html`<li style=${scarf(colour)}><${Art} name="cheer" wears=${wears} /><${Name} text=${name} /></li>`,
    );
  return html`<ul class="everyone">${penguins}</ul>`;
}

/**
 * Returns the best, up to `most` of them, without parting any who are level.
 * @type {(ranked: Ranked[], most: number) => Ranked[]}
 */
const bestOf = (ranked, most) => ranked.slice(0, most).filter(({ place }) => place !== ranked[most]?.place);

/**
 * Draws the steps, and a list of the others. Those who are level are shown alike. If more share first place than there
 * are steps, they stand in a group.
 * @param {{ ranked: Ranked[], score: (score: number) => string }} props
 */
function Ranking({ ranked, score }) {
  const onSteps = bestOf(ranked, MOST_STEPS).filter(({ place }, n) => n < STEPS || place === ranked[STEPS - 1].place);
  const top = onSteps.length ? onSteps : ranked.slice(0, MOST_NAMED).filter(({ place }) => place === ranked[0].place);
  const others = bestOf(ranked, MOST_NAMED).slice(top.length);
  const steps = onSteps.map((side) => html`<${Step} side=${side} score=${score(side.score)} />`);
  return html`
    ${steps.length ? html`<div class="steps" style=${{ "--steps": steps.length }}>${steps}</div>` : html`<${Everyone} sides=${top} />`}
    <${Others} sides=${others} unlisted=${ranked.length - top.length - others.length} score=${score} />`;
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

/** @param {{ sides: Ranked[], unlisted: number, score: (score: number) => string }} props */
function Others({ sides, unlisted, score }) {
  const rows = sides.map((side) => {
    return html`<li><${Name} text=${say.podium.placed(side.place, side.name)} /><b>${score(side.score)}</b></li>`;
  });
  return html`<ol class="rest">${rows}${unlisted > 0 && html`<li>${say.lobby.more(unlisted)}</li>`}</ol>`;
}

function Confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, n) => html`<i style=${{ ...scarf(n), "--n": n }} />`);
  return html`<div class="confetti">${pieces}</div>`;
}

/** @param {{ records: Views.BestOfDay[], awards?: Views.Award[] }} props */
export function Records({ records, awards = [] }) {
  // Games stored by the first release may have a streak of one.
  const worthTelling = records.filter(({ kind, amount }) => kind !== "streak" || amount > 1);
  const items = [
    ...worthTelling.map((record) => ({ ...recordText(record), name: record.name })),
    ...awards.map((award) => ({ ...say.awards[award.kind](award), name: award.name })),
  ].map(
    ({ title, amount, name }) =>
      html`<li><small>${title}</small><strong><${Name} text=${amount} /></strong><${Name} text=${name} /></li>`,
  );
  return html`<ul class="records">${items}</ul>`;
}

const MOST_ROWS = 6;

/** @param {{ state: import("../games/contract.js").BoxState }} props */
export function League({ state: { league, league_games } }) {
  if (!league.length) return null;
  const rows = league
    .slice(0, MOST_ROWS)
    .map(
      ({ name, look, points }) =>
        html`<li style=${scarf(look)}><${Art} name="penguin" wears=${look} /><b>${points}</b><${Name} text=${name} /></li>`,
    );
  const more = league.length > MOST_ROWS && html`<p>${say.league.more}</p>`;
  return html`<div class="league"><h3>${say.league.title(league_games)}</h3><ol>${rows}</ol>${more}</div>`;
}
