import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { Importer } from "./importing.js";
import { Hint, Panel } from "./layout.js";
import { toast } from "./toast.js";

/** @type {import("./importing.js").Kind} */
const WORDS = {
  route: "/api/import/words",
  words: say.wordImport,
  summary: (/** @type {Views.WordList} */ { words, clues = {}, skipped }) =>
    say.wordImport.found(words.length, Object.keys(clues).length, skipped.length),
  isEnough: (roles) =>
    roles.includes("word") || (roles.includes("option") && roles.some((role) => role.startsWith("key"))),
  // Words and their clues change places, for a list that is the other way round.
  withRole(roles, column, role) {
    const inUse = roles.filter((other) => other !== "skip");
    const swaps = inUse.sort().join() === "clue,word" && role === "clue" && roles[column] === "word";
    return roles.map((other, place) => (place === column ? role : swaps && other === "clue" ? "word" : other));
  },
  stored: () => api("GET /api/lists").then((/** @type {any} */ reply) => reply.lists),
};

/** @param {{ onStored: () => void }} props */
export function WordsImport({ onStored }) {
  /** @type {(name: string, list: Views.WordList) => Promise<void>} */
  async function store(name, { words, clues }) {
    await api("POST /api/lists", { name, words, clues });
    toast(say.wordImport.stored);
    onStored();
  }

  return html`
    <${Panel} title=${say.wordImport.title}>
      <${Hint}>${say.wordImport.about}<//>
      <${Importer} kind=${WORDS} store=${store} />
    <//>`;
}
