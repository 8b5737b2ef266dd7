// The History tab: records, past games and backups.

import { html, useState } from "../lib/preact.js";
import { recordText, say } from "../lib/wording.js";
import { api, Refusal, useReply } from "./api.js";
import { Button, Link } from "./controls.js";
import { GameRows } from "./game-rows.js";
import { FileField } from "./importing.js";
import { Hint, Panel, Table } from "./layout.js";
import { toast } from "./toast.js";

/** @param {import("./admin.js").TabProps} props */
export function HistoryTab({ host }) {
  const [before, setBefore] = useState(0);
  /** @type {import("./api.js").Reply<Views.GameList>} */
  const { data: list, reload } = useReply(before ? `/api/games?before=${before}` : "/api/games");
  /** @type {import("./api.js").Reply<Views.ClassList>} */
  const stored = useReply("/api/classes");
  if (!list) return null;

  function startOver() {
    setBefore(0);
    reload();
  }

  const older = () => setBefore(list.games.at(-1)?.seq ?? 0);
  return html`
    <${Panel} title=${say.history.records}><${Records} records=${list.records} /><//>
    <${Panel} title=${say.history.games}>
      <${GameRows} list=${list} classes=${stored.data?.classes} onDeleted=${reload} />
      <div class="row">
        ${before > 0 && html`<${Button} onClick=${startOver}>${say.history.newest}<//>`}
        ${list.more && html`<${Button} onClick=${older}>${say.history.older}<//>`}
      </div>
    <//>
    <${Backup} canUndo=${host.can_undo_restore} onChanged=${startOver} />`;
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

/** @param {{ canUndo: boolean, onChanged: () => void }} props */
function Backup({ canUndo, onChanged }) {
  const { history } = say;

  /** @param {File} file */
  async function restore(file) {
    if (!confirm(history.confirmRestore)) return;
    try {
      await api("POST /api/restore", file);
    } catch (error) {
      const canSaveSome = error instanceof Refusal && error.code === "partly-damaged";
      if (!(canSaveSome && confirm(history.confirmPartly))) throw error;
      await api("POST /api/restore?partly=1", file);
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
  const deleteEverything = () => api("DELETE /api/everything").then(onChanged);
  return html`
    <${Panel} title=${history.backup}>
      <div class="row"><${Link} href="/api/backup">${history.download}<//></div>
      <${FileField} label=${history.restore} onFile=${restore} />
      ${canUndo && html`<div class="row">${undo}</div>`}
      <div class="row">
        <${Button} ask=${history.confirmDeleteGames} onClick=${deleteGames}>${history.deleteGames}<//>
        <${Button} ask=${history.confirmDeleteEverything} onClick=${deleteEverything}>${history.deleteEverything}<//>
      </div>
    <//>`;
}
