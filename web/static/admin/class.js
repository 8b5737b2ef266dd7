// The Class tab: who is here, the lesson, and what came of it.

import { html, useState } from "../lib/preact.js";
import { dotted, say } from "../lib/wording.js";
import { api } from "./api.js";
import { latelyTaught, useClasses } from "./class-edits.js";
import { useAboutCopy } from "./confirmations.js";
import { Button, Link, SelectField } from "./controls.js";
import { GamePage, useGames, useTakeUp } from "./game-rows.js";
import { Importer } from "./importing.js";
import { Folded, Hint, Panel } from "./layout.js";
import { Lesson } from "./lesson.js";
import { Pupils } from "./pupils.js";
import { Renamable } from "./rename.js";
import { toast } from "./toast.js";

const MOST_OFFERED_AGAIN = 12;
const UNFINISHED_IN_VIEW = 4;

export function ClassTab() {
  const { list, reload, show, editsOf } = useClasses();
  const [chosen, setChosen] = useState(() => sessionStorage.getItem("class"));
  if (!list) return null;
  const { classes, buttons } = list;
  const current = classes.find((one) => String(one.id) === chosen) ?? latelyTaught(classes)[0] ?? classes[0];

  /** @param {string} id */
  function choose(id) {
    sessionStorage.setItem("class", id);
    setChosen(id);
  }

  /** @param {Views.ClassView} added */
  function onAdded(added) {
    show(added);
    choose(String(added.id));
    scrollTo(0, 0);
  }

  // Or a lesson or a new name, from any device, would change which class is on show.
  if (current && String(current.id) !== chosen) setChosen(String(current.id));
  const props = current && { whole: current, buttons, edits: editsOf(current) };
  const panels =
    props &&
    html`
      <${Panel} title=${say.classes.title}>
        <${WhichClass} classes=${classes} ...${props} onValue=${choose} />
        <${Pupils} key=${current.id} ...${props} />
      <//>
      <${Unfinished} classes=${[current]} />
      <${Lesson} key="lesson ${current.id}" ...${props} />
      <${ClassGames} key=${current.id} whole=${current} onDeleted=${reload} />`;
  return html`<div>${panels}</div><${ClassImport} onAdded=${onAdded} />`;
}

/** @param {import("./pupils.js").ClassProps & { classes: Views.ClassView[], onValue: (id: string) => void }} props */
function WhichClass({ classes, whole, edits, onValue }) {
  const options = classes.map((one) => [one.id, one.name]);
  return html`
    <${Renamable} key=${whole.id} draft="class ${whole.id}" names=${{ name: whole.name }} save=${edits.rename}>
      <${SelectField} label=${say.classes.which} options=${options} value=${whole.id} onValue=${onValue} />
    <//>`;
}

/** @param {{ whole: Views.ClassView, onDeleted: () => void }} props */
function ClassGames({ whole, onDeleted }) {
  const games = useGames(whole.id);
  const question = useAboutCopy()(say.classes.confirmDelete(whole.name));
  const remove = () => api(`DELETE /api/classes/${whole.id}`).then(onDeleted);
  return html`
    <${Panel} title=${say.classes.games}>
      <${GamePage} games=${games} />
      <div class="row">
        <${Link} href="/admin/report/classes/${whole.id}">${say.classes.report}<//>
        <${Button} ask=${question} onClick=${remove}>${say.classes.delete}<//>
      </div>
    <//>`;
}

/**
 * Draws the Game tab's panel for classes: the one that is playing, for those who come and go, and the way to the next
 * lesson. That is also there in a pause, since a box that was switched off at the bell wakes up in one.
 * @param {{ classId: number | null, phase?: Views.GameView["phase"] }} props
 */
export function ClassAtHand({ classId, phase = "over" }) {
  const { list, editsOf } = useClasses();
  if (!list) return null;
  const whole = phase !== "over" && list.classes.find((one) => one.id === classId);
  const isIdle = phase === "over" || phase === "paused";
  const offered = isIdle ? latelyTaught(list.classes) : [];
  const pupils =
    whole &&
    html`
      <${Panel} title=${whole.name}>
        <${Pupils} key=${whole.id} whole=${whole} buttons=${list.buttons} edits=${editsOf(whole)} />
      <//>`;
  const unfinished = isIdle && html`<${Unfinished} classes=${list.classes} />`;
  return html`${pupils}${unfinished}<${TeachAgain} classes=${offered.filter((one) => one !== whole).slice(0, MOST_OFFERED_AGAIN)} />`;
}

/**
 * Lists every lesson of these classes that was put aside, from the newest.
 * @param {{ classes: Views.ClassView[] }} props
 */
function Unfinished({ classes }) {
  const takeUp = useTakeUp();
  const lessons = classes.flatMap(({ name, unfinished }) => unfinished.map((game) => ({ name, ...game })));
  if (!lessons.length) return null;
  const buttons = lessons
    .sort((one, other) => other.seq - one.seq)
    .map(
      ({ id, name, started, summary }) =>
        html`<${Button} key=${id} onClick=${() => takeUp(id)}><span>${dotted(name, summary.title)}<br /><small>${started}</small></span><//>`,
    );
  const older = buttons.slice(UNFINISHED_IN_VIEW);
  return html`
    <${Panel} title=${say.classes.unfinished}>
      <div class="row names">${buttons.slice(0, UNFINISHED_IN_VIEW)}</div>
      ${older.length > 0 && html`<${Folded} summary=${say.classes.olderUnfinished(older.length)}><div class="row names">${older}</div><//>`}
    <//>`;
}

/** @param {{ classes: Views.ClassView[] }} props */
function TeachAgain({ classes }) {
  if (!classes.length) return null;
  /** @param {number} id */
  function open(id) {
    sessionStorage.setItem("class", String(id));
    location.hash = "#class";
    scrollTo(0, 0);
  }
  const buttons = classes.map(({ id, name }) => html`<${Button} key=${id} onClick=${() => open(id)}>${name}<//>`);
  return html`<${Panel} title=${say.classes.again}><div class="row names">${buttons}</div><//>`;
}

/** @type {Record<string, string[]>} */
const REPLACES = { name: ["first", "last"], first: ["name"] };
const NAMES = ["name", "first", "last"];

/** @type {import("./importing.js").Kind} */
const CLASS = {
  route: "/api/import/roster",
  words: say.roster,
  summary: (/** @type {Views.Roster} */ { players = [] }) => say.roster.found(players.length),
  isEnough: (roles) => roles.includes("name") || roles.includes("first"),
  stored: () => api("GET /api/classes").then((/** @type {any} */ reply) => reply.classes),
  // First name and surname change places, as that is the usual mistake. A second column of names is another block.
  withRole(roles, column, role) {
    const swaps = [role, roles[column]].sort().join() === "first,last";
    return roles.map((other, place) => {
      if (place === column) return role;
      if (other === role && swaps) return roles[column];
      if (other === role) return NAMES.includes(role) ? role : "skip";
      if (other === "name" && role === "last") return "first";
      return REPLACES[role]?.includes(other) ? "skip" : other;
    });
  },
};

/** @param {{ onAdded: (added: Views.ClassView) => void }} props */
function ClassImport({ onAdded }) {
  /** @type {(name: string, roster: Views.Roster) => Promise<void>} */
  async function store(name, roster) {
    /** @type {Views.ClassView | null} */
    const added = await api("POST /api/classes", { name, pupils: roster.players });
    toast(say.roster.stored(name));
    if (added) onAdded(added);
  }

  return html`
    <${Panel} title=${say.roster.title}>
      <${Hint}>${say.roster.privacy}<//>
      <${Importer} kind=${CLASS} store=${store} />
    <//>`;
}
