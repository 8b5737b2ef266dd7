// The History tab: records, past games and backups.

import { html } from "../lib/preact.js";
import { recordText, say } from "../lib/wording.js";
import { api, Refusal, Unreachable, useReply } from "./api.js";
import { useAboutCopy } from "./confirmations.js";
import { Button, Link } from "./controls.js";
import { forgetDrafts } from "./drafts.js";
import { GamePage, useGames } from "./game-rows.js";
import { FileField } from "./importing.js";
import { Hint, Panel, Table } from "./layout.js";
import { toast } from "./toast.js";

/** @param {import("./admin.js").TabProps} props */
export function HistoryTab({ host }) {
  const games = useGames();
  /** @type {import("./api.js").Reply<Views.ClassList>} */
  const stored = useReply("/api/classes");
  if (!games.list) return null;
  return html`
    <${Panel} title=${say.history.records}><${Records} records=${games.list.records} /><//>
    <${Panel} title=${say.history.games}><${GamePage} games=${games} classes=${stored.data?.classes} /><//>
    <${Backup} canUndo=${host.can_undo_restore} onChanged=${games.toNewest} />`;
}

/** @param {{ records: Views.BestOfDay[] }} props */
function Records({ records }) {
  if (!records.length) return html`<${Hint}>${say.history.noRecords}<//>`;
  const rows = records.map((record) => {
    const { title, amount } = recordText(record);
    return [title, amount, record.name];
  });
  return html`<${Table} label=${say.history.records} headings=${say.history.recordHeadings} rows=${rows} />`;
}

/**
 * Uploads a backup. A file is not sent again by itself, and the box may have taken it though its answer was lost.
 * @type {(route: string, file: File) => Promise<unknown>}
 */
const sendBackup = (route, file) =>
  api(route, file).catch((error) =>
    Promise.reject(error instanceof Unreachable ? new Refusal(say.admin.perhapsDone) : error),
  );

/** @param {{ canUndo: boolean, onChanged: () => void }} props */
function Backup({ canUndo, onChanged }) {
  const { history } = say;
  const aboutCopy = useAboutCopy();

  /** @param {File} file */
  async function restore(file) {
    if (!confirm(canUndo ? history.confirmRestoreAgain : history.confirmRestore)) return;
    try {
      await sendBackup("POST /api/restore", file);
    } catch (error) {
      const canSaveSome = error instanceof Refusal && error.code === "partly-damaged";
      if (!(canSaveSome && confirm(history.confirmPartly))) throw error;
      await sendBackup("POST /api/restore?partly=1", file);
    }
    toast(history.restored);
    onChanged();
  }

  async function undoRestore() {
    await api("POST /api/restore/undo");
    toast(history.restoreUndone);
    onChanged();
  }

  const undo = html`<${Button} ask=${history.confirmUndoRestore} onClick=${undoRestore}>${history.undoRestore}<//>`;
  const deleteGames = () => api("DELETE /api/games").then(onChanged);
  const deleteEverything = () => api("DELETE /api/everything").then(forgetDrafts).then(onChanged);
  return html`
    <${Panel} title=${history.backup}>
      <div class="row"><${Link} href="/api/backup">${history.download}<//></div>
      <${FileField} label=${history.restore} onFile=${restore} />
      ${canUndo && html`<div class="row">${undo}</div>`}
      <div class="row">
        <${Button} ask=${aboutCopy(history.confirmDeleteGames)} onClick=${deleteGames}>${history.deleteGames}<//>
        <${Button} ask=${aboutCopy(history.confirmDeleteEverything)} onClick=${deleteEverything}>${history.deleteEverything}<//>
      </div>
    <//>`;
}
