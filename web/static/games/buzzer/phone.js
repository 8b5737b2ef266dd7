// Buzzer on a phone. Nothing here may change as the buttons open: the shared screen alone gives the signal.

import { presserOf } from "../../lib/games.js";
import { html } from "../../lib/preact.js";
import { dotted, say } from "../../lib/wording.js";
import { lit, unlit } from "../../play/pad.js";
import { aboutQuestion, isScored, isSlapOff } from "./view.js";
import { words } from "./wording.js";

/** @typedef {import("../contract.js").PadLook} PadLook */

const { phone } = words;

/** @type {(game: Views.BuzzerView, seat: number) => PadLook} */
function pad(game, seat) {
  const { state, side } = game.players[seat];
  if (game.claimant === seat) return lit(phone.first, "cheer");
  if (state === "missed") return unlit(phone.missed, "oops");
  if (state === "early") return unlit(say.phone.early, "oops");
  if (isSlapOff(game)) return state === "watching" ? unlit(phone.watching) : lit(phone.slapOff, "slap");
  const first = firstOf(game);
  if (!first) return lit(phone.wait, "slap");
  if (first.side === side) return lit(phone.teamFirst(game.players[first.seat].name), "cheer");
  const label = `${phone.beaten(presserOf(game, first.seat).name)} ${placeOf(game, side)}`.trim();
  // With a host, the buttons may reopen at any moment.
  return isScored(game) ? lit(label) : unlit(label);
}

/**
 * Returns who was first for this question. A wrong answer reopens the buttons at once, so they stay on show after it.
 * @type {(game: Views.BuzzerView) => Views.Place | undefined}
 */
function firstOf({ claimant, players, order }) {
  return claimant !== null || players.some(({ state }) => state === "missed") ? order[0] : undefined;
}

/** @type {(game: Views.BuzzerView, side: number) => string} */
function placeOf({ order }, side) {
  const index = order.findIndex((place) => place.side === side);
  if (index < 0) return "";
  const { behind_us } = order[index];
  return phone.placed(words.place(index), behind_us === null ? null : words.margin(behind_us));
}

/** @param {import("../contract.js").PhoneProps<Views.BuzzerView>} props */
function Controls({ game, seat }) {
  const { side, state } = game.players[seat];
  const first = firstOf(game);
  const hasSecondChance = isScored(game) && first && first.side !== side && state !== "missed";
  return html`
    <p class="menu">
      <b>${dotted(...aboutQuestion(game))}</b>
      <small>${hasSecondChance && phone.secondChance}</small>
    </p>`;
}

/** @type {(game: Views.BuzzerView, seat: number) => string | null} */
function score(game, seat) {
  if (isScored(game)) return null;
  return game.teams ? presserOf(game, seat).name : "";
}

/** @type {import("../contract.js").PhonePart<Views.BuzzerView>} */
export default { pad, Controls, score };
