import { Name } from "../lib/name.js";
import { html } from "../lib/preact.js";
import { recordText } from "../lib/wording.js";

/** @param {{ records: Views.BestOfDay[] }} props */
export function Records({ records }) {
  const items = records.map((record) => {
    const { title, amount } = recordText(record);
    return html`<li><small>${title}</small><strong>${amount}</strong><${Name} text=${record.name} /></li>`;
  });
  return html`<ul class="records">${items}</ul>`;
}
