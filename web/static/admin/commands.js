// The host's commands to the running game, and the buttons, keys and clicker that send them.

import { useWindowEvent } from "../lib/hooks.js";
import { HOST_KEYS, isShortcut } from "../lib/keys.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { Button } from "./controls.js";
import { Hint } from "./layout.js";

/**
 * A map of what each key does just now: `right` and `wrong` for the clicker, or a key's code such as `KeyS`.
 * @typedef {Record<string, (() => unknown) | false | undefined>} HostKeys
 */

/**
 * Sends the running game a command.
 * @param {string} verb
 * @param {object} [details]
 */
export const command = (verb, details) => api("POST /api/commands", { do: verb, ...details });

/**
 * Listens for the host's keys wherever the focus is, since a host with a clicker cannot see where it is. Letters are
 * left to fields and lists, and the arrows to a field that has something in it. In a pause, "next" resumes.
 * @param {Views.GameView} game
 * @param {HostKeys} keys
 */
export function useHostKeys({ phase, turn }, keys) {
  /** @type {HostKeys} */
  const actions = phase === "paused" ? { ...keys, right: () => command("resume", { turn }) } : keys;
  useWindowEvent("keydown", (event) => {
    const ruling = HOST_KEYS[event.code];
    const action = actions[ruling ?? event.code];
    if (!(ruling || action) || isShortcut(event) || event.shiftKey || isTyping(event)) return;
    if (movesCaret(event)) return;
    // Also with nothing to do: a click that comes a moment late must not change a list, or scroll the page.
    event.preventDefault();
    if (action && !event.repeat) action();
  });
}

/** @param {KeyboardEvent} event */
function isTyping({ key, target }) {
  return (
    key.length === 1 &&
    target instanceof Element &&
    target.matches("input:not([type=checkbox], [type=radio]), select, textarea")
  );
}

/**
 * Says whether an arrow key belongs to a field with text. That holds at either end too, or one press too many would be
 * a ruling.
 * @param {KeyboardEvent} event
 */
function movesCaret({ code, target }) {
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  return code.startsWith("Arrow") && isField && target.matches(":read-write") && target.value !== "";
}

/**
 * Draws the big Right and Wrong, and listens for their keys.
 * @param {object} props
 * @param {Views.GameView} props.game
 * @param {(verb: "right" | "wrong") => unknown} [props.rule] Sends a ruling. Default: that command, for this race.
 * @param {(() => unknown) | false} [props.next] What the clicker's "next" does while nobody is answering.
 * @param {import("../lib/preact.js").Children} [props.children] More controls, under the buttons.
 */
export function Rulings({ game, rule = (verb) => command(verb, { turn: game.turn }), next, children }) {
  const answering = game.phase === "answer";
  const rulings = { right: () => rule("right"), wrong: () => rule("wrong") };
  useHostKeys(game, answering ? rulings : { right: next });
  return html`
    <div class="rulings">
      <${Button} look="wrong" disabled=${!answering} onClick=${rulings.wrong}>${say.host.wrong}<//>
      <${Button} look="right" disabled=${!answering} onClick=${rulings.right}>${say.host.right}<//>
    </div>
    ${children}
    <${Hint}>${say.host.keys}<//>`;
}

/**
 * Draws the one big button that moves a game on, which the clicker's "next" presses too.
 * @param {{ game: Views.GameView, label: string, next: (() => unknown) | false, keys?: HostKeys }} props
 */
export function Onward({ game, label, next, keys }) {
  useHostKeys(game, { ...keys, right: next });
  return html`<${Button} look="primary onward" disabled=${!next} onClick=${next}>${label}<//>`;
}
