// The stored classes, and the changes that can be made to one.

import { useRef } from "../lib/preact.js";
import { api, useReply } from "./api.js";

/** @typedef {ReturnType<ReturnType<typeof useClasses>["editsOf"]>} Edits */

/**
 * Returns the classes, and the ways to edit them. Each edit says only what changed, so it cannot undo another device's.
 * They go one after another, so that quick ticks cannot overtake each other.
 */
export function useClasses() {
  /** @type {import("./api.js").Reply<Views.ClassList>} */
  const { data, reload, replace } = useReply("/api/classes");
  const latest = useRef(/** @type {Promise<unknown>} */ (Promise.resolve()));

  /** @param {Views.ClassView} saved */
  function show(saved) {
    replace((list) => {
      const place = list.classes.findIndex((one) => one.id === saved.id);
      const classes = [...list.classes];
      classes[place < 0 ? classes.length : place] = saved;
      return { ...list, classes };
    });
  }

  /** @type {(route: string, body?: object) => Promise<void>} */
  async function inTurn(route, body) {
    /** @type {Promise<Views.ClassView | null>} */
    const request = latest.current.then(() => api(route, body));
    latest.current = request.catch(() => null);
    const saved = await request;
    if (saved) show(saved);
  }

  /** @param {Views.ClassView} whole */
  function editsOf(whole) {
    const url = `/api/classes/${whole.id}`;
    return {
      /** @type {import("./drafts.js").SendChanges} */
      rename: ({ name }, was) => inTurn(`PATCH ${url}`, { name, was }),
      /** @type {(id: number, changes: object) => Promise<void>} */
      change: (id, changes) => inTurn(`PATCH ${url}/pupils/${id}`, changes),
      /** @param {string} name */
      add: (name) => inTurn(`POST ${url}/pupils`, { name }),
      /** @param {number} id */
      remove: (id) => inTurn(`DELETE ${url}/pupils/${id}`),
      /** @param {number} teams */
      split: (teams) => inTurn(`POST ${url}/split`, { teams }),
    };
  }

  return { list: data, reload, show, editsOf };
}

/**
 * Returns the classes that have had a lesson, from the one that was taught last.
 * @param {Views.ClassView[]} classes
 */
export function latelyTaught(classes) {
  const number = (/** @type {Views.ClassView} */ whole) => whole.last_lesson?.number ?? 0;
  return classes.filter(number).sort((one, other) => number(other) - number(one));
}
