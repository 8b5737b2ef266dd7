// The scores, what this question is worth, and the host's corrections.

import { command } from "../../admin/commands.js";
import { Field, Form, SelectField, Submit } from "../../admin/controls.js";
import { useDraft } from "../../admin/drafts.js";
import { Hint } from "../../admin/layout.js";
import { SCORE, ScoreTable } from "../../admin/scores.js";
import { sidesOf } from "../../lib/games.js";
import { html } from "../../lib/preact.js";
import { listed } from "../../lib/wording.js";
import { isScored } from "./view.js";
import { words } from "./wording.js";

/** @typedef {{ game: Views.BuzzerView }} Props */

const { host } = words;

/** @type {import("../../admin/scores.js").Column} */
const MEMBERS = [host.members, (side) => listed(side.members)];

/** @param {Props} props */
export function Scores({ game }) {
  const canChange = isScored(game) && game.phase !== "over";
  return html`
    ${canChange && html`<${Worth} game=${game} />`}
    <${ScoreTable} sides=${sidesOf(game)} columns=${[isScored(game) && SCORE, game.teams && MEMBERS]} />
    ${canChange && html`<${Correction} game=${game} />`}`;
}

/**
 * Draws a field for points. It is a text field, so that a correction may have a sign.
 * @param {{ label: string, value: string, onValue: (typed: string) => void, signed?: boolean }} props
 */
function PointsField({ signed = false, ...field }) {
  const pattern = signed ? "[+\\-]?[0-9]+" : "[0-9]+";
  return html`
    <${Field} ...${field} required inputmode="numeric" pattern=${pattern} title=${host.wholeNumber} autocomplete="off" />`;
}

/**
 * Moves the focus to the form's button, since a field would keep the clicker's arrows, and a phone's keyboard up.
 * @param {HTMLFormElement} form
 */
function leaveFields(form) {
  if (!(document.activeElement instanceof HTMLButtonElement)) form.querySelector("button")?.focus();
}

/** @param {Props} props */
function Worth({ game }) {
  const [typed, setTyped] = useDraft("worth", /** @type {{ points?: string, penalty?: string }} */ ({}));
  const { points = String(game.points), penalty = String(game.penalty) } = typed;
  const isUnsent = Number(points) !== game.points || Number(penalty) !== game.penalty;
  /** @type {(name: keyof typeof typed) => (text: string) => void} */
  const type = (name) => (text) => setTyped((before) => ({ ...before, [name]: text }));

  /** @type {(fields: unknown, form: HTMLFormElement) => Promise<void>} */
  async function submit(_, form) {
    leaveFields(form);
    await command("worth", { points: Number(points), penalty: Number(penalty), card: game.question - 1 });
    setTyped((latest) => (latest === typed ? {} : latest));
  }

  return html`
    <${Form} submit=${submit}>
      <div class="row end">
        <${PointsField} label=${host.points} value=${points} onValue=${type("points")} />
        <${PointsField} label=${host.penalty} value=${penalty} onValue=${type("penalty")} />
        <${Submit} look=${isUnsent ? "primary" : undefined}>${host.setWorth}<//>
      </div>
      ${isUnsent && html`<${Hint}>${host.notSet(game.points, game.penalty)}<//>`}
    <//>`;
}

/**
 * Draws the form that corrects a score. Taking away has its own button, since a phone's number pad may have no minus.
 * @param {Props} props
 */
function Correction({ game }) {
  const [side, setSide] = useDraft("side to correct", "0");
  const [typed, setTyped] = useDraft("correction", "");

  /** @type {(fields: Record<string, string>, form: HTMLFormElement) => Promise<void>} */
  async function submit({ take }, form) {
    leaveFields(form);
    const points = take ? -Math.abs(Number(typed)) : Number(typed);
    if (points) await command("correct", { side: Number(side), points });
    setTyped((latest) => (latest === typed ? "" : latest));
  }

  const options = game.sides.map(({ name }, place) => [place, name]);
  return html`
    <${Form} submit=${submit}>
      <div class="buzzer-pair">
        <${SelectField} label=${host.correct} options=${options} value=${side} onValue=${setSide} />
        <${PointsField} signed label=${host.by} value=${typed} onValue=${setTyped} />
        <${Submit}>${host.add}<//>
        <${Submit} name="take">${host.take}<//>
      </div>
    <//>`;
}
