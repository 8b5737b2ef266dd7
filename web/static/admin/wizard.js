// The wiring wizard, which finds the pin of each button.

import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { Button } from "./controls.js";
import { Hint, Panel } from "./layout.js";
import { toast } from "./toast.js";

const SEATS = 10;

/** @typedef {Views.HostView["wizard"]} Progress */

/** @param {string} step */
const take = (step) => api("POST /api/wizard", { do: step });

/**
 * Draws the wiring wizard. One button leads through all its steps, so that it keeps the focus.
 * @param {{ wizard: Progress, onSaved: () => void }} props
 */
export function Wizard({ wizard, onSaved }) {
  const { step, label } = nextStep(wizard);

  async function next() {
    await take(step);
    if (step !== "save") return;
    toast(say.wizard.saved);
    onSaved();
  }

  return html`
    <${Panel} title=${say.wizard.title}>
      <div class="stack" aria-live="polite"><${Instructions} wizard=${wizard} /></div>
      <div class="row">
        <${Button} ...${step === "save" && { look: "primary", ask: say.admin.confirmWiring }} onClick=${next}>${label}<//>
        ${wizard && html`<${Button} onClick=${() => take("cancel")}>${say.wizard.cancel}<//>`}
      </div>
    <//>`;
}

/** @param {Progress} wizard */
function nextStep(wizard) {
  if (!wizard) return { step: "start", label: say.wizard.start };
  if (!wizard.prompt) return { step: "save", label: say.wizard.save };
  return { step: "skip", label: wizard.found.length < SEATS ? say.wizard.noMoreSeats : say.wizard.notFitted };
}

/** @param {{ wizard: Progress }} props */
function Instructions({ wizard }) {
  if (!wizard) return html`<${Hint}>${say.wizard.about}<//>`;
  return html`
    <p class="status">${wizard.prompt ?? say.wizard.done}</p>
    <p>${say.wizard.found(wizard.found.filter((pin) => pin !== null))}</p>`;
}
