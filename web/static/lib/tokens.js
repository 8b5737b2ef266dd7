// What the box knows this browser by. Private browsing may refuse storage: a token then lasts as long as the page.

/** @param {string} key */
function keptAs(key) {
  /** @type {string | null} */
  let token = null;
  try {
    token = localStorage.getItem(key);
  } catch {}
  return {
    get: () => token,
    /** @param {string | null} value */
    keep(value) {
      token = value;
      try {
        if (value) localStorage.setItem(key, value);
        else localStorage.removeItem(key);
      } catch {}
    },
  };
}

/** It gives a phone its seat back. */
export const phoneToken = keptAs("panicbox");
/** It makes this browser one of the box's screens. */
export const screenToken = keptAs("panicbox-screen");
