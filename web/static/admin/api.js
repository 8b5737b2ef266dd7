import { $ } from "../dom.js";

const csrf = document.querySelector("meta[name=csrf]").content;
let toastTimer;

export function toast(text, bad = false) {
  Object.assign($("toast"), { textContent: text, className: bad ? "bad" : "" });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { $("toast").textContent = ""; }, bad ? 10000 : 3000);
}

class Refusal extends Error {}

/** api("POST /api/game", {…}). A refusal is thrown, and ends up in the toast. */
export async function api(route, body) {
  const [method, url] = route.split(" ");
  const reply = await fetch(url, { method, headers: { "X-CSRF-Token": csrf }, body: body instanceof Blob ? body : JSON.stringify(body) })
    .catch(() => { throw new Refusal("The box cannot be reached."); });
  if (reply.status === 401) location.reload();
  const result = await reply.json();
  if (!reply.ok) throw new Refusal(result.error[0].toUpperCase() + result.error.slice(1));
  if (method !== "GET" && $("toast").className === "bad") toast("");
  return result;
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message, true);
});
