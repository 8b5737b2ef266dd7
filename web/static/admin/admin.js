// The host's page, as a function of the state.

import { Art } from "../lib/art.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api, Revision } from "./api.js";
import { BoxTab } from "./box.js";
import { ButtonsTab } from "./buttons.js";
import { ClassTab } from "./class.js";
import { AtStake } from "./confirmations.js";
import { Button } from "./controls.js";
import { GameTab } from "./game.js";
import { HistoryTab } from "./history.js";
import { Toast } from "./toast.js";
import { WordsTab } from "./words.js";

/** @import { BoxState } from "../games/contract.js" */

/**
 * @typedef {object} AdminState
 * @property {string} hash
 * @property {BoxState | null} state
 * @property {Views.HostView | null} host
 * @property {Views.Invitation | null} invitation
 * @property {Views.SoundLevel | null} level
 * @property {boolean} lost
 * @property {import("../lib/live.js").Send} send
 */

/** @typedef {AdminState & { state: BoxState, host: Views.HostView }} TabProps */

const TABS = { game: GameTab, class: ClassTab, words: WordsTab, history: HistoryTab, buttons: ButtonsTab, box: BoxTab };
const TAB_NAMES = /** @type {(keyof typeof TABS)[]} */ (Object.keys(TABS));

/** @param {AdminState} props */
export function Admin(props) {
  const { hash, state, host, lost } = props;
  const open = TAB_NAMES.find((name) => hash === `#${name}`) ?? "game";
  const faults = lost ? { link: say.lookingForBox } : (host?.faults ?? {});
  const links = TAB_NAMES.map(
    (name) => html`<a href="#${name}" aria-current=${name === open && "page"}>${say.admin.tabs[name]}</a>`,
  );
  return html`
    <header>
      <h1><${Art} name="penguin" />${say.product}</h1>
      <nav aria-label=${say.admin.sections}>${links}</nav>
    </header>
    <main>
      <div id="faults" role="alert"><${Faults} faults=${faults} /></div>
      <${Revision.Provider} value=${host ? revisionOf(host) : ""}>
        <${AtStake.Provider} value=${{ game: state?.game, host }}>
          <div id="tab" data-name=${open}>${state && host && html`<${TABS[open]} ...${props} />`}</div>
        <//>
      <//>
      <${Toast} />
    </main>`;
}

/**
 * Returns a key that changes whenever a reply might: with what is stored, which buttons there are, and what is wrong.
 * @param {Views.HostView} host
 */
function revisionOf({ revision, usb, buttons, faults }) {
  const inUse = buttons.filter(({ presses }) => presses > 0).map(({ button }) => button);
  return JSON.stringify([revision, usb.map(({ is_read }) => is_read), inUse, faults]);
}

/**
 * Draws what is wrong with the box. A fault goes when it is mended, but a notice of damage stays until it is dismissed.
 * @param {{ faults: Record<string, string> }} props
 */
function Faults({ faults }) {
  const dismiss = html`
    <div class="row"><${Button} onClick=${() => api("DELETE /api/damage")}>${say.admin.dismiss}<//></div>`;
  return Object.entries(faults).map(
    ([part, text]) => html`<div class="fault stack"><p>${text}</p>${part === "database" && dismiss}</div>`,
  );
}
