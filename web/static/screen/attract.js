// What a kiosk shows while nobody is playing: an invitation, and then each game's examples.

import { Art } from "../lib/art.js";
import { gameNames, partOf } from "../lib/games.js";
import { html, useLayoutEffect, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Joining } from "./joining.js";
import { Records } from "./records.js";

const SLIDE_MS = 6000;

/** @param {{ today: Views.BestOfDay[], invitation: Views.Invitation | null }} props */
export function Attract({ today, invitation }) {
  const examples = gameNames().flatMap((name) => partOf("screen", name).examples ?? []);
  const slide = useSlide(examples.length + 1);
  if (slide > 0) {
    return html`
      <p class="attract-call">${say.lobby.attract}</p>
      <${examples[slide - 1]} key=${slide} />`;
  }
  return html`
    <div class="lobby">
      <div class="menu">
        <${Art} name="slap" />
        <h2>${say.lobby.attract}</h2>
        ${today.length > 0 && html`<p>${say.lobby.today}</p>`}
        <${Records} records=${today} />
      </div>
      <${Joining} invitation=${invitation} />
    </div>`;
}

/** @param {number} count */
function useSlide(count) {
  const [turns, setTurns] = useState(0);
  useLayoutEffect(() => {
    const timer = setInterval(() => setTurns((before) => before + 1), SLIDE_MS);
    return () => clearInterval(timer);
  }, []);
  return turns % count;
}
