// Buttons, forms and fields.

import { createContext, html, useContext, useRef, useState } from "../lib/preact.js";
import { unfold } from "./refusals.js";

/** @import { Children } from "../lib/preact.js" */
/** @typedef {[value: string | number, label: string]} Option */
/** @typedef {{ currentTarget: HTMLInputElement }} FieldEvent */

/** @param {MouseEvent} event */
const isSecondClick = (event) => event.detail > 1;

/**
 * Draws a button. The second click of a double click is ignored: by then it may be on another button altogether.
 * @param {object} props
 * @param {() => unknown} props.onClick
 * @param {Children} props.children
 * @param {string} [props.look] A class: "primary" or "danger".
 * @param {string} [props.label] A name for a screen reader, where the text alone is not enough.
 * @param {string} [props.ask] A question to confirm first.
 * @param {boolean} [props.disabled] Turns it off but keeps the focus, which a disabled element would lose.
 * @param {boolean} [props.repeats] Every click counts, as for a button that adds one.
 */
export function Button({ onClick, children, look, label, ask, disabled = false, repeats = false }) {
  /** @param {MouseEvent} event */
  function click(event) {
    if (disabled || (isSecondClick(event) && !repeats)) return;
    if (!ask || confirm(ask)) onClick();
  }
  const className = look ?? (ask && "danger");
  return html`
    <button type="button" class=${className} aria-label=${label} aria-disabled=${disabled} onClick=${click}>
      ${children}
    </button>`;
}

/** @param {{ href: string, children: Children }} props */
export function Link({ href, children }) {
  return html`<a class="button" href=${href}>${children}</a>`;
}

const Busy = createContext(false);

/**
 * Draws a form that cannot be submitted again until `submit` has finished. That gets the named fields, and the button's
 * name.
 * @param {{ submit: (fields: Record<string, string>, form: HTMLFormElement) => unknown, children: Children }} props
 */
export function Form({ submit, children }) {
  // The ref is right at once, and the state only at the next drawing.
  const running = useRef(false);
  const [busy, setBusy] = useState(false);

  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  async function run(event) {
    event.preventDefault();
    if (running.current) return;
    running.current = true;
    setBusy(true);
    const form = event.currentTarget;
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    const button = event.submitter?.getAttribute("name");
    try {
      await submit(button ? { ...fields, [button]: button } : fields, form);
    } finally {
      running.current = false;
      setBusy(false);
    }
  }

  // A browser cannot point at a wrong value that is folded away, and then says nothing at all.
  const onInvalid = (/** @type {{ target: Element }} */ event) => unfold(event.target);
  return html`<form onSubmit=${run} onInvalidCapture=${onInvalid}><${Busy.Provider} value=${busy}>${children}<//></form>`;
}

/** @param {{ children: Children, look?: string, name?: string }} props */
export function Submit({ children, look, name }) {
  const busy = useContext(Busy);
  const click = (/** @type {MouseEvent} */ event) => isSecondClick(event) && event.preventDefault();
  return html`<button class=${look} name=${name} aria-disabled=${busy} onClick=${click}>${children}</button>`;
}

/** @param {{ label: string, children: Children }} props */
export function Labelled({ label, children }) {
  return html`<label>${label}${children}</label>`;
}

/**
 * Draws a labelled input. Give it `value` and `onValue`, or else a `name` and perhaps a `defaultValue`. `field` has the
 * box's names for it, so that a refusal can use its label. Other props go to the input.
 * @param {{ label: string, field?: string, onValue?: (value: string) => void, [attribute: string]: unknown }} props
 */
export function Field({ label, field, onValue, ...attributes }) {
  const onInput = (/** @type {FieldEvent} */ event) => onValue?.(event.currentTarget.value);
  return html`<label data-field=${field}>${label}<input ...${attributes} onInput=${onInput} /></label>`;
}

/**
 * @template Value
 * @typedef {{ value: Value, onValue: (value: Value) => unknown, label?: string }} ControlProps
 */

/** @param {ControlProps<string> & { options: Option[], required?: boolean }} props */
export function Select({ value, onValue, label, options, required }) {
  const onChange = (/** @type {FieldEvent} */ event) => onValue(event.currentTarget.value);
  // As strings, or Preact would take each for changed and write it again, which disturbs an open list.
  const items = options.map(([one, text]) => html`<option key=${one} value=${String(one)}>${text}</option>`);
  return html`<select aria-label=${label} required=${required} value=${String(value)} onChange=${onChange}>${items}</select>`;
}

/** @param {ControlProps<string> & { label: string, field?: string, options: Option[] }} props */
export function SelectField({ label, field, ...select }) {
  return html`<label data-field=${field}>${label}<${Select} ...${select} /></label>`;
}

/** @param {ControlProps<boolean>} props */
export function Checkbox({ value, onValue, label }) {
  const onChange = (/** @type {FieldEvent} */ event) => onValue(event.currentTarget.checked);
  return html`<input type="checkbox" aria-label=${label} checked=${value} onChange=${onChange} />`;
}

/** @param {ControlProps<boolean> & { label: string }} props */
export function Tick({ label, ...checkbox }) {
  return html`<label class="tick"><${Checkbox} ...${checkbox} />${label}</label>`;
}

/**
 * Draws a choice of a few options, all in view, each with a line about it.
 * @param {ControlProps<string> & { name: string, choices: Record<string, { title: string, about: string }> }} props
 */
export function Choice({ label, name, choices, value, onValue }) {
  const items = Object.entries(choices).map(
    ([one, { title, about }]) => html`
      <label key=${one}>
        <input type="radio" name=${name} value=${one} checked=${one === value} onChange=${() => onValue(one)} />
        <b>${title}</b>
        <span>${about}</span>
      </label>`,
  );
  return html`<fieldset class="choice"><legend>${label}</legend><div>${items}</div></fieldset>`;
}

/**
 * Draws a control for a value that the box keeps. It shows the new value while `save` runs, and then whatever the box
 * has, so a change that was not stored does not stay.
 * @template Value
 * @param {{ control: Function, value: Value, save: (value: Value) => Promise<unknown>, [prop: string]: unknown }} props
 */
export function Stored({ control, value, save, ...rest }) {
  const [pending, setPending] = useState(/** @type {{ value: Value } | null} */ (null));

  /** @param {Value} chosen */
  async function change(chosen) {
    const mine = { value: chosen };
    setPending(mine);
    try {
      await save(chosen);
    } finally {
      setPending((latest) => (latest === mine ? null : latest));
    }
  }

  return html`<${control} ...${rest} value=${pending ? pending.value : value} onValue=${change} />`;
}
