// Everyone on a player's own device: the card, the field, and how their answer fared.

import { classes, html, useLayoutEffect } from "../../../lib/preact.js";
import { say } from "../../../lib/wording.js";
import { keyboardIsUp } from "../../../play/keyboard.js";
import { lit, unlit } from "../../../play/pad.js";
import { CardFace, IceBreaker, Pile } from "../cards.js";
import { Typing } from "../typing.js";
import { isGathering } from "../variants.js";
import { reasonOn, words } from "../wording.js";
import { everyone } from "./wording.js";

/** @import { PadLook, PhoneProps } from "../../contract.js" */

const { phone } = everyone;

/** @param {Views.EveryoneView} game */
const isSlap = (game) => game.phase === "race" && game.card?.kind === "slap";

/** @type {(game: Views.EveryoneView, own: Views.OwnView | null | undefined) => PadLook} */
export function pad(game, own) {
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
  if (game.phase === "paused" && game.lesson) return everyone.screen.waits;
  if (game.phase !== "race" || !own?.reason) return "";
  if (own.reason === "close") return phone.spelling;
  if (own.reason === "unknown") return phone.unknown(own.word ?? "");
  return phone.rejected(own.word ?? "", reasonOn(game.card, own.reason));
}

/** @param {PhoneProps<Views.EveryoneView, Views.OwnView>} props */
export function Controls(props) {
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

/** @param {{ game: Views.EveryoneView }} props */
function SmallCard({ game }) {
  const { card, demand } = game;
  const isLetter = card && card.kind !== "clue" && card.kind !== "sound";
  const usesCircle = card?.kind === "word" || game.uses_ice;
  return html`
    <div class=${classes("everyone-card", game.lower_case && "lower-case")} aria-live="polite">
      ${game.uses_ice && html`<${IceBreaker} ice=${game.ice} inUse />`}
      ${card && html`<${CardFace} card=${card} face=${game.face} />`}
      ${usesCircle && html`<${Pile} circle=${game.circle} />`}
      ${isLetter && demand && html`<p>${words.demand(demand, game.lower_case)}</p>`}
    </div>`;
}
