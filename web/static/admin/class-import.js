import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { Importer } from "./importing.js";
import { Hint, Panel } from "./layout.js";
import { toast } from "./toast.js";

/** @type {Record<string, string[]>} */
const REPLACES = { name: ["first", "last"], first: ["name"] };
const NAMES = ["name", "first", "last"];

/** @type {import("./importing.js").Kind} */
const CLASS = {
  route: "/api/import/roster",
  words: say.roster,
  summary: (/** @type {Views.Roster} */ { players = [] }) => say.roster.found(players.length),
  isEnough: (roles) => roles.includes("name") || roles.includes("first"),
  stored: () => api("GET /api/classes").then((/** @type {any} */ reply) => reply.classes),
  // First name and surname change places, as that is the usual mistake. A second column of names is another block.
  withRole(roles, column, role) {
    const swaps = [role, roles[column]].sort().join() === "first,last";
    return roles.map((other, place) => {
      if (place === column) return role;
      if (other === role && swaps) return roles[column];
      if (other === role) return NAMES.includes(role) ? role : "skip";
      if (other === "name" && role === "last") return "first";
      return REPLACES[role]?.includes(other) ? "skip" : other;
    });
  },
};

/** @param {{ onAdded: (added: Views.ClassView) => void }} props */
export function ClassImport({ onAdded }) {
  /** @type {(name: string, roster: Views.Roster) => Promise<void>} */
  async function store(name, roster) {
    /** @type {Views.ClassView | null} */
    const added = await api("POST /api/classes", { name, pupils: roster.players });
    toast(say.roster.stored(name));
    if (added) onAdded(added);
  }

  return html`
    <${Panel} title=${say.roster.title}>
      <${Hint}>${say.roster.privacy}<//>
      <${Importer} kind=${CLASS} store=${store} />
    <//>`;
}
