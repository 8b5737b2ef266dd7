// The big panel: closed, open, or who was first.

import { Art, Name, scarf } from "../../lib/art.js";
import { colourAt, wornAt } from "../../lib/games.js";
import { html } from "../../lib/preact.js";
import { isSlapOff, presserOf } from "./sides.js";
import { words } from "./wording.js";

/** @param {{ game: Views.BuzzerView }} props */
export function Signal({ game }) {
  const { screen } = words;
  const seat = game.claimant;
  if (seat !== null) {
    return html`<${Claim} ...${presserOf(game, seat)} side=${colourAt(game, seat)} wears=${wornAt(game, seat)} />`;
  }
  if (game.phase === "race") {
    const why = isSlapOff(game) ? screen.slapOff : screen.whyOpen;
    return html`<${Light} look="open" picture="slap" title=${screen.open} text=${why} />`;
  }
  const why = game.waits_for_host ? screen.whyClosed : screen.aboutToOpen;
  return html`<${Light} look="closed" picture="penguin" title=${screen.closed} text=${why} />`;
}

/** @param {{ look: "open" | "closed", picture: import("../../lib/art.js").Picture, title: string, text: string }} props */
function Light({ look, picture, title, text }) {
  return html`
    <div class="buzzer-signal ${look}">
      <${Art} name=${picture} />
      <div><h2>${title}</h2><p>${text}</p></div>
    </div>`;
}

/** @param {ReturnType<typeof presserOf> & { wears: import("../../lib/art.js").Wears }} props */
function Claim({ side, wears, name, member }) {
  return html`
    <div class="buzzer-signal claimed" style=${{ ...scarf(side), "--letters": name.length }}>
      <${Art} name="talk" wears=${wears} />
      <div>
        <p>${words.screen.first}</p>
        <h2><${Name} text=${name} /></h2>
        ${member && html`<div class="buzzer-member"><${Name} text=${member} /></div>`}
      </div>
    </div>`;
}
