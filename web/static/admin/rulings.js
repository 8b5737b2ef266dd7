import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { command } from "./api.js";
import { Button } from "./controls.js";
import { useHostKeys } from "./host-keys.js";
import { Hint } from "./layout.js";

/**
 * The big Right and Wrong, and their keys. The clicker's "next" also resumes a paused game.
 * @param {object} props
 * @param {Views.GameView} props.game
 * @param {(verb: "right" | "wrong") => unknown} [props.rule] Default: the command of that name, for this race.
 * @param {(() => unknown) | false} [props.next] What the clicker's "next" does while nobody is answering.
 * @param {import("../lib/preact.js").Children} [props.children] Between the buttons and the hint.
 */
export function Rulings({ game, rule = (verb) => command(verb, { turn: game.turn }), next, children }) {
  const answering = game.phase === "answer";
  const rulings = { right: () => rule("right"), wrong: () => rule("wrong") };
  const onward = game.phase === "paused" ? () => command("resume") : next;
  useHostKeys(answering ? rulings : { right: onward });
  return html`
    <div class="rulings">
      <${Button} look="wrong" disabled=${!answering} onClick=${rulings.wrong}>${say.hosting.wrong}<//>
      <${Button} look="right" disabled=${!answering} onClick=${rulings.right}>${say.hosting.right}<//>
    </div>
    ${children}
    <${Hint}>${say.hosting.keys}<//>`;
}
