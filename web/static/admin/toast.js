// The one line at the foot of the page that confirms an action, or says why it failed.

import { html, useLayoutEffect, useState } from "../lib/preact.js";

const GOOD_MS = 3000;
const BAD_MS = 10_000;

/** @typedef {{ text: string, bad: boolean } | null} Message */

/** @type {(change: (shown: Message) => Message) => void} */
let change = () => {};

/**
 * Confirms an action. A warning that is on show stays, since whatever succeeds outright has cleared it already.
 * @param {string} text
 */
export const toast = (text) => change((shown) => (shown?.bad ? shown : { text, bad: false }));

/** @param {string} text */
export const toastFailure = (text) => change(() => ({ text, bad: true }));

export const forgetFailure = () => change((shown) => (shown?.bad ? null : shown));

export function Toast() {
  const [message, setMessage] = useState(/** @type {Message} */ (null));
  change = setMessage;
  useLayoutEffect(() => {
    if (!message) return undefined;
    const timer = setTimeout(() => setMessage(null), message.bad ? BAD_MS : GOOD_MS);
    return () => clearTimeout(timer);
  }, [message]);
  return html`<p id="toast" role="status" class=${message?.bad ? "bad" : ""}>${message?.text}</p>`;
}
