// The Class tab: who is here, the lesson, and what came of it.

import { gameNames, partOf, wordingOf } from "../lib/games.js";
import { html, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api, useReply } from "./api.js";
import { ClassImport } from "./class-import.js";
import { Button, Link, SelectField } from "./controls.js";
import { GameRows } from "./game-rows.js";
import { Panel } from "./layout.js";
import { useFormSources } from "./new-game.js";
import { Pupils } from "./pupils.js";
import { useDrafts } from "./settings.js";

/** @import { Reply } from "./api.js" */

export function ClassTab() {
  /** @type {Reply<Views.ClassList>} */
  const stored = useReply("/api/classes");
  const [chosen, setChosen] = useState(() => sessionStorage.getItem("class"));
  if (!stored.data) return null;
  const { classes } = stored.data;
  const current = classes.find((one) => String(one.id) === chosen) ?? classes[0];

  /** @param {string} id */
  function choose(id) {
    sessionStorage.setItem("class", id);
    setChosen(id);
  }

  /** @param {Views.ClassView} added */
  function onAdded(added) {
    stored.replace((list) => ({ ...list, classes: [...list.classes.filter((one) => one.id !== added.id), added] }));
    choose(String(added.id));
    scrollTo(0, 0);
  }

  /** @param {Views.ClassView} saved */
  function onSaved(saved) {
    stored.replace((list) => ({ ...list, classes: list.classes.map((one) => (one.id === saved.id ? saved : one)) }));
  }

  const options = classes.map((one) => [one.id, one.name]);
  const panels =
    current &&
    html`
      <${Panel} title=${say.classes.title}>
        <${SelectField} label=${say.classes.which} options=${options} value=${current.id} onValue=${choose} />
        <${Pupils} key=${current.id} whole=${current} onSaved=${onSaved} />
      <//>
      <${Lesson} classId=${current.id} />
      <${ClassGames} key=${current.id} whole=${current} onDeleted=${stored.reload} />`;
  return html`<div>${panels}</div><${ClassImport} onAdded=${onAdded} />`;
}

/**
 * The form of a game that can be played as a lesson, under a choice of them if there are several.
 * @param {{ classId: number }} props
 */
function Lesson({ classId }) {
  const games = gameNames().filter((name) => partOf("admin", name).Lesson);
  const [game, setGame] = useState(games[0]);
  const sources = useFormSources();
  const draftOf = useDrafts();
  if (!game || !sources) return null;
  const options = games.map((name) => [name, Object.values(wordingOf(name).modes ?? {})[0]?.title ?? name]);
  const chooser = html`<${SelectField} label=${say.newGame.game} options=${options} value=${game} onValue=${setGame} />`;
  /** @type {import("../games/contract.js").LessonProps} */
  const props = { ...sources, classId, draft: draftOf(game) };
  return html`
    <${Panel} title=${say.classes.lesson}>
      ${games.length > 1 && chooser}
      <${partOf("admin", game).Lesson} ...${props} />
    <//>`;
}

/** @param {{ whole: Views.ClassView, onDeleted: () => void }} props */
function ClassGames({ whole, onDeleted }) {
  /** @type {Reply<Views.GameList>} */
  const played = useReply(`/api/games?class_id=${whole.id}`);
  const remove = () => api(`DELETE /api/classes/${whole.id}`).then(onDeleted);
  return html`
    <${Panel} title=${say.classes.games}>
      ${played.data && html`<${GameRows} list=${played.data} onDeleted=${played.reload} />`}
      <div class="row">
        <${Link} href="/admin/report/classes/${whole.id}">${say.classes.report}<//>
        <${Button} ask=${say.classes.confirmDelete(whole.name)} onClick=${remove}>${say.classes.delete}<//>
      </div>
    <//>`;
}
