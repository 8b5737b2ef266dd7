// A class: who is here, the teams, the lesson, and what came of it.

import { fill, h, patch } from "../dom.js";
import { plural } from "../wording.js";
import { api, toast } from "./api.js";
import { classImport } from "./class-import.js";
import { gameRows } from "./history.js";
import { button, field, form, link, panel, risky, select, table } from "./parts.js";
import { listChoices, settingsForm } from "./settings.js";
import { startGame } from "./starting.js";

export async function classTab() {
  const [defaults, { lists }] = await Promise.all([api("GET /api/defaults"), api("GET /api/lists")]);
  const [chooser, pupils, games, warnings] = [h(""), h(".stack"), h(".stack"), h(".stack", { role: "alert" })];
  const settings = settingsForm(defaults.penguin, defaults.classroom, ["length", "minutes", "letters", "hints", "calm"]);
  const wordLists = listChoices(lists);
  let current;

  function begin() {
    const chosen = settings.read();
    if (chosen.minutes) delete chosen.length;
    return startGame({ preset: "classroom", class_id: current.id, ...chosen, ...wordLists.read() }, warnings);
  }
  const about = h("", panel("Class", chooser, pupils),
    panel("Lesson", h("p.hint", "Teams share a button each, and you judge. The family filter is on, and the clocks are longer."),
      form(begin, wordLists.node, settings.node, h(".row", h("button.primary", "Start the lesson")), warnings)),
    panel("This class’s games", games));

  async function load(id = Number(sessionStorage.getItem("class"))) {
    const { classes } = await api("GET /api/classes");
    current = classes.find((one) => one.id === id) ?? classes[0];
    about.hidden = !current;
    if (!current) return;
    sessionStorage.setItem("class", current.id);
    patch(chooser, [classes.map((one) => [one.id, one.name]), current.id], () => field("Which class",
      select(classes.map((one) => [one.id, one.name]), current.id, { "data-key": "class", onchange: ({ target }) => load(Number(target.value)) })));
    showPupils();
    const played = await api(`GET /api/games?class_id=${current.id}`);
    fill(games, gameRows(played, load), h(".row", link("Report over time", `/admin/report/classes/${current.id}`),
      risky("Delete this class", `Delete ${current.name} and all its games?`, async () => { await api(`DELETE /api/classes/${current.id}`); load(); })));
  }

  // One after another, so that quick ticks cannot overtake each other.
  let saving = Promise.resolve();
  function save(change) {
    const done = saving.then(async () => {
      current = await api(`PUT /api/classes/${current.id}`, { name: current.name, pupils: change(current.pupils) });
      showPupils();
    });
    saving = done.catch(() => {});
    return done.then(() => {});
  }
  const edit = (pupil, changes) => save((all) => all.map((one) => (one.id === pupil.id ? { ...one, ...changes } : one)));

  async function split(teams) {
    await saving;
    current = await api(`POST /api/classes/${current.id}/split`, { teams });
    showPupils();
    toast(`Split into ${teams} teams.`);
  }

  function showPupils() {
    const here = current.pupils.filter((pupil) => !pupil.absent);
    const teams = [...new Set(current.pupils.map((pupil) => pupil.team).filter(Boolean))].sort();
    const open = pupils.querySelector("details")?.open;
    patch(pupils, current, () => [
      h("p", `${plural(here.length, "pupil")} here, ${current.pupils.length - here.length} absent.`),
      h("ul.chips", teams.map((team, n) => h("li", `Button ${n + 1}: `, h("b", team), ` (${here.filter((pupil) => pupil.team === team).length})`))),
      h(".row", h("span", "Split into"), [2, 3, 4, 5, 6, 8, 10].map((count) => button(String(count), () => split(count), { "aria-label": `Split into ${count} teams` })), h("span", "teams")),
      h("details", { open }, h("summary", "Pupils and absences"),
        table("Pupils", ["Name", "Absent", "Team", "Delete"], current.pupils.map((pupil) => [
          pupil.name,
          h("input", { type: "checkbox", checked: pupil.absent, "aria-label": `${pupil.name} is absent`, "data-key": `absent ${pupil.id}`, onchange: ({ target }) => edit(pupil, { absent: target.checked }) }),
          select([["", "–"], ...teams.map((team) => [team, team])], pupil.team ?? "", { "aria-label": `${pupil.name}’s team`, "data-key": `team ${pupil.id}`, onchange: ({ target }) => edit(pupil, { team: target.value || null }) }),
          risky("✕", `Delete ${pupil.name}, here and in every stored game?`, () => save((all) => all.filter((one) => one.id !== pupil.id)), { "aria-label": `Delete ${pupil.name}` }),
        ])),
        form(({ pupil }) => save((all) => [...all, { name: pupil.value.trim() }]),
          h(".row.end", field("A new pupil", h("input", { name: "pupil", required: true, "data-key": "new" })), h("button", "Add")))),
    ]);
  }

  await load();
  return { node: [about, classImport(async (id) => { await load(id); scrollTo(0, 0); })] };
}
