// The scores, what this question is worth, and the host's corrections.

import { command } from "../../admin/api.js";
import { Field, Form, SelectField, Submit } from "../../admin/controls.js";
import { useDraft } from "../../admin/drafts.js";
import { Hint, Table } from "../../admin/layout.js";
import { html } from "../../lib/preact.js";
import { listed, say } from "../../lib/wording.js";
import { isScored, membersOf } from "./sides.js";
import { words } from "./wording.js";

/** @typedef {{ game: Views.BuzzerView }} Props */

const { hosting } = words;

/** @param {Props} props */
export function Scores({ game }) {
  const canChange = isScored(game) && game.phase !== "over";
  return html`
    ${canChange && html`<${Worth} game=${game} />`}
    <${Sides} game=${game} />
    ${canChange && html`<${Correction} game=${game} />`}`;
}

/** @param {Props} props */
function Sides({ game }) {
  const headings = [game.teams ? say.admin.team : say.host.player];
  if (isScored(game)) headings.push(say.host.score);
  if (game.teams) headings.push(hosting.members);
  const rows = game.sides.map(({ name, score }, side) => [
    name,
    ...(isScored(game) ? [score] : []),
    ...(game.teams ? [listed(membersOf(game, side).map((player) => player.name))] : []),
  ]);
  return html`<${Table} label=${say.host.scores} headings=${headings} rows=${rows} />`;
}

/**
 * A text field, so that a correction may have a sign.
 * @param {{ label: string, value: string, onValue: (typed: string) => void, signed?: boolean }} props
 */
function PointsField({ signed = false, ...field }) {
  const pattern = signed ? "[+\\-]?[0-9]+" : "[0-9]+";
  return html`
    <${Field} ...${field} required inputmode="numeric" pattern=${pattern} title=${hosting.wholeNumber} autocomplete="off" />`;
}

/**
 * A field would keep the clicker's arrows, and a phone's keyboard up.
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
        <${PointsField} label=${hosting.points} value=${points} onValue=${type("points")} />
        <${PointsField} label=${hosting.penalty} value=${penalty} onValue=${type("penalty")} />
        <${Submit} look=${isUnsent ? "primary" : undefined}>${hosting.setWorth}<//>
      </div>
      ${isUnsent && html`<${Hint}>${hosting.notSet(game.points, game.penalty)}<//>`}
    <//>`;
}

/**
 * Taking away has its own button, since a phone's number pad may have no minus.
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
        <${SelectField} label=${hosting.correct} options=${options} value=${side} onValue=${setSide} />
        <${PointsField} signed label=${hosting.by} value=${typed} onValue=${setTyped} />
        <${Submit}>${hosting.add}<//>
        <${Submit} name="take">${hosting.take}<//>
      </div>
    <//>`;
}
