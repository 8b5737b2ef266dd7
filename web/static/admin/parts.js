// The pieces that the admin page's tabs are made of.

import { h } from "../dom.js";

export const panel = (title, ...content) => h("section.panel", h("h2", title), content);
export const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, "data-key": attributes["aria-label"] ?? label, ...attributes }, label);
export const risky = (label, question, act, attributes = {}) => button(label, () => confirm(question) && act(), { class: "danger", ...attributes });
export const link = (label, href) => h("a.button", { href }, label);
export const field = (label, control) => h("label", label, control);
export const tick = (label, attributes) => h("label.tick", h("input", { type: "checkbox", ...attributes }), label);

export const select = (options, chosen, attributes = {}) =>
  h("select", attributes, options.map(([value, label]) => h("option", { value, selected: String(value) === String(chosen) }, label)));

export const form = (submit, ...content) => h("form", {
  onsubmit(event) {
    event.preventDefault();
    submit(event.target.elements, event);
  },
}, content);

export const table = (label, headings, rows) => h(".scroll", { tabindex: 0, role: "group", "aria-label": label },
  h("table", h("thead", h("tr", headings.map((heading) => h("th", heading)))), h("tbody", rows.map((cells) => h("tr", cells.map((cell) => h("td", cell)))))));

/** A file or pasted text, handed to `use` with a name for it. */
export function listSource(what, use) {
  const pasted = h("textarea", { rows: 4 });
  const file = h("input", { type: "file", onchange: () => file.files[0] && use(file.files[0], file.files[0].name.replace(/\.\w+$/, "")) });
  return [
    field(`${what} file (CSV, TSV, XLSX, XLS, ODS or text)`, file),
    field("Or paste it here", pasted),
    h(".row", button("Preview pasted list", () => use(new Blob([pasted.value]), ""))),
  ];
}
