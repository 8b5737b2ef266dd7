// Asking the box over HTTP.

import { useLayoutEffect, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { forgetFailure, toastFailure } from "./toast.js";

const RETRY_MS = 2000;
const CSRF = document.querySelector("meta[name=csrf]")?.getAttribute("content") ?? "";

class Refusal extends Error {}
class Unreachable extends Refusal {}

// An action simply stops at the request that failed, and the host is told why from here.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toastFailure(event.reason.message);
});

/**
 * As in `api("POST /api/game", setup)`. A refusal is thrown, and ends up in the toast.
 * @template Result
 * @param {string} route
 * @param {unknown} [body] A file, or anything that JSON can hold.
 * @returns {Promise<Result>}
 */
export async function api(route, body) {
  const [method, url] = route.split(" ");
  const content = body instanceof Blob ? body : JSON.stringify(body);
  let reply;
  let result;
  try {
    reply = await fetch(url, { method, headers: { "X-CSRF-Token": CSRF }, body: content });
    result = await reply.json();
  } catch {
    throw new Unreachable(say.admin.unreachable);
  }
  if (reply.status === 401) location.reload();
  if (!reply.ok) throw new Refusal(result.error[0].toUpperCase() + result.error.slice(1));
  if (method !== "GET") forgetFailure();
  return result;
}

/**
 * Gives the game on the table a command.
 * @param {string} verb
 * @param {object} [details]
 */
export const command = (verb, details) => api("POST /api/commands", { do: verb, ...details });

/**
 * @template Data
 * @typedef {{ data: Data | null, reload: () => void, replace: (change: (data: Data) => Data) => void }} Reply
 */

/**
 * What the box answers to a GET. The last answer stays until the next has come, so nothing is torn down meanwhile.
 * @template Data
 * @param {string} url
 * @returns {Reply<Data>}
 */
export function useReply(url) {
  const [data, setData] = useState(/** @type {Data | null} */ (null));
  const [attempt, setAttempt] = useState(0);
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
  }, [url, attempt]);

  return { data, reload, replace: (change) => setData((before) => before && change(before)) };
}
