// A list of past games.

import { partOf, wordingOf } from "../lib/games.js";
import { html, useRef, useState } from "../lib/preact.js";
import { dotted, listed, say } from "../lib/wording.js";
import { api, useReply } from "./api.js";
import { useAboutCopy, useMayReplaceGame } from "./confirmations.js";
import { Button, Link } from "./controls.js";
import { Hint } from "./layout.js";

const MOST_SIDES_SHOWN = 10;
const BEST_OF_A_CROWD = 3;

/** Returns the function that takes a stored game up again. */
export function useTakeUp() {
  const mayReplaceGame = useMayReplaceGame();
  return async (/** @type {number} */ id) => {
    if (!(await mayReplaceGame())) return;
    await api(`POST /api/games/${id}/take-up`);
    location.hash = "#game";
    scrollTo(0, 0);
  };
}

/** @typedef {ReturnType<typeof useGames>} Games */

/**
 * Returns stored games, a page at a time from the newest.
 * @param {number} [classId] Only this class's.
 */
export function useGames(classId = 0) {
  const [before, setBefore] = useState(0);
  /** @type {import("./api.js").Reply<Views.GameList>} */
  const { data: list, reload } = useReply(`/api/games?class_id=${classId}&before=${before}`);
  function toNewest() {
    setBefore(0);
    reload();
  }
  const toOlder = () => setBefore(list?.games.at(-1)?.seq ?? 0);
  return { list, isNewest: before === 0, reload, toNewest, toOlder };
}

/**
 * Draws one page of past games. With `classes`, a lesson is named by its class too.
 * @param {{ games: Games, classes?: Views.ClassView[] }} props
 */
export function GamePage({ games: { list, isNewest, reload, toNewest, toOlder }, classes }) {
  const top = useRef(/** @type {HTMLElement | null} */ (null));
  if (!list) return null;
  const turn = (/** @type {() => void} */ go) => () => {
    go();
    top.current?.closest("section")?.scrollIntoView();
  };
  const turns = html`
    <div class="row" ref=${top}>
      ${!isNewest && html`<${Button} onClick=${turn(toNewest)}>${say.history.newest}<//>`}
      ${list.more && html`<${Button} onClick=${turn(toOlder)}>${say.history.older}<//>`}
    </div>`;
  return html`
    ${!list.games.length && html`<${Hint}>${isNewest ? say.history.noGames : say.history.noOlder}<//>`}
    <${GameRows} list=${list} classes=${classes} onDeleted=${reload} />
    ${(!isNewest || list.more) && turns}`;
}

/** @param {{ list: Views.GameList, classes?: Views.ClassView[], onDeleted: () => void }} props */
function GameRows({ list, classes, onDeleted }) {
  return list.games.map(
    (game) => html`
      <${GameRow}
        key=${game.id}
        game=${game}
        className=${classes?.find(({ id }) => id === game.class_id)?.name}
        isRunning=${game.id === list.on_table}
        hasReport=${list.reports.includes(game.kind)}
        onDeleted=${onDeleted}
      />`,
  );
}

/**
 * @param {object} props
 * @param {Views.GameList["games"][0]} props.game
 * @param {string} [props.className]
 * @param {boolean} props.isRunning
 * @param {boolean} props.hasReport
 * @param {() => void} props.onDeleted
 */
function GameRow({ game: { id, kind, started, summary }, className, isRunning, hasReport, onDeleted }) {
  const [isOpen, setOpen] = useState(false);
  const takeUp = useTakeUp();
  const question = useAboutCopy()(say.history.confirmDelete);
  const isPutAside = !isRunning && !summary.finished;
  const about = dotted(started, isRunning && say.history.onTable, isPutAside && say.history.putAside);
  const remove = () => api(`DELETE /api/games/${id}`).then(onDeleted);

  return html`
    <div class="game">
      <p><b>${className && html`<bdi>${className}</bdi> · `}<bdi>${summary.title}</bdi></b></p>
      <${Hint}>${about}<//>
      <${Scores} ...${summary} />
      <div class="row">
        ${isPutAside && html`<${Button} look="primary" onClick=${() => takeUp(id)}>${say.history.takeUp}<//>`}
        <${Button} onClick=${() => setOpen(!isOpen)}>${wordingOf({ game: kind }).history ?? say.history.details}<//>
        ${hasReport && html`<${Link} href="/admin/report/games/${id}">${say.admin.report}<//>`}
        <${Link} href="/api/games/${id}/scenario">${say.history.scenario}<//>
        <${Button} ask=${question} onClick=${remove}>${say.admin.delete}<//>
      </div>
      ${isOpen && html`<${GameHistory} id=${id} />`}
    </div>`;
}

/**
 * Draws a past game's scores. Of a crowd it shows only the best.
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
function GameHistory({ id }) {
  /** @type {import("./api.js").Reply<Views.GameDetails>} */
  const { data } = useReply(`/api/games/${id}`);
  if (!data) return null;
  const { History } = partOf("admin", { game: data.kind, variant: data.variant });
  if (!History) return html`<${Hint}>${listed(data.players)}<//>`;
  return html`<div><${History} id=${id} players=${data.players} history=${data.story} /></div>`;
}
