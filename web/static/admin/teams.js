// A class's teams: who is in each, which button is whose, and splitting it afresh.

import { buttonLabel } from "../lib/lobby.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Button } from "./controls.js";
import { Hint } from "./layout.js";
import { toast } from "./toast.js";

export const TEAM_COUNTS = [2, 3, 4, 5, 6, 7, 8, 9, 10];

/** @param {import("./pupils.js").ClassProps & { teams: Views.TeamView[], onButtons: boolean }} props */
export function Teams({ whole, buttons, edits, teams, onButtons }) {
  const here = whole.pupils.filter((pupil) => !pupil.absent).length;
  const counts = TEAM_COUNTS.filter((count) => count <= here && (!onButtons || count <= buttons));
  const present = [...new Set(whole.pupils.flatMap((pupil) => pupil.team ?? []))].sort();
  const splits = counts.map((count) => {
    const split = () => edits.split(count).then(() => toast(say.classes.didSplit(count)));
    const ask =
      (present.length > 0 || whole.on_table) && say.classes.confirmSplit(present, count, whole.on_table !== null);
    return html`<${Button} key=${count} look="" label=${say.classes.split(count)} ask=${ask} onClick=${split}>${count}<//>`;
  });
  const items = teams.map(
    (team) => html`<${Team} key=${team.name} team=${team} untried=${whole.untried} onButtons=${onButtons} />`,
  );
  return html`
    ${teams.length ? html`<ul class="teams">${items}</ul>` : html`<${Hint}>${say.classes.noTeams}<//>`}
    ${counts.length > 0 && html`<div class="row splits"><span>${say.classes.splitInto}</span>${splits}</div>`}`;
}

/** @param {{ team: Views.TeamView, untried: number[], onButtons: boolean }} props */
function Team({ team: { name, button, members }, untried, onButtons }) {
  const isUntried = button !== null && untried.includes(button);
  const label = button === null ? say.classes.noButton : buttonLabel(button);
  const pressed = isUntried ? say.usb.untried(label) : label;
  return html`
    <li>
      <p>${onButtons && html`<span class=${(button === null || isUntried) && "concern"}>${pressed}: </span>`}<b>${name}</b> (${members.length})</p>
      <${Hint}>${members.join(", ")}<//>
    </li>`;
}
