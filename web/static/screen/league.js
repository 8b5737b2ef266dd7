import { Art, scarf } from "../lib/art.js";
import { Name } from "../lib/name.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";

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
