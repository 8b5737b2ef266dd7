// The form that starts a game, for any game's fields.

import { html, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { useMayReplaceGame } from "./confirmations.js";
import { Form, Submit } from "./controls.js";

/** @import { Children } from "../lib/preact.js" */

/** The box can start a game between the two taps of a double tap, so the form stays busy for this long after. */
const DOUBLE_TAP_MS = 500;

/**
 * Draws a form that starts a game, after showing whatever the host should know first.
 * @param {object} props
 * @param {() => object} props.setup The body of `POST /api/game`, from the form as it is now.
 * @param {Children} props.children The fields.
 * @param {string} [props.label] The text of the button.
 * @param {Children} [props.beside] More buttons.
 * @param {string[]} [props.accepted] Warnings that need not be given again.
 * @param {() => void} [props.onStarted]
 */
export function StartForm({ setup, children, label = say.newGame.start, beside, accepted = [], onStarted }) {
  const [warnings, setWarnings] = useState(/** @type {string[]} */ ([]));
  const mayReplaceGame = useMayReplaceGame();

  /** @param {Record<string, string>} fields */
  async function start({ anyway }) {
    const body = setup();
    /** @type {Views.Warnings | null} */
    const found = anyway ? null : await api("POST /api/game/check", body);
    if (found?.warnings.some((warning) => !accepted.includes(warning))) return setWarnings(found.warnings);
    if (!(await mayReplaceGame())) return;
    await api("POST /api/game", body);
    setWarnings([]);
    location.hash = "#game";
    scrollTo(0, 0);
    onStarted?.();
    await new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  }

  return html`
    <${Form} submit=${start}>
      ${children}
      <div class="row start"><${Submit} look="primary">${label}<//>${beside}</div>
      <div class="stack" role="alert">${warnings.length > 0 && html`<${Warnings} warnings=${warnings} />`}</div>
    <//>`;
}

/** @param {{ warnings: string[] }} props */
function Warnings({ warnings }) {
  const row = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => row.current?.querySelector("button")?.focus(), [warnings]);
  return html`
    ${warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
    <div class="row" ref=${row}><${Submit} name="anyway">${say.newGame.anyway}<//></div>`;
}
