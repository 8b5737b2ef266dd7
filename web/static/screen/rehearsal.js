// A browser's first drawing of anything takes several times as long as its second, so the first is done unseen.

import { html } from "../lib/preact.js";
import { render } from "../vendor/preact.js";
import { gameScene } from "./screen.js";

/**
 * Draws made-up moments of each game, unseen. Each game comes and goes within one task, so no frame ever holds it.
 * @param {() => import("../games/contract.js").BoxState | null} latest
 */
export async function rehearse(latest) {
  /** @type {import("../games/contract.js").AnyGame[][]} */
  const games = await (await fetch("/rehearsal.json")).json();
  for (const moments of games) {
    const state = latest();
    if (!state || state.game) return;
    const wings = document.body.appendChild(document.createElement("div"));
    for (const game of moments) {
      const { stage, foot } = gameScene(game, state);
      render(html`<main>${stage}${foot}</main>`, wings);
      wings.getBoundingClientRect();
    }
    render(null, wings);
    wings.remove();
    await new Promise((next) => setTimeout(next));
  }
}
