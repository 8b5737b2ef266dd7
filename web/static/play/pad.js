// The phone's big button, and what it says.

import { Art } from "../lib/art.js";
import { leavingIsFinal, partOf } from "../lib/games.js";
import { useBriefly } from "../lib/hooks.js";
import { playersIn, seatedIn } from "../lib/lobby.js";
import { classes, html } from "../lib/preact.js";
import { noGestures, usePress } from "../lib/press.js";
import { say } from "../lib/wording.js";

/** @import { Place } from "./place.js" */

/** @import { Act, AnyGame, BoxState, PadLook } from "../games/contract.js" */

/** The box checks a race for at most this long, counting the way there and back. */
const LONGEST_CHECK_MS = 2500;

/**
 * Draws the big button. It is one element from the lobby to the podium, so a hold and the focus outlast every change.
 * After a press in a `race`, it says that this was sent, until the box's answer changes the race or the look.
 * @param {{ look: PadLook | null, wears: import("../lib/art.js").Wears, race: string | null, act: Act }} props
 */
export function Pad({ look, wears, race, act }) {
  const moment = race && look?.live && `${race} ${look.label}`;
  const [isSent, showSent] = useBriefly(LONGEST_CHECK_MS, moment);
  const { down, handlers } = usePress((event, pressed) => {
    const went = act(event, { type: pressed ? "down" : "up" });
    if (!pressed || !went) return;
    navigator.vibrate?.(20);
    if (moment) showSent();
  });
  if (!look) return null;
  return html`
    <button id="buzzer" type="button" class=${classes(look.live && "live", down && "down")} ...${handlers} ...${noGestures}>
      <${Art} name=${look.picture === "slap" ? "talk" : look.picture} wears=${wears} />
      <b>${look.label}</b>
      ${isSent && html`<small class="sent">${say.phone.sent}</small>`}
    </button>`;
}

/** @type {(label: string, picture?: PadLook["picture"]) => PadLook} */
export const lit = (label, picture = "penguin") => ({ label, picture, live: true });

/** @type {(label: string, picture?: PadLook["picture"]) => PadLook} */
export const unlit = (label, picture = "penguin") => ({ label, picture, live: false });

/** @type {Record<string, PadLook | undefined>} */
const LOOKS_BY_STATE = {
  early: lit(say.phone.early, "oops"),
  missed: unlit(say.phone.missed, "oops"),
  out: unlit(say.phone.out, "oops"),
};

/** @type {(state: BoxState, place: Place | null, you: Views.You) => PadLook | null} */
export function lookOf(
  { game, lobby, again, door, checkup, question, has_pupils },
  place,
  { button, whisper, pick, unseated },
) {
  if (checkup) return checkupLook(checkup);
  if (pick === "between-lessons") return unlit(say.phone.waitForTeacher);
  if (question) return lit(say.phone.question(say.question[question.new_game ? "newGame" : "carryOn"].name));
  if (!game) return lobby && lobbyLook(lobby, button);
  if (game.phase === "over") return podiumLook(place, again);
  if (!place) return outsideLook(door, Boolean(unseated));
  if (door?.leaving === place.seat) return lit(say.phone[leavingIsFinal(game) ? "leavingForGood" : "leaving"], "oops");
  if (game.phase === "paused") return game.paused_by === "host" ? unlit(say.phone.paused) : lit(say.phone.carryOn);
  const { pad } = partOf("phone", game);
  const look = pad ? pad(game, place.seat, whisper) : plainLook(game, place.seat);
  // A phone knows a pupil only by a number, which would mean nothing beside the name on the screen.
  const isBeaten = game.claimant !== null && look?.label === say.phone.beaten(game.players[game.claimant]?.name);
  return has_pupils && isBeaten ? unlit(say.phone.beaten(say.phone.someone)) : look;
}

/**
 * Returns the look that says when to slap, or who was first. It stays the same as the card turns, since the shared
 * screen alone gives the signal.
 * @type {(game: AnyGame, seat: number) => PadLook}
 */
export function plainLook(game, seat) {
  const { state } = game.players[seat];
  if (state === "away") return lit(say.phone.comeBack);
  if (game.claimant === null) return LOOKS_BY_STATE[state ?? ""] ?? lit(say.phone.watch, "slap");
  if (game.claimant !== seat) return unlit(say.phone.beaten(game.players[game.claimant].name));
  return lit(game.phase === "result" ? say.phone.yours : say.phone.sayIt, "cheer");
}

/**
 * Returns the look during the first-run check. Without any buttons, a phone leads the first-run check as far as the
 * PIN.
 * @type {(checkup: Views.CheckupView) => PadLook}
 */
function checkupLook({ step, found }) {
  const words = say.checkup;
  if (step === "pin") return unlit(words.notByPhone);
  return found.some((one) => one >= 0) ? unlit(words.onPhone, "cheer") : lit(words.holdPhone, "cheer");
}

/** @type {(lobby: Views.LobbyView, button: number) => PadLook} */
function lobbyLook(lobby, button) {
  if (!seatedIn(lobby).some((seat) => seat.button === button)) return lit(say.phone.takeSeat);
  if (lobby.needs) return lit(say.phone.waiting, "cheer");
  return lit(playersIn(lobby).length === 1 ? say.phone.alone : say.phone.seated, "cheer");
}

/** @type {(door: Views.SeatingView | null, unseated: boolean) => PadLook} */
function outsideLook(door, unseated) {
  if (!door?.seats_latecomers) return unlit(say.phone.hostSeats);
  if (door.stopping) return lit(say.phone.stopping, "oops");
  if (door.open) return lit(say.phone.joinNow);
  return unseated ? lit(say.phone.joinNext) : unlit(say.phone.nextGame);
}

/** @type {(place: Place | null, again: boolean) => PadLook} */
function podiumLook(place, again) {
  const won = place?.won;
  const placed = place?.rank ? say.phone.placed(place.rank) : say.phone.lost;
  const result = won ? say.phone.won : placed;
  const picture = won ? "cheer" : "penguin";
  if (!again) return unlit(result, picture);
  return lit(place ? say.phone.again(result) : say.phone.playNext, picture);
}
