import { fill, h } from "../dom.js";
import { plural } from "../wording.js";
import { api, toast } from "./api.js";
import { field, form, listSource, panel, select, table } from "./parts.js";

const ROLES = [["skip", "Not needed"], ["name", "Whole name"], ["first", "First name"], ["last", "Last name"], ["team", "Team"]];
const MOST_SHOWN = 200;

export function classImport(stored) {
  const preview = h(".stack");

  async function show(file, name, choices = {}) {
    if (!Object.keys(choices).length) fill(preview);
    const roster = await api(`POST /api/import/roster?${new URLSearchParams(choices)}`, file);
    const roles = roster.samples.map((_, n) => select(ROLES, roster.roles[n] ?? "skip"));
    const columns = form(() => show(file, name, { ...choices, columns: roles.map((role) => role.value).join() }),
      h(".grid", roster.samples.map((cells, n) => field(`Column ${n + 1}: ${cells.filter(Boolean).join(", ")}`, roles[n]))),
      h(".row", h("button", "Use these columns")));
    const sheets = choices.sheet ? [] : roster.sheets;
    const store = async (fields) => {
      const added = await api("POST /api/classes", { name: fields.title.value, pupils: roster.players });
      fill(preview);
      toast(`${added.name} is stored.`);
      stored(added.id);
    };
    fill(preview, roster.notes.map((note) => h("p.hint", note)),
      sheets.length > 1 && field("Sheet", select([["", "Choose another…"], ...sheets.map((sheet) => [sheet, sheet])], "", { onchange: ({ target }) => show(file, name, { sheet: target.value }) })),
      roster.question
        ? [h("p.warning", `Which column is which? In this list, ${roster.question}.`), columns]
        : [h("h3", `Preview: ${plural(roster.players.length, "pupil")}`),
          form(store, h(".row.end", field("Name of the class", h("input", { name: "title", value: name, required: true, maxlength: 80 })), h("button.primary", "Store this class"))),
          h("details", h("summary", "Wrong columns?"), columns),
          table("Preview", ["Name", "Team"], roster.players.slice(0, MOST_SHOWN).map((pupil) => [pupil.name, pupil.team ?? "–"]))]);
    preview.querySelector("input, select").focus();
  }

  return panel("Add a class", h("p.hint", "Only names and teams are kept. Ids, addresses and other columns never are."), listSource("Class list", show), preview);
}
