// The overlay for a stream or a slide show: the scores, and what has just happened, on a clear background.

import { Art, Name, scarf } from "../lib/art.js";
import { colourOf, partOf, presserOf, sidesOf, wornBy } from "../lib/games.js";
import { Live, screenToken } from "../lib/live.js";
import { loadGames } from "../lib/load.js";
import { showPage } from "../lib/page.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { announce } from "../screen/podium.js";

/** @import { AnyGame, BoxState, PodiumStyle } from "../games/contract.js" */
/** @typedef {{ kind: string, picture: import("../lib/art.js").Picture, text: string, side?: number }} Headline */

const RULING_MS = 2500;
const MOST_SIDES = 10;

/** @param {{ state: BoxState | null, ruling: Views.EventView | null }} props */
function Overlay({ state, ruling }) {
  const game = state?.game;
  // In a lesson, a guest is sent no players.
  if (!game?.players.length) return null;
  const style = partOf("screen", game).podium?.(game) ?? {};
  const headline = headlineOf(game, ruling, style);
  return html`
    <main class="overlay">
      ${headline && html`<${Banner} key=${headline.kind + headline.text} game=${game} ...${headline} />`}
      <${Scores} game=${game} style=${style} marked=${headline?.side} />
    </main>`;
}

/**
 * Returns the one thing to say: who has won, how an answer was ruled, or who has claimed.
 * @type {(game: AnyGame, ruling: Views.EventView | null, style: PodiumStyle) => Headline | null}
 */
function headlineOf(game, ruling, { heading, unranked }) {
  if (game.phase === "over") {
    const winners = unranked ? [] : game.winners;
    const text = heading ?? announce(winners.map((side) => sidesOf(game)[side]));
    return { kind: "won", picture: "cheer", text, side: winners.length === 1 ? winners[0] : undefined };
  }
  if (ruling?.event === "right") {
    const text = say.overlay.right(ruling.team ?? ruling.name);
    return { kind: "right", picture: "cheer", text, side: ruling.side ?? undefined };
  }
  if (ruling) {
    // In a lesson, no child is named for a miss.
    const [name, side] =
      "lesson" in game && game.lesson ? [null] : [ruling.team ?? ruling.name, ruling.side ?? undefined];
    return { kind: "wrong", picture: "oops", text: say.overlay.wrong(name), side };
  }
  // With no scores there is no ruling, so a claim stays up.
  if (game.claimant === null || !(game.phase === "answer" || unranked)) return null;
  const { side, name } = presserOf(game, game.claimant);
  return { kind: "claim", picture: "talk", text: say.overlay.claim(name), side };
}

/** @param {Headline & { game: AnyGame }} props */
function Banner({ game, kind, picture, text, side }) {
  const colour = side === undefined ? undefined : scarf(colourOf(game, side));
  return html`
    <p id="headline" class="is-${kind}" role="status" style=${colour}>
      <${Art} name=${picture} wears=${side === undefined ? undefined : wornBy(game, side)} /><span>${text}</span>
    </p>`;
}

/** @param {{ game: AnyGame, style: PodiumStyle, marked?: number }} props */
function Scores({ game, style: { listed, unranked }, marked }) {
  const sides = sidesOf(game);
  const shown = (listed ?? [...sides.keys()]).slice(0, MOST_SIDES).sort((one, other) => one - other);
  const tiles = shown.map(
    (side) => html`
      <li key=${side} class=${side === marked ? "is-marked" : ""} style=${scarf(colourOf(game, side))}>
        <${Name} text=${sides[side].name} />${!unranked && html`<b class="points">${sides[side].score}</b>`}
      </li>`,
  );
  return html`<ul id="scores" style=${{ "--columns": shown.length > 5 ? Math.ceil(shown.length / 2) : shown.length }}>${tiles}</ul>`;
}

function start() {
  let timer = 0;
  const update = showPage(Overlay, { state: null, ruling: null });
  const live = new Live({
    open() {
      live.send({ type: "watch", page: "overlay", token: screenToken.get() ?? "" });
      live.send({ type: "watch", page: "events" });
    },
    lost: () => update({ state: null, ruling: null }),
    state: (state) => update({ state }),
    event(event) {
      if (["game-start", "game-over", "claim", "given", "undo", "right", "wrong"].includes(event.event)) {
        clearTimeout(timer);
        timer = setTimeout(() => update({ ruling: null }), RULING_MS);
        update({ ruling: ["right", "wrong"].includes(event.event) ? event : null });
      }
    },
  });
}

// The screen's parts say whose scores a game may show.
loadGames("screen").then(start);
