import { html } from "../../lib/preact.js";
import { lit, plainLook, unlit } from "../../play/looks.js";
import { Typing } from "./typing.js";
import { words } from "./wording.js";

/** @type {(game: Views.PenguinView, seat: number) => import("../contract.js").PadLook} */
function pad(game, seat) {
  const { phone } = words;
  const typed = game.judge === "typed";
  const mine = game.claimant === seat;
  if (mine && typed && game.phase !== "result") return lit(phone.tableDecides, "cheer");
  if (!mine && game.answer?.stands) return lit(phone.vote[game.answer.stands]);
  if (game.claimant !== null) return plainLook(game, seat);
  if (game.flipper === seat) return lit(phone.flip, "talk");
  switch (game.players[seat].state) {
    case "playing":
      return typed ? lit(phone.slapCards, "slap") : plainLook(game, seat);
    case "early":
      return lit(phone.early, "oops");
    case "missed":
      return unlit(phone.missed, "oops");
    case "out":
      return unlit(phone.out, "oops");
    case "watching":
      return unlit(phone.watching);
  }
}

/** @type {import("../contract.js").PhonePart<Views.PenguinView>} */
export default {
  styles: [new URL("./phone.css", import.meta.url)],
  pad,
  Controls: (props) => props.game.judge === "typed" && html`<${Typing} ...${props} />`,
  score: (game, seat) => (game.penalty_limit ? words.phone.penalties(game.players[seat].score) : null),
};
