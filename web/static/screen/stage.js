// The stage of a game in which players race to press: whether the buttons are open, who was first, news and clock.

import { Art, Name, scarf } from "../lib/art.js";
import { colourAt, presserOf, wornAt } from "../lib/games.js";
import { newsText } from "../lib/news.js";
import { classes, html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Countdown } from "./clock.js";

/** @import { AnyGame } from "../games/contract.js" */
/** @import { Children } from "../lib/preact.js" */
/** @typedef {{ title: string, text?: string }} Signal */

/**
 * Draws the stage of a game that brings none. A game can also draw it with parts of its own.
 * @param {object} props
 * @param {AnyGame} props.game
 * @param {string} props.stage
 * @param {string[]} [props.heading] A title, and then short facts such as what the question is worth.
 * @param {Children} [props.children] What is asked. It lies above the signal.
 * @param {Signal} [props.signal] What the signal says while nobody has claimed. Default: "Go!" or "Get ready…".
 * @param {Children} [props.aside]
 */
export function RaceStage({ game, stage, heading = [], children, signal, aside }) {
  const { phase, claimant, clock } = game;
  const run = `${stage} ${phase} ${heading[0]} ${claimant}`;
  const news = newsText(game);
  const letters = { "--letters": news.length || 1 };
  return html`
    <div class="race-stage">
      <div class="race-main">
        ${heading.length > 0 && html`<p class="race-heading">${heading.map((fact) => html`<b>${fact}</b>`)}</p>`}
        ${children && html`<div class="race-question">${children}</div>`}
        ${claimant === null ? html`<${Light} isOpen=${phase === "race"} ...${signal} />` : html`<${Claim} game=${game} seat=${claimant} />`}
        <div class="race-under">
          <p class=${classes("race-news", game.news?.what)} style=${letters} aria-live="polite">${news}</p>
          ${clock && html`<${Countdown} key=${run} clock=${clock} urgent=${phase === "answer"} />`}
        </div>
      </div>
      ${aside}
    </div>`;
}

/** @param {Partial<Signal> & { isOpen: boolean }} props */
function Light({ isOpen, title = isOpen ? say.screen.go : say.screen.getReady, text }) {
  return html`
    <div class="race-signal ${isOpen ? "open" : "closed"}" style=${{ "--letters": title.length }}>
      <${Art} name=${isOpen ? "slap" : "penguin"} />
      <div><h2>${title}</h2>${text && html`<p>${text}</p>`}</div>
    </div>`;
}

/** @param {{ game: AnyGame, seat: number }} props */
function Claim({ game, seat }) {
  const { name, member } = presserOf(game, seat);
  return html`
    <div class="race-signal claimed" style=${{ ...scarf(colourAt(game, seat)), "--letters": name.length }}>
      <${Art} name="talk" wears=${wornAt(game, seat)} />
      <div>
        <p>${say.race.first}</p>
        <h2><${Name} text=${name} /></h2>
        ${member && html`<div class="race-member"><${Name} text=${member} /></div>`}
      </div>
    </div>`;
}
