// Asking the box over HTTP.

import { createContext, useContext, useLayoutEffect, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { plainly, unfold } from "./refusals.js";
import { forgetFailure, toastFailure } from "./toast.js";

const RETRY_MS = 2000;
const PATIENCE_MS = 25_000;
const RESEND_MS = 1000;
/** A change is sent again for this long, which is enough for the box to restart. */
const RESENDING_MS = 90_000;
const WAITING_FOR_DISK = 507;
const CSRF = document.querySelector("meta[name=csrf]")?.getAttribute("content") ?? "";

/**
 * A key that makes each `useReply` ask again. It changes with the stored data, from whichever device, and also with the
 * USB devices that are read, the buttons that have been pressed, and the faults.
 */
export const Revision = createContext("");

export class Refusal extends Error {
  /** @type {string | undefined} */
  code;
  /** @type {HTMLElement | null | undefined} */
  field;
}
export class Unreachable extends Refusal {}

// An action simply stops at the request that failed, and the host is told why from here.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  const { message, field } = event.reason;
  toastFailure(message);
  if (!field) return;
  unfold(field);
  field.focus();
});

/**
 * Returns a signal that aborts after `ms`. `AbortSignal.timeout` would need iOS 16.
 * @param {number} ms
 */
function abortAfter(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

/** @typedef {{ status: number, result: any }} Answer */

/**
 * Gives null if no answer comes.
 * @type {(route: string, body?: Blob | string, signal?: AbortSignal, key?: string) => Promise<Answer | null>}
 */
async function sendOnce(route, body, signal, key) {
  const [method, url] = route.split(" ");
  const headers = { "X-CSRF-Token": CSRF, ...(key && { "Idempotency-Key": key }) };
  try {
    const reply = await fetch(url, { method, headers, body, signal });
    return { status: reply.status, result: await reply.json() };
  } catch {
    return null;
  }
}

/** Changes that got no answer are sent again in the order of their taps. */
let resending = /** @type {Promise<unknown>} */ (Promise.resolve());

/**
 * Sends a change under one key. A change that got no answer may have been made, and sent again with its key it counts
 * once.
 * @type {(route: string, body: string) => Promise<Answer>}
 */
async function sendChange(route, body) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const attempt = () => sendOnce(route, body, abortAfter(PATIENCE_MS), key);
  // This clock runs on while a phone sleeps, so an old tap is not carried out when it wakes.
  const givesUp = Date.now() + RESENDING_MS;

  /** @returns {Promise<Answer | null>} */
  async function resend() {
    if (Date.now() >= givesUp) return null;
    const answer = await attempt();
    if (answer) return answer;
    toastFailure(say.admin.stillTrying);
    await new Promise((resolve) => setTimeout(resolve, RESEND_MS));
    return resend();
  }

  const first = await attempt();
  if (first) return first;
  const inTurn = resending.then(resend);
  resending = inTurn;
  const answer = await inTurn;
  if (!answer) throw new Refusal(say.admin.perhapsDone);
  return answer;
}

/** @type {(route: string, body: unknown, abort?: AbortSignal) => Promise<Answer>} */
async function send(route, body, abort) {
  const isFile = body instanceof Blob;
  if (!isFile && !route.startsWith("GET")) return sendChange(route, JSON.stringify(body));
  const answer = await (isFile ? sendOnce(route, body, abort) : sendOnce(route, undefined, abortAfter(PATIENCE_MS)));
  if (!answer) throw new Unreachable(say.admin.unreachable);
  return answer;
}

/**
 * Sends a request, as in `api("POST /api/game", setup)`. A refusal is thrown, and ends up in the toast. A change gives
 * null if it is made but has no reply to show: it has none, it still waits for the disk, or its first reply was lost in
 * a restart.
 * @template Result
 * @param {string} route
 * @param {unknown} [body] A file, or anything that JSON can hold.
 * @param {AbortSignal} [abort] Stops the sending of a file.
 * @returns {Promise<Result>}
 */
export async function api(route, body, abort) {
  const { status, result } = await send(route, body, abort);
  if (status === 200) {
    if (!route.startsWith("GET")) forgetFailure();
    return result?.ok === true ? /** @type {Result} */ (null) : result;
  }
  if (status === 401) location.reload();
  const { message, field } = plainly(result.error);
  if (result.code === "damaged-copies") {
    if (confirm(say.admin.confirmDamaged(message))) return api(`${route}?damaged=delete`, body);
    throw new Refusal(say.admin.nothingDeleted);
  }
  if (status !== WAITING_FOR_DISK) throw Object.assign(new Refusal(message), { code: result.code, field });
  toastFailure(message);
  return /** @type {Result} */ (null);
}

/** Sends the date and time, for a box with no time server. It never tries twice, since the time would then be old. */
export function tellTheTime() {
  const { timeZone: zone } = Intl.DateTimeFormat().resolvedOptions();
  const body = { ms: Date.now(), zone, offset_minutes: -new Date().getTimezoneOffset() };
  return sendOnce("PUT /api/clock", JSON.stringify(body), abortAfter(PATIENCE_MS));
}

/**
 * @template Data
 * @typedef {{ data: Data | null, reload: () => void, replace: (change: (data: Data) => Data) => void }} Reply
 */

/**
 * Returns what the box answers to a GET, asked again after every change. The last answer stays until the next has come.
 * @template Data
 * @param {string} url
 * @returns {Reply<Data>}
 */
export function useReply(url) {
  const [data, setData] = useState(/** @type {Data | null} */ (null));
  const [attempt, setAttempt] = useState(0);
  const revision = useContext(Revision);
  const reload = () => setAttempt((before) => before + 1);

  useLayoutEffect(() => {
    let wanted = true;
    let timer = 0;
    api(`GET ${url}`).then(
      (answer) => wanted && setData(/** @type {Data} */ (answer)),
      (error) => {
        if (!wanted) return;
        if (error instanceof Unreachable) timer = setTimeout(reload, RETRY_MS);
        throw error;
      },
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [url, attempt, revision]);

  return { data, reload, replace: (change) => setData((before) => before && change(before)) };
}
