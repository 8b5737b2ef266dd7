import { fill, h } from "../dom.js";
import { photoFinish } from "../finish.js";
import { RECORDS, asked, cardName, plural, reason, recordValue } from "../wording.js";
import { api, toast } from "./api.js";
import { button, field, link, panel, risky, table } from "./parts.js";

export function gameRows({ games, on_table: onTable }, reload) {
  if (!games.length) return h("p.hint", "No games yet.");
  return games.map(({ id, kind, started, summary }) => {
    const scores = summary.sides.map((side, n) => `${summary.winners.includes(n) ? "★ " : ""}${side} ${summary.scores[n]}`).join(" · ");
    const state = id === onTable ? "on the table" : !summary.finished && "put aside";
    const story = h(".stack");
    return h(".game", h("p", h("b", summary.title), ` · ${started}`, state && ` · ${state}`), h("p", scores),
      h(".row",
        id !== onTable && !summary.finished && button("Take up again", async () => { await api(`POST /api/games/${id}/take-up`); location.hash = "#game"; }, { class: "primary" }),
        button("Cards", async () => fill(story, story.hasChildNodes() ? null : told(id, await api(`GET /api/games/${id}`)))),
        kind === "penguin" && link("Report", `/admin/report/games/${id}`),
        link("Scenario", `/api/games/${id}/scenario`),
        risky("Delete", "Delete this game?", async () => { await api(`DELETE /api/games/${id}`); reload(); })),
      story);
  });
}

function told(id, { kind, players, story }) {
  if (kind === "panic") {
    return [h("p", `${plural(story.plays.length, "card")} played, ${plural(story.redeals, "redeal")}.`),
      h("p.hint", story.plays.map((play) => `${players[play.seat]} ${play.card >> 2}`).join(", "))];
  }
  return story.map((play, n) => {
    const ending = play.winner != null ? `${play.how === "given" ? "given to " : ""}${players[play.winner]} ${play.words.join(" ")}` : play.how === "skip" ? "skipped" : "nobody";
    return h("details", h("summary", `${n + 1}. ${cardName(play.card)}: ${ending}`), play.demand && h("p", asked(play.demand)),
      play.misses.map((miss) => h("p", [`${players[miss.seat]} missed`, miss.words?.join(" "), reason(miss.reason)].filter(Boolean).join(": "))),
      play.races.map((race) => [race.first.length > 1 && h("p", "Dead heat"), photoFinish(race, players),
        button("Show on the screen", () => api("POST /api/spotlight", { game: id, turn: race.turn }))]));
  });
}

export async function historyTab() {
  const [records, games] = [h(""), h(".stack")];

  async function load(before) {
    const page = await api(`GET /api/games${before ? `?before=${before}` : ""}`);
    fill(records, page.records.length ? table("Records", ["Record", "Best", "By"], page.records.map((best) => [RECORDS[best.kind], recordValue(best), best.name])) : h("p.hint", "Finish a game to set some."));
    fill(games, gameRows(page, load), h(".row", before && button("Newest", () => load()), page.more && button("Older", () => load(page.games.at(-1).seq))));
  }

  async function restore({ target }) {
    const [file] = target.files;
    if (!file || !confirm("Replace every game, class and list on the box with this backup?")) return;
    await api("POST /api/restore", file).finally(() => { target.value = ""; });
    toast("The backup is restored.");
    load();
  }
  const wipe = (what) => async () => { await api(`DELETE /api/${what}`); load(); };

  await load();
  return {
    node: [panel("Records", records), panel("Games", games), panel("Backup",
      h(".row", link("Download a backup", "/api/backup")), field("Restore a backup", h("input", { type: "file", onchange: restore })),
      h(".row", risky("Delete all games", "Delete every stored game?", wipe("games")),
        risky("Delete everything", "Delete every game, class, word list and player’s name?", wipe("everything"))))],
  };
}
