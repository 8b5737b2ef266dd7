// The Lesson panel, and what every game's lesson form is made with.

import { gameNames, partOf, wordingOf } from "../lib/games.js";
import { classes, html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { useReply } from "./api.js";
import { Choice, SelectField } from "./controls.js";
import { Folded, Hint, Panel } from "./layout.js";
import { useFormSources } from "./new-game.js";
import { useDrafts } from "./settings.js";
import { StartForm } from "./start.js";
import { Teams } from "./teams.js";

/** @import { Children } from "../lib/preact.js" */
/** @import { ClassProps } from "./pupils.js" */
/** @import { LessonProps, Way } from "../games/contract.js" */

/** Returns each way in which a class can play, from all the games' folders. A game that lists none has one. */
function allWays() {
  return gameNames().flatMap((game) => {
    const { Lesson, ways = { [game]: { title: game, about: "", settings: { game } } } } = partOf("admin", { game });
    return Lesson ? Object.entries(ways).map(([id, way]) => ({ ...way, id })) : [];
  });
}

/**
 * Returns the box's settings for a lesson, by variant, or null until all have come. They are fetched ahead, so that the
 * form stays in place as the teacher changes the way of playing.
 * @param {Way[]} ways
 */
function usePresets(ways) {
  const variants = [...new Set(ways.map(({ settings }) => settings.variant))];
  const presets = variants.map((variant) => {
    /** @type {import("./api.js").Reply<LessonProps["defaults"]>} */
    const { data } = useReply(variant ? `/api/defaults?variant=${variant}` : "/api/defaults");
    return /** @type {const} */ ([variant, data?.classroom]);
  });
  return presets.every(([, preset]) => preset) ? new Map(presets) : null;
}

/**
 * Draws the Lesson panel: the choice of game and of a way to play it, and then that way's own form.
 * @param {ClassProps} props
 */
export function Lesson(props) {
  const { id, last_lesson, on_table } = props.whole;
  const every = allWays();
  const sources = useFormSources();
  const presets = usePresets(every);
  const draftOf = useDrafts();
  if (!every.length || !sources || !presets) return null;
  const games = [...new Set(every.map(({ settings }) => settings.game))];
  const stored = /** @type {Record<string, any>} */ (last_lesson?.settings ?? {});
  const choice = draftOf(`class ${id}`);
  const lastGame = games.includes(stored.game) ? stored.game : games[0];
  const game = String(choice.values.game ?? lastGame);
  const isRepeated = last_lesson !== null && game === lastGame;
  const last = isRepeated ? stored : {};
  const draft = draftOf(`${game} ${id}`);
  const ways = every.filter(({ settings }) => settings.game === game);
  const lastId = partOf("admin", { game, variant: last.variant }).wayOf?.(last);
  const lastWay = ways.find((one) => one.id === lastId) ?? ways[0];
  const way = ways.find((one) => one.id === draft.values.way) ?? lastWay;
  /** @type {LessonProps} */
  const own = { ...props, ...sources, game, draft, last, way, lastWay, preset: presets.get(way.settings.variant) };

  const options = games.map((name) => [name, Object.values(wordingOf({ game: name }).modes ?? {})[0]?.title ?? name]);
  const chooseGame = (/** @type {string} */ name) => choice.set("game", name);
  const chooseWay = (/** @type {string} */ chosen) => draft.set("way", chosen);
  const choices = Object.fromEntries(ways.map((one) => [one.id, one]));
  const form = html`
    <div class=${classes("stack lesson", isRepeated && "repeated")}>
      ${isRepeated && html`<${Hint}>${say.classes.asLastTime}<//>`}
      ${games.length > 1 && html`<${SelectField} label=${say.newGame.game} options=${options} value=${game} onValue=${chooseGame} />`}
      ${ways.length > 1 && html`<${Choice} label=${say.classes.how} name="way" choices=${choices} value=${way.id} onValue=${chooseWay} />`}
      <${partOf("admin", way.settings).Lesson} ...${own} />
    </div>`;
  if (!on_table) return html`<${Panel} title=${say.classes.lesson}>${form}<//>`;
  return html`
    <${Panel} title=${say.classes.lesson}>
      <p>${say.classes.isOn} <a href="#game">${say.classes.toLesson}</a></p>
      <${Folded} summary=${say.classes.another}>${form}<//>
    <//>`;
}

/**
 * Draws the form that starts a lesson. It does not repeat a warning that the last lesson was started in spite of.
 * @param {{ lesson: LessonProps, settings: () => object, children: Children }} props
 */
export function LessonForm({ lesson: { whole, draft, way }, settings, children }) {
  const setup = () => ({ preset: "classroom", class_id: whole.id, ...settings(), ...way.settings });
  return html`
    <${StartForm} setup=${setup} label=${say.classes.startLesson} accepted=${whole.last_lesson?.warnings} onStarted=${draft.clear}>
      ${children}
    <//>`;
}

/**
 * Draws the teams that the lesson would begin with.
 * @param {{ lesson: LessonProps, onButtons: boolean }} props
 */
export function LessonTeams({ lesson, onButtons }) {
  return html`<${Teams} ...${lesson} teams=${lesson.whole.teams} onButtons=${onButtons} />`;
}
