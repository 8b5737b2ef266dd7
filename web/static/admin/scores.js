import { PhotoFinish } from "../lib/finish.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { Button } from "./controls.js";

/**
 * A race of the game `id`, which the host can put on the shared screen.
 * @param {{ id: number, race: Views.RaceView, names: string[], sideOf?: (seat: number) => number }} props
 */
export function Race({ id, race, names, sideOf }) {
  const show = () => api("POST /api/spotlight", { game: id, turn: race.turn });
  return html`
    <div class="stack">
      ${race.first.length > 1 && html`<p>${say.host.deadHeat}</p>`}
      <${PhotoFinish} race=${race} names=${names} sideOf=${sideOf} />
      <div class="row"><${Button} onClick=${show}>${say.host.showRace}<//></div>
    </div>`;
}
