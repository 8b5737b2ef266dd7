// The token that gives a phone its seat back. Private browsing may refuse storage: it then lasts as long as the page.

const KEY = "panicbox";

/** @type {string | null} */
let token = null;
try {
  token = localStorage.getItem(KEY);
} catch {}

export const keptToken = () => token;

/** @param {string | null} value */
export function keepToken(value) {
  token = value;
  try {
    if (value) localStorage.setItem(KEY, value);
    else localStorage.removeItem(KEY);
  } catch {}
}
