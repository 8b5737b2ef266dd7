// Preact and htm. Every component takes them from here.

import htm from "../vendor/htm.js";
import { Component, h } from "../vendor/preact.js";

export { useContext, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
export { createContext } from "../vendor/preact.js";

/** @typedef {import("../vendor/preact.js").ComponentChildren} Children */

/** @type {(markup: TemplateStringsArray, ...values: unknown[]) => Children} */
export const html = htm.bind(h);

/**
 * Returns a component that is drawn again only when one of its props is another value.
 * @template {Record<string, unknown>} Props
 * @param {(props: Props) => Children} Inner
 */
export function memo(Inner) {
  /** @extends {Component<Props>} */
  class Memo extends Component {
    /** @param {Props} next */
    shouldComponentUpdate(next) {
      return Object.keys({ ...this.props, ...next }).some((name) => next[name] !== this.props[name]);
    }

    render() {
      return h(Inner, this.props);
    }
  }
  return Memo;
}

/**
 * Builds a `class` attribute from the names that apply.
 * @param {(string | false | null | undefined)[]} names
 */
export const classes = (...names) => names.filter(Boolean).join(" ");
