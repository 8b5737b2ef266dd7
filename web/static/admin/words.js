import { fill, h } from "../dom.js";
import { plural } from "../wording.js";
import { api, toast } from "./api.js";
import { field, form, listSource, panel, risky, table } from "./parts.js";

const MOST_SHOWN = 200;

export async function wordsTab() {
  const [stored, preview] = [h(""), h(".stack")];

  async function load() {
    const { lists } = await api("GET /api/lists");
    const remove = (list) => risky("Delete", `Delete ${list.name}?`, async () => { await api(`DELETE /api/lists/${list.id}`); load(); }, { "aria-label": `Delete ${list.name}` });
    fill(stored, table("Word lists", ["List", "Words", "From"], lists.map((list) => [list.name, String(list.size), typeof list.id === "string" ? "The box" : remove(list)])));
  }

  async function show(file, name) {
    fill(preview);
    const { words, skipped } = await api("POST /api/import/words", file);
    async function store(fields) {
      await api("POST /api/lists", { name: fields.title.value, words });
      fill(preview);
      toast("The list is stored. Choose it when you start a game or a lesson.");
      load();
    }
    fill(preview, h("h3", `Preview: ${plural(words.length, "word")}, ${skipped.length} skipped`),
      form(store, h(".row.end", field("Name of the list", h("input", { name: "title", value: name, required: true, maxlength: 80 })), h("button.primary", "Store this list"))),
      h("p", words.slice(0, MOST_SHOWN).join(", "), words.length > MOST_SHOWN && "…"),
      skipped.length > 0 && table("Skipped", ["Skipped", "Why"], skipped.slice(0, MOST_SHOWN).map(({ text, why }) => [text, why])));
    preview.querySelector("input").focus();
  }

  await load();
  return { node: [panel("Add a word list", listSource("Word list", show), preview), panel("Word lists", stored)] };
}
