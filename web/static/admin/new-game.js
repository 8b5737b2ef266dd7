// The choice of game. Everything under it is that game's own form.

import { gameNames, gameOfMode, partOf, wordingOf } from "../lib/games.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { useReply } from "./api.js";
import { SelectField } from "./controls.js";
import { useDraft } from "./drafts.js";
import { Panel } from "./layout.js";
import { PlayerRows, seating, useLineup } from "./players.js";
import { bindSettings, readSettings, SettingFields, useDrafts } from "./settings.js";
import { StartForm } from "./start.js";

/** @import { NewGameProps } from "../games/contract.js" */
/** @import { Reply } from "./api.js" */
/** @typedef {Pick<import("./admin.js").TabProps, "state" | "host">} Props */

/** Returns what every game's form needs from the box, or null until it has all come. */
export function useFormSources() {
  /** @type {Reply<NewGameProps["defaults"]>} */
  const { data: defaults } = useReply("/api/defaults");
  /** @type {Reply<Views.WordLists>} */
  const { data: stored } = useReply("/api/lists");
  return defaults && stored && { defaults, lists: stored.lists };
}

/** @param {Props} props */
export function NewGame(props) {
  const sources = useFormSources();
  /** @type {Reply<Views.SettingsView>} */
  const { data: settings } = useReply("/api/settings");
  return sources && settings && html`<${Chooser} ...${props} ...${sources} settings=${settings} />`;
}

/** @param {Props & Pick<NewGameProps, "defaults" | "lists" | "settings">} props */
function Chooser({ state, host, defaults, lists, settings }) {
  const modes = modesOf(defaults);
  const [mode, setMode] = useDraft("mode", modes[0][0]);
  const lineup = useLineup(settings.names, state, host);
  const draftOf = useDrafts();
  const { game, variant } = gameOfMode(mode);
  const { NewGame: GameForm = PlayersAlone } = partOf("admin", { game, variant });
  /** @type {NewGameProps} */
  const props = { game, variant, defaults, lists, settings, lineup, draft: draftOf(game) };
  return html`
    <${Panel} title=${say.newGame.title}>
      <${SelectField} label=${say.newGame.game} options=${modes} value=${mode} onValue=${setMode} />
      <${GameForm} ...${props} />
    <//>`;
}

/**
 * Returns each mode's id and title, for every game that the box has.
 * @param {NewGameProps["defaults"]} defaults
 * @returns {[string, string][]}
 */
function modesOf(defaults) {
  const names = new Set([...gameNames(), ...Object.keys(defaults)]);
  const isOnBox = (/** @type {{ game: string }} */ { game }) => defaults[game]?.game === game;
  return [...names]
    .flatMap((game) => Object.entries(wordingOf({ game }).modes ?? { [game]: { title: titleOf(game) } }))
    .filter(([mode]) => isOnBox(gameOfMode(mode)))
    .map(([mode, { title }]) => [mode, title]);
}

/** @param {string} game */
const titleOf = (game) => game[0].toUpperCase() + game.slice(1);

/** @param {NewGameProps} props */
function PlayersAlone({ game, variant, lineup, draft, defaults }) {
  const own = bindSettings(partOf("admin", { game, variant }).settings ?? [], draft, defaults[game]);
  const setup = () => ({ game, ...seating(lineup), ...readSettings(own) });
  return html`
    <${StartForm} setup=${setup}>
      <${PlayerRows} lineup=${lineup} />
      ${own.length > 0 && html`<${SettingFields} settings=${own} />`}
    <//>`;
}
