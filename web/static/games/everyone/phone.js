// Everyone on a player's own device: the card, the field, and how their answer fared.

import { html, useLayoutEffect } from "../../lib/preact.js";
import { say } from "../../lib/wording.js";
import { keyboardIsUp } from "../../play/keyboard.js";
import { lit, unlit } from "../../play/pad.js";
import { SmallCard, Typing } from "../../questions/phone.js";
import { rejectionOf } from "../../questions/wording.js";
import { isGathering } from "./view.js";
import { words } from "./wording.js";

/** @import { PadLook, PhoneProps } from "../contract.js" */

const { phone } = words;

/** @param {Views.EveryoneView} game */
const isSlap = (game) => game.phase === "race" && game.card?.kind === "slap";

/** @type {(game: Views.EveryoneView, seat: number, own: Views.OwnView | null | undefined) => PadLook} */
function pad(game, _seat, own) {
  if (own?.state === "left") return lit(say.phone.comeBack);
  if (own?.state === "away") return unlit(phone.away);
  if (own?.state === "watching") return unlit(phone.watching);
  if (own?.state === "right") return lit(praiseOf(own), "cheer");
  if (isSlap(game)) return lit(say.phone.slap, "slap");
  if (game.phase === "result") return unlit(game.news?.what === "skip" ? say.screen.getReady : phone.nextTime);
  if (game.phase !== "race") return unlit(isGathering(game) ? phone.soon : say.screen.getReady);
  if (own?.state === "spent") return unlit(phone.spent);
  if (!own?.reason) return unlit(phone.go, "talk");
  return own.reason === "close" ? unlit(phone.close, "talk") : unlit(phone.tryAgain, "oops");
}

/** @param {Views.OwnView} own */
function praiseOf({ points, first }) {
  if (!points) return phone.right;
  return first ? phone.first(points) : phone.scored(points);
}

/** @type {(game: Views.EveryoneView, own: Views.OwnView | null) => string} */
function noticeOf(game, own) {
  if (game.phase === "paused" && game.lesson) return words.screen.waits;
  if (game.phase !== "race" || !own?.reason) return "";
  if (own.reason === "close") return phone.spelling;
  if (own.reason === "unknown") return phone.unknown(own.word ?? "");
  return rejectionOf(game.card, own.word, own.reason);
}

/** @param {PhoneProps<Views.EveryoneView, Views.OwnView>} props */
function Controls(props) {
  const { game, privateView: own } = props;
  const notice = noticeOf(game, own);
  useLayoutEffect(() => {
    // For the space bar. A phone's own keyboard is left up, since an iPhone would not bring it back for the next card.
    if (isSlap(game) && !keyboardIsUp()) document.getElementById("buzzer")?.focus();
  }, [isSlap(game)]);
  return html`
    <${SmallCard} game=${game} />
    <${Typing} ...${props} notice=${notice} isDone=${own?.state === "right" || own?.state === "spent"} />`;
}

/** @type {import("../contract.js").PhonePart<Views.EveryoneView>} */
export default { pad, Controls };
