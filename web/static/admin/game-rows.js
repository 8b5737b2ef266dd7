// A list of past games.

import { partOf, wordingOf } from "../lib/games.js";
import { html, useState } from "../lib/preact.js";
import { dotted, listed, say } from "../lib/wording.js";
import { api, useReply } from "./api.js";
import { Button, Link } from "./controls.js";
import { Hint } from "./layout.js";

const MOST_SIDES_SHOWN = 10;
const BEST_OF_A_CROWD = 3;

/** @param {number} id */
export async function takeUp(id) {
  await api(`POST /api/games/${id}/take-up`);
  location.hash = "#game";
  scrollTo(0, 0);
}

/**
 * With `classes`, a lesson is named by its class too.
 * @param {{ list: Views.GameList, classes?: Views.ClassView[], onDeleted: () => void }} props
 */
export function GameRows({ list, classes, onDeleted }) {
  if (!list.games.length) return html`<${Hint}>${say.history.noGames}<//>`;
  return list.games.map(
    (game) => html`
      <${GameRow}
        key=${game.id}
        game=${game}
        className=${classes?.find(({ id }) => id === game.class_id)?.name}
        isOnTable=${game.id === list.on_table}
        hasReport=${list.reports.includes(game.kind)}
        onDeleted=${onDeleted}
      />`,
  );
}

/**
 * @param {object} props
 * @param {Views.GameList["games"][0]} props.game
 * @param {string} [props.className]
 * @param {boolean} props.isOnTable
 * @param {boolean} props.hasReport
 * @param {() => void} props.onDeleted
 */
function GameRow({ game: { id, kind, started, summary }, className, isOnTable, hasReport, onDeleted }) {
  const [isOpen, setOpen] = useState(false);
  const isPutAside = !isOnTable && !summary.finished;
  const about = dotted(started, isOnTable && say.history.onTable, isPutAside && say.history.putAside);
  const remove = () => api(`DELETE /api/games/${id}`).then(onDeleted);

  return html`
    <div class="game">
      <p><b>${className && html`<bdi>${className}</bdi> · `}<bdi>${summary.title}</bdi></b></p>
      <${Hint}>${about}<//>
      <${Scores} ...${summary} />
      <div class="row">
        ${isPutAside && html`<${Button} look="primary" onClick=${() => takeUp(id)}>${say.history.takeUp}<//>`}
        <${Button} onClick=${() => setOpen(!isOpen)}>${wordingOf(kind).story ?? say.history.story}<//>
        ${hasReport && html`<${Link} href="/admin/report/games/${id}">${say.admin.report}<//>`}
        <${Link} href="/api/games/${id}/scenario">${say.history.scenario}<//>
        <${Button} ask=${say.history.confirmDelete} onClick=${remove}>${say.admin.delete}<//>
      </div>
      ${isOpen && html`<${GameStory} id=${id} />`}
    </div>`;
}

/**
 * Of a crowd, only the best.
 * @param {Views.Summary} props
 */
function Scores({ sides, scores, winners, scored }) {
  const order = [...sides.keys()];
  const isCrowd = sides.length > MOST_SIDES_SHOWN;
  if (isCrowd) order.sort((one, other) => scores[other] - scores[one]);
  const chips = order.slice(0, isCrowd ? BEST_OF_A_CROWD : MOST_SIDES_SHOWN).map((side) => {
    const name = html`${winners.includes(side) && "★ "}<bdi>${sides[side]}</bdi>`;
    if (!scored) return html`<li>${name}</li>`;
    return html`<li>${name}${say.history.beforeScore(sides[side])}<b>${say.history.score(scores[side])}</b></li>`;
  });
  const more = sides.length - chips.length;
  return html`<ul class="chips past-scores">${chips}${more > 0 && html`<li>${say.history.more(more)}</li>`}</ul>`;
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
