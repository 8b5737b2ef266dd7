// Penguin Panic on a phone.

import { html } from "../../lib/preact.js";
import { lit, plainLook, unlit } from "../../play/pad.js";
import { sized } from "../../questions/cards.js";
import { Typing } from "../../questions/phone.js";
import { cardName, instructionFor, rejectionOf } from "../../questions/wording.js";
import { captionOf, questionOf } from "./caption.js";
import { words } from "./wording.js";

/** @import { PadLook, PhoneProps } from "../contract.js" */

const { phone } = words;

/** @type {(game: Views.PenguinView, seat: number) => PadLook} */
function pad(game, seat) {
  const { state, waits } = game.players[seat];
  if (game.practice && game.phase === "ready") return unlit(phone.look);
  const voting = state !== "away" && game.answer && voteLook(game, game.answer, seat);
  if (voting) return voting;
  if (state === "away" || game.claimant !== null) return plainLook(game, seat);
  if (game.flipper === seat) return lit(phone.flip, "talk");
  if (state === "playing" && game.judge === "typed") return lit(phone.slapCards, "slap");
  if (state === "outvoted") return unlit(phone.outvoted, "oops");
  if (state !== "watching") return plainLook(game, seat);
  if (game.variant === "classic" && !game.tie_break) return unlit(phone.nextCard);
  return unlit(waits ? phone.waits(waits) : phone.watching);
}

/**
 * Returns the big button's look during a vote. Only those whose hold would count are asked for one.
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
 * Returns what a phone says beside its button: the practice, a slap-off, the question put to the table, or how a new
 * kind of card works.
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
  return waits ? phone.unknown(word) : phone.costs(rejectionOf(game.card, word, reason), penalty_ms);
}

/** @param {PhoneProps<Views.PenguinView, Views.RejectedAnswer>} props */
function Controls(props) {
  return html`
    <p class="menu penguin-note" aria-live="polite">${noteOf(props.game)}</p>
    ${props.game.judge === "typed" && html`<${Typing} ...${props} notice=${props.privateView?.reason ? whyNot(props.game, props.privateView) : ""} />`}`;
}

/** @type {import("../contract.js").PhonePart<Views.PenguinView>} */
export default {
  styles: [new URL("./phone.css", import.meta.url)],
  pad,
  Controls,
  score: (game, seat) => (game.penalty_limit ? phone.penalties(game.players[seat].score) : null),
};
