// Running a question: open the buttons, then rule or skip.

import { command, useHostKeys } from "../../admin/commands.js";
import { Button } from "../../admin/controls.js";
import { Hint } from "../../admin/layout.js";
import { News } from "../../admin/scores.js";
import { html, useLayoutEffect, useRef, useState } from "../../lib/preact.js";
import { dotted, say } from "../../lib/wording.js";
import { aboutQuestion, isScored } from "./view.js";
import { words } from "./wording.js";

/** @typedef {{ game: Views.BuzzerView }} Props */

/** The keys are ignored for this long after a step: longer than a doubled press, and shorter than any question. */
const SETTLE_MS = 800;
/** The keys are ignored for this long after a claim, which is shorter than any answer. */
const SETTLE_CLAIM_MS = 400;

const { host } = words;

/** @param {Views.BuzzerView} game */
export function status(game) {
  if (game.phase === "race") return host.isOpen;
  if (game.phase !== "ready") return null;
  return game.waits_for_host ? host.closed : host.opening;
}

/** @param {Views.BuzzerView} game */
const canSkip = ({ phase, waits_for_host }) => phase !== "paused" && !waits_for_host;

/**
 * Returns a sender that drops commands just after a step. The same two keys mean something new at each step, so a press
 * that comes just after a step was meant for the one before: a doubled Right would open the next question, and a late
 * Skip would rule a claim wrong.
 * @param {Views.BuzzerView} game
 */
function useSettledCommands({ turn, phase, question }) {
  const step = `${question} ${turn} ${phase}`;
  const [settledStep, setSettledStep] = useState(step);
  const lastSent = useRef(-Infinity);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSettledStep(step), phase === "answer" ? SETTLE_CLAIM_MS : SETTLE_MS);
    return () => clearTimeout(timer);
  }, [step]);
  const settled = settledStep === step;

  /** @param {string} verb */
  function send(verb) {
    // A doubled press can also come before the page has heard of the step.
    if (!settled || performance.now() - lastSent.current < SETTLE_CLAIM_MS) return;
    lastSent.current = performance.now();
    command(verb, { turn });
  }

  return { settled, send };
}

/**
 * Returns what the big button says and does. The clicker's "next" presses it too.
 * @type {(game: Views.BuzzerView) => { verb?: string, label: string, look?: string }}
 */
function nextOf(game) {
  if (game.phase === "answer") return { verb: "right", label: say.host.right, look: "right" };
  if (game.phase === "paused") return { label: host.open, look: "primary" };
  if (game.waits_for_host) return { verb: "flip", label: host.open, look: "primary" };
  return { label: host.waiting, look: "primary" };
}

/** @param {Props} props */
export function Judging({ game }) {
  return isScored(game) ? html`<${NextStep} game=${game} />` : html`<${Hint}>${words.noHost}<//>`;
}

/** @param {Props} props */
function NextStep({ game }) {
  const { settled, send } = useSettledCommands(game);
  const answering = game.phase === "answer";
  const { verb, label, look } = nextOf(game);
  const next = () => verb && send(verb);
  const wrong = () => send("wrong");
  const skip = canSkip(game) && (() => send("skip"));
  useHostKeys(game, { right: next, wrong: answering ? wrong : game.phase === "race" && skip, KeyS: skip });
  return html`
    <p>${dotted(...aboutQuestion(game))}</p>
    <div class="rulings">
      ${answering && html`<${Button} look="wrong" disabled=${!settled} onClick=${wrong}>${say.host.wrong}<//>`}
      <${Button} look=${look} disabled=${!settled || !verb} onClick=${next}>${label}<//>
    </div>
    <${News} game=${game} />
    <${Hint}>${host.keys}<//>`;
}

/** @param {Props} props */
export function Actions({ game }) {
  const skip = () => command("skip", { turn: game.turn });
  return isScored(game) && html`<${Button} disabled=${!canSkip(game)} onClick=${skip}>${say.host.skip}<//>`;
}
