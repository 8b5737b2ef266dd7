// A list of past games.

import { partOf, wordingOf } from "../lib/games.js";
import { html, useState } from "../lib/preact.js";
import { dotted, listed, say } from "../lib/wording.js";
import { api, useReply } from "./api.js";
import { Button, Link } from "./controls.js";
import { Hint } from "./layout.js";

/** @param {{ list: Views.GameList, onDeleted: () => void }} props */
export function GameRows({ list, onDeleted }) {
  if (!list.games.length) return html`<${Hint}>${say.history.noGames}<//>`;
  return list.games.map(
    (game) => html`
      <${GameRow}
        key=${game.id}
        game=${game}
        isOnTable=${game.id === list.on_table}
        hasReport=${list.reports.includes(game.kind)}
        onDeleted=${onDeleted}
      />`,
  );
}

/** @param {{ game: Views.GameList["games"][0], isOnTable: boolean, hasReport: boolean, onDeleted: () => void }} props */
function GameRow({ game: { id, kind, started, summary }, isOnTable, hasReport, onDeleted }) {
  const [isOpen, setOpen] = useState(false);
  const isPutAside = !isOnTable && !summary.finished;
  const about = dotted(started, isOnTable && say.history.onTable, isPutAside && say.history.putAside);
  const remove = () => api(`DELETE /api/games/${id}`).then(onDeleted);

  async function takeUp() {
    await api(`POST /api/games/${id}/take-up`);
    location.hash = "#game";
  }

  return html`
    <div class="game">
      <p><b>${summary.title}</b> · ${about}</p>
      <p>${scoreLine(summary)}</p>
      <div class="row">
        ${isPutAside && html`<${Button} look="primary" onClick=${takeUp}>${say.history.takeUp}<//>`}
        <${Button} onClick=${() => setOpen(!isOpen)}>${wordingOf(kind).story ?? say.history.story}<//>
        ${hasReport && html`<${Link} href="/admin/report/games/${id}">${say.admin.report}<//>`}
        <${Link} href="/api/games/${id}/scenario">${say.history.scenario}<//>
        <${Button} ask=${say.history.confirmDelete} onClick=${remove}>${say.admin.delete}<//>
      </div>
      ${isOpen && html`<${GameStory} id=${id} />`}
    </div>`;
}

/** @param {Views.Summary} summary */
function scoreLine({ sides, scores, winners, scored }) {
  if (!scored) return dotted(...sides);
  return dotted(...sides.map((name, side) => `${winners.includes(side) ? "★ " : ""}${name} ${scores[side]}`));
}

/** @param {{ id: number }} props */
function GameStory({ id }) {
  /** @type {import("./api.js").Reply<Views.GameDetails>} */
  const { data } = useReply(`/api/games/${id}`);
  if (!data) return null;
  const { Story } = partOf("admin", data.kind);
  if (!Story) return html`<${Hint}>${listed(data.players)}<//>`;
  return html`<div><${Story} id=${id} players=${data.players} story=${data.story} /></div>`;
}
