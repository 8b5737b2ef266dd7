import { html } from "../../lib/preact.js";
import { say } from "../../lib/wording.js";
import { lit, plainLook, unlit } from "../../play/pad.js";
import { captionOf, questionOf } from "./caption.js";
import { sized } from "./cards.js";
import * as everyone from "./everyone/phone.js";
import { Typing } from "./typing.js";
import { byVariant, isEveryone } from "./variants.js";
import { cardName, instructionFor, reasonOn, words } from "./wording.js";

/** @import { PadLook, PhoneProps } from "../contract.js" */

const { phone } = words;

/** @type {(game: Views.PenguinView, seat: number, privateView?: any) => PadLook} */
function pad(game, seat, privateView) {
  if (isEveryone(game)) return everyone.pad(game, privateView);
  const { state, waits } = game.players[seat];
  if (game.practice && game.phase === "ready") return unlit(phone.look);
  if (state === "away") return lit(say.phone.comeBack);
  const voting = game.answer && voteLook(game, game.answer, seat);
  if (voting) return voting;
  if (game.claimant !== null) return plainLook(game, seat);
  if (game.flipper === seat) return lit(phone.flip, "talk");
  switch (state) {
    case "playing":
      return game.judge === "typed" ? lit(phone.slapCards, "slap") : plainLook(game, seat);
    case "early":
      return lit(phone.early, "oops");
    case "outvoted":
      return unlit(phone.outvoted, "oops");
    case "missed":
      return unlit(phone.missed, "oops");
    case "out":
      return unlit(phone.out, "oops");
    case "watching":
      if (game.variant === "classic" && !game.tie_break) return unlit(phone.nextCard);
      return unlit(waits ? phone.waits(waits) : phone.watching);
  }
}

/**
 * Only those whose hold would count are asked for one.
 * @type {(game: Views.PenguinView, answer: Views.AnswerView, seat: number) => PadLook | null}
 */
function voteLook({ claimant, players, demand }, answer, seat) {
  if (claimant === null) return null;
  const { side } = players[seat];
  if (claimant === seat) {
    if (answer.alone && answer.stage === "open" && demand) return lit(phone.ownUp);
    if (answer.alone && answer.needs_backing) return lit(phone.backYourself);
    return demand && answer.stands ? unlit(phone.tableDecides, "cheer") : null;
  }
  if (players[claimant].side === side) return unlit(phone.teamMate(players[claimant].name), "cheer");
  if (!answer.stands || answer.stage === "early") return null;
  return lit(answer.stage === "voting" ? phone.ballot[answer.stands] : phone.vote[answer.stands]);
}

/**
 * What a phone says beside its button: the practice, a slap-off, the question put to the table, or how a new kind of card works.
 * @param {Views.PenguinView} game
 */
function noteOf(game) {
  if (game.practice || (game.phase === "ready" && game.news?.what === "heat")) {
    const { big, small } = captionOf(game);
    return html`<b>${big}</b><small>${small}</small>`;
  }
  if (game.answer && game.demand) return html`<b>${questionOf(game, game.answer)}</b>`;
  if (game.judge === "typed" && game.card && ["clue", "sound"].includes(game.card.kind)) {
    return html`<b dir="auto" class="penguin-clue" style=${sized(cardName(game.card))}>${cardName(game.card)}</b>`;
  }
  return game.card && game.new_kind && game.teaches && html`<small>${instructionFor(game.card.kind, game)}</small>`;
}

/** @type {(game: Views.PenguinView, rejection: Views.RejectedAnswer) => string} */
function whyNot(game, { word, reason, penalty_ms, waits }) {
  return waits ? phone.unknown(word) : phone.rejected(word, reasonOn(game.card, reason), penalty_ms);
}

/** @param {PhoneProps<Views.PenguinView, Views.RejectedAnswer>} props */
function Controls(props) {
  return html`
    <p class="menu penguin-note" aria-live="polite">${noteOf(props.game)}</p>
    ${props.game.judge === "typed" && html`<${Typing} ...${props} notice=${props.privateView?.reason ? whyNot(props.game, props.privateView) : ""} />`}`;
}

/** @type {import("../contract.js").PhonePart<Views.PenguinView>} */
export default {
  styles: [new URL("./phone.css", import.meta.url), new URL("./everyone/phone.css", import.meta.url)],
  pad,
  Controls: byVariant(Controls, everyone.Controls),
  score: (game, seat) => (game.penalty_limit ? phone.penalties(game.players[seat].score) : null),
};
