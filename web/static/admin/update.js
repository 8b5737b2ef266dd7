// Updating the box. All that it shows comes from the box, so a reload or a second device sees the same.

import { html, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { updates } from "../lib/wording/updates.js";
import { api, Refusal } from "./api.js";
import { Button } from "./controls.js";
import { FileField } from "./importing.js";
import { Hint, Panel } from "./layout.js";

const LOOK_EVERY_MS = 1000;
const BEGINNING_BYTES = 1024;
const CANCELLABLE = ["receiving", "checking", "ready", "asking"];

/**
 * The upload that this page is making. It goes on during a look at another tab.
 * @type {AbortController | null}
 */
let sending = null;
let isArriving = false;
let hasShownOutcome = false;

/** @param {Views.UpdateView} update */
function follow({ stage }) {
  // Another device has cancelled it, or the box has no room.
  if (isArriving && stage === "idle") sending?.abort();
  isArriving = stage === "receiving";
}

/**
 * Scrolls to the Update panel. An update reloads the page, as does a phone that has slept, and that leaves this panel
 * out of sight.
 * @param {HTMLElement | null} outcome
 */
function bringIntoView(outcome) {
  if (!outcome || hasShownOutcome) return;
  hasShownOutcome = true;
  requestAnimationFrame(() => outcome.scrollIntoView({ block: "center" }));
}

/** Returns how the update stands. The last answer stays while the box is away, as it is during an update. */
function useUpdate() {
  const [update, setUpdate] = useState(/** @type {Views.UpdateView | null} */ (null));
  const latest = useRef(0);
  const timer = useRef(0);

  async function look() {
    const mine = ++latest.current;
    clearTimeout(timer.current);
    const answer = /** @type {Views.UpdateView | null} */ (await api("GET /api/update").catch(() => null));
    if (mine !== latest.current) return;
    if (answer) {
      follow(answer);
      setUpdate(answer);
    }
    if (answer?.possible !== false) timer.current = setTimeout(look, LOOK_EVERY_MS);
  }

  useLayoutEffect(() => {
    look();
    return () => {
      latest.current++;
      clearTimeout(timer.current);
    };
  }, []);
  return { update, look };
}

/** @param {{ lost: boolean }} props */
export function Update({ lost }) {
  const { update, look } = useUpdate();
  if (!update) return null;
  const { version, problem, outcome } = update;
  const offered = update.offered ?? "";
  const stage = stageOf(update, lost);

  /** @type {(route: string, body?: unknown) => Promise<void>} */
  const act = (route, body) => api(route, body).then(look);

  /** @param {File} file */
  async function upload(file) {
    await api(`POST /api/update/offer?size=${file.size}`, file.slice(0, BEGINNING_BYTES));
    sending = new AbortController();
    isArriving = false;
    const { signal } = sending;
    look();
    try {
      await api(`POST /api/update/file?size=${file.size}`, file, signal);
    } catch (error) {
      const isInPanel = error instanceof Refusal && error.code === "update";
      if (!signal.aborted && !isInPanel) throw error;
    } finally {
      sending = null;
      look();
    }
  }

  async function cancel() {
    // In this order, so that the box does not take it for an upload that was cut off.
    await act("DELETE /api/update").finally(() => sending?.abort());
  }

  const doing = stage === "asking" && update.simulated ? updates.askingSimulated : updates.stages[stage](offered);
  const isIdle = stage === "idle";
  const hasNews = stage === update.stage && (problem || outcome);
  return html`
    <${Panel} title=${updates.title}>
      <p>${updates.version(version)}</p>
      <div class="stack" role="status">
        ${hasNews && html`<${News} update=${update} />`}
        ${doing && html`<p class=${stage === "asking" ? "warning" : undefined}>${doing}</p>`}
      </div>
      ${
        ["receiving", "checking"].includes(stage) &&
        html`<progress aria-label=${updates.progress} value=${update.done} />`
      }
      <div class="row">
        ${
          stage === "ready" &&
          html`<${Button} key="install" look="primary" onClick=${() => act("POST /api/update/install")}>
            ${updates.install(offered)}
          <//>`
        }
        ${CANCELLABLE.includes(stage) && html`<${Button} key="cancel" onClick=${cancel}>${updates.cancel}<//>`}
        ${isIdle && hasNews && html`<${Button} key="dismiss" onClick=${cancel}>${updates.dismiss}<//>`}
      </div>
      ${
        isIdle &&
        html`<${Sources} update=${update} upload=${upload} copy=${(/** @type {string} */ name) => act("POST /api/update/stick", { name })} />`
      }
    <//>`;
}

/**
 * Works out which step the update is at. The box learns of an upload only once some of it has come, and may be gone
 * before it has told of the press.
 * @type {(update: Views.UpdateView, lost: boolean) => Views.UpdateView["stage"]}
 */
function stageOf({ stage }, lost) {
  if (stage === "idle" && sending) return "receiving";
  return stage === "asking" && lost ? "restarting" : stage;
}

/** @param {{ update: Views.UpdateView }} props */
function News({ update: { version, problem, outcome } }) {
  if (problem || !outcome) return html`<p class="fault">${problem}</p>`;
  const text = outcome.worked
    ? updates.worked(outcome.version)
    : updates.wentBack(outcome.version, version, outcome.cause);
  return html`<p class=${outcome.worked ? "good-news" : "fault"} ref=${bringIntoView}>${text}</p>`;
}

/** @param {{ update: Views.UpdateView, upload: (file: File) => unknown, copy: (name: string) => unknown }} props */
function Sources({ update, upload, copy }) {
  if (!update.possible) return html`<${Hint}>${updates.notInstalled}<//>`;
  const sticks = update.on_sticks.map(
    (name) => html`<${Button} key=${name} onClick=${() => copy(name)}>${updates.fromStick(name)}<//>`,
  );
  return html`
    <${FileField} label=${updates.file} onFile=${upload} />
    ${sticks.length ? html`<div class="row on-sticks">${sticks}</div>` : html`<${Hint}>${updates.aboutSticks}<//>`}`;
}
