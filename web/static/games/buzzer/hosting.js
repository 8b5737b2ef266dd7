// Running a question: open the buttons, then rule or skip.

import { command } from "../../admin/api.js";
import { useHostKeys } from "../../admin/commands.js";
import { Button } from "../../admin/controls.js";
import { Hint } from "../../admin/layout.js";
import { html, useLayoutEffect, useRef, useState } from "../../lib/preact.js";
import { dotted, say } from "../../lib/wording.js";
import { newsText } from "./news.js";
import { aboutQuestion, isScored, presserName } from "./sides.js";
import { words } from "./wording.js";

/** @typedef {{ game: Views.BuzzerView }} Props */

/** Longer than a doubled press, and shorter than any question. */
const SETTLE_MS = 800;
/** Shorter than any answer. */
const SETTLE_CLAIM_MS = 400;

const { hosting } = words;

/** @param {Views.BuzzerView} game */
export function status(game) {
  if (game.claimant !== null) return say.host.answering(presserName(game, game.claimant));
  if (game.phase === "race") return hosting.isOpen;
  if (game.phase !== "ready") return null;
  return game.waits_for_host ? hosting.closed : hosting.opening;
}

/** @param {Views.BuzzerView} game */
const canSkip = ({ phase, waits_for_host }) => phase !== "paused" && !waits_for_host;

/**
 * The same two keys mean something new at each step, so a press that comes just after a step was meant for the one
 * before: a doubled Right would open the next question, and a late Skip would rule a claim wrong.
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
 * The big button, which the clicker's "next" presses too. In a pause, the clicker resumes.
 * @type {(game: Views.BuzzerView) => { verb?: string, label: string, look?: string }}
 */
function nextOf(game) {
  if (game.phase === "answer") return { verb: "right", label: say.host.right, look: "right" };
  if (game.phase === "paused") return { label: hosting.open, look: "primary" };
  if (game.waits_for_host) return { verb: "flip", label: hosting.open, look: "primary" };
  return { label: hosting.waiting, look: "primary" };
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
  const onward = game.phase === "paused" ? () => command("resume", { turn: game.turn }) : next;
  useHostKeys({ right: onward, wrong: answering ? wrong : game.phase === "race" && skip, KeyS: skip });
  return html`
    <p>${dotted(...aboutQuestion(game))}</p>
    <div class="rulings buzzer-next">
      ${answering && html`<${Button} look="wrong" disabled=${!settled} onClick=${wrong}>${say.host.wrong}<//>`}
      <${Button} look=${look} disabled=${!settled || !verb} onClick=${next}>${label}<//>
    </div>
    <p class="buzzer-last">${newsText(game)}</p>
    <${Hint}>${hosting.keys}<//>`;
}

/** @param {Props} props */
export function Actions({ game }) {
  const skip = () => command("skip", { turn: game.turn });
  return isScored(game) && html`<${Button} disabled=${!canSkip(game)} onClick=${skip}>${say.host.skip}<//>`;
}
