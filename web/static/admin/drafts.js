// What the host has typed or chosen, and not yet sent. It outlasts a look at another tab. It may hold pupils' names, so
// it is kept in memory only.

import { createContext, useContext, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Refusal } from "./api.js";

/** @type {Map<string, any>} */
const drafts = new Map();

/** @type {Set<{ key: string, redraw: (anew: object) => void }>} */
const onShow = new Set();

/** The name of the game or list to which the drafts inside this context belong. */
export const DraftsOf = createContext("");

export function forgetDrafts() {
  drafts.clear();
  for (const { redraw } of onShow) redraw({});
}

/**
 * Works like `useState`, but the value is still there when the component comes back.
 * @template Value
 * @param {string} name
 * @param {Value | (() => Value)} initial
 * @returns {[Value, (next: Value | ((before: Value) => Value)) => void]}
 */
export function useDraft(name, initial) {
  const key = `${useContext(DraftsOf)}/${name}`;
  const [untouched] = useState(initial);
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    const shown = { key, redraw };
    onShow.add(shown);
    return () => onShow.delete(shown);
  }, [key]);

  const read = () => (drafts.has(key) ? drafts.get(key) : untouched);
  /** @param {Value | ((before: Value) => Value)} next */
  function write(next) {
    drafts.set(key, next instanceof Function ? next(read()) : next);
    // A reply may come after its form has been left and opened again, as another component.
    for (const shown of onShow) if (shown.key === key) shown.redraw({});
  }
  return [read(), write];
}

/** @typedef {Record<string, string>} Texts */
/** @typedef {Record<string, { text: string, was: string }>} Typed `was` is what the field had when typing began. */
/** @typedef {(changed: Texts, was: Texts) => Promise<unknown>} SendChanges */

/**
 * Binds a form for values that the box keeps. A field follows the box until it is typed in, and only such fields are
 * sent.
 * @param {string} name
 * @param {Texts} stored
 */
export function useChanges(name, stored) {
  const [typed, setTyped] = useDraft(name, /** @type {Typed} */ ({}));
  const latest = useRef(stored);
  latest.current = stored;
  const changedIn = (/** @type {Typed} */ all) => Object.entries(all).filter(([, { text, was }]) => text !== was);
  // A saved text is shown until the box's own has come.
  useLayoutEffect(() => setTyped((all) => Object.fromEntries(changedIn(all))), [name, JSON.stringify(stored)]);

  /** @param {string} field */
  const bind = (field) => ({
    value: typed[field]?.text ?? stored[field],
    onValue: (/** @type {string} */ text) =>
      setTyped((all) => ({ ...all, [field]: { text, was: all[field]?.was ?? stored[field] } })),
  });

  /** @type {(field: string, was: string, sent?: string) => void} */
  function settle(field, was, sent) {
    setTyped((all) =>
      all[field] ? { ...all, [field]: { was, text: all[field].text === sent ? was : all[field].text } } : all,
    );
  }

  /**
   * Sends the fields that changed. It replaces another device's newer name only once the host has been told of it.
   * @param {SendChanges} send Sends the changes, if there are any.
   * @param {string[]} fields
   */
  async function save(send, fields = Object.keys(stored)) {
    const changed = fields.filter((field) => typed[field] && typed[field].text !== typed[field].was);
    if (!changed.length) return;
    const texts = Object.fromEntries(changed.map((field) => [field, typed[field].text.trim()]));
    try {
      await send(texts, Object.fromEntries(changed.map((field) => [field, typed[field].was])));
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "renamed")) throw error;
      const overtaken = changed.find((field) => latest.current[field] !== typed[field].was);
      if (overtaken) settle(overtaken, latest.current[overtaken]);
      throw new Refusal(say.admin.saveAgain(error.message));
    }
    for (const field of changed) settle(field, texts[field], typed[field].text);
  }

  return { bind, save, discard: () => setTyped({}) };
}
