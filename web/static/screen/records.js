import { Name } from "../lib/name.js";
import { html } from "../lib/preact.js";
import { recordText, say } from "../lib/wording.js";

/** @param {{ records: Views.BestOfDay[], awards?: Views.Award[] }} props */
export function Records({ records, awards = [] }) {
  // Games stored by the first release may have a streak of one.
  const worthTelling = records.filter(({ kind, amount }) => kind !== "streak" || amount > 1);
  const items = [
    ...worthTelling.map((record) => ({ ...recordText(record), name: record.name })),
    ...awards.map((award) => ({ ...say.awards[award.kind](award), name: award.name })),
  ].map(
    ({ title, amount, name }) =>
      html`<li><small>${title}</small><strong><${Name} text=${amount} /></strong><${Name} text=${name} /></li>`,
  );
  return html`<ul class="records">${items}</ul>`;
}
