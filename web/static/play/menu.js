// The lobby's menu, on a phone.

import { lengthTitle, modeTitle } from "../lib/lobby.js";
import { html } from "../lib/preact.js";
import { dotted, say } from "../lib/wording.js";

/** @type {<T>(choices: T[], chosen: T) => T} */
const after = (choices, chosen) => choices[(choices.indexOf(chosen) + 1) % choices.length];

/**
 * What the lobby will start. The first two to sit down can change it, also by a tap of the big button.
 * @param {{ lobby: Views.LobbyView, button: number, ask: import("../lib/live.js").Send }} props
 */
export function Menu({ lobby, button, ask }) {
  const { phone } = say;
  const me = lobby.seats.find((seat) => seat.button === button && seat.seated);
  const line = lobby.choosers.indexOf(button);
  const tapChanges = line === 0 || (line === 1 && lobby.uses_length);
  const team = typeof me?.team === "number" && say.lobby.team(me.team);
  /** @type {(label: string, message: Parameters<typeof ask>[0]) => unknown} */
  const choice = (label, message) =>
    html`<button type="button" class="quiet" onClick=${() => ask(message)}>${label}</button>`;
  const nextLength = { type: "choose", length: after(lobby.lengths, lobby.length) };
  return html`
    <p class="menu" aria-live="polite">
      <b>${dotted(modeTitle(lobby, lobby.mode_id), lobby.uses_length && lengthTitle(lobby, lobby.length), team)}</b>
      <small>${tapChanges && phone.tapChanges[line]}</small>
    </p>
    <div class="choices">
      ${me && choice(phone.nextPenguin, { type: "look" })}
      ${line >= 0 && choice(phone.nextMode, { type: "choose", mode: after(lobby.mode_ids, lobby.mode_id) })}
      ${line >= 0 && lobby.uses_length && choice(phone.nextLength, nextLength)}
    </div>`;
}
