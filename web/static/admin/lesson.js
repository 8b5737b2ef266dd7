// The Lesson panel, and what every game's lesson form is made with.

import { gameNames, partOf, wordingOf } from "../lib/games.js";
import { classes, html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { SelectField } from "./controls.js";
import { Folded, Hint, Panel } from "./layout.js";
import { useFormSources } from "./new-game.js";
import { useDrafts } from "./settings.js";
import { StartForm } from "./start.js";
import { Teams } from "./teams.js";

/** @import { Children } from "../lib/preact.js" */
/** @import { ClassProps } from "./pupils.js" */
/** @import { LessonProps } from "../games/contract.js" */

/**
 * The form of a game that can be played as a lesson, under a choice of them if there are several.
 * @param {ClassProps} props
 */
export function Lesson(props) {
  const { id, last_lesson, on_table } = props.whole;
  const games = gameNames().filter((name) => partOf("admin", name).Lesson);
  const sources = useFormSources();
  const draftOf = useDrafts();
  if (!games.length || !sources) return null;
  const last = /** @type {Record<string, any>} */ (last_lesson?.settings ?? {});
  const lastGame = games.includes(last.game) ? last.game : games[0];
  const choice = draftOf(`class ${id}`);
  const game = String(choice.values.game ?? lastGame);
  const options = games.map((name) => [name, Object.values(wordingOf(name).modes ?? {})[0]?.title ?? name]);
  const choose = (/** @type {string} */ name) => choice.set("game", name);
  const chooser = html`<${SelectField} label=${say.newGame.game} options=${options} value=${game} onValue=${choose} />`;
  /** @type {LessonProps} */
  const own = {
    ...props,
    ...sources,
    draft: draftOf(`${game} ${id}`),
    last: game === lastGame ? last : {},
  };
  const isRepeated = last_lesson !== null && game === lastGame;
  const form = html`
    <div class=${classes("stack lesson", isRepeated && "repeated")}>
      ${isRepeated && html`<${Hint}>${say.classes.asLastTime}<//>`}
      ${games.length > 1 && chooser}
      <${partOf("admin", game).Lesson} ...${own} />
    </div>`;
  if (!on_table) return html`<${Panel} title=${say.classes.lesson}>${form}<//>`;
  return html`
    <${Panel} title=${say.classes.lesson}>
      <p>${say.classes.isOn} <a href="#game">${say.classes.toLesson}</a></p>
      <${Folded} summary=${say.classes.another}>${form}<//>
    <//>`;
}

/**
 * It does not warn again of what the last lesson was started in spite of.
 * @param {{ lesson: LessonProps, settings: () => object, children: Children }} props
 */
export function LessonForm({ lesson: { whole, draft }, settings, children }) {
  const setup = () => ({ preset: "classroom", class_id: whole.id, ...settings() });
  return html`
    <${StartForm} setup=${setup} label=${say.classes.startLesson} accepted=${whole.last_lesson?.warnings} onStarted=${draft.clear}>
      ${children}
    <//>`;
}

/**
 * The teams that the lesson would begin with.
 * @param {{ lesson: LessonProps, onButtons: boolean }} props
 */
export function LessonTeams({ lesson, onButtons }) {
  return html`<${Teams} ...${lesson} teams=${lesson.whole.teams} onButtons=${onButtons} />`;
}
