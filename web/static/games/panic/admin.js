// Panic on the host's page.

import { Hint } from "../../admin/layout.js";
import { inputsOf, PlayerRows, seating, withInputs } from "../../admin/players.js";
import { ScoreTable } from "../../admin/scores.js";
import { bindSettings, readSettings, SettingFields } from "../../admin/settings.js";
import { StartForm } from "../../admin/start.js";
import { html } from "../../lib/preact.js";
import { rankOf } from "./cards.js";
import { words } from "./wording.js";

/** @param {{ game: Views.PanicView }} props */
function Scores({ game }) {
  /** @type {import("../../admin/scores.js").Column} */
  const left = [words.cardsLeft, (player) => player.left];
  return html`<${ScoreTable} sides=${game.players} columns=${[left]} />`;
}

/** @returns {import("../../admin/settings.js").Setting[]} */
function settings() {
  const { form } = words;
  return [
    { path: "cards", label: form.cards, kind: Object.entries(form.decks) },
    { path: "follow_suit", label: form.follow_suit, kind: "tick" },
    { path: "calm", label: form.calm, kind: "tick" },
    { path: "judge", label: form.judge, kind: Object.entries(form.judges) },
    { path: "flip_ms", label: form.flip_ms, kind: "number" },
    { path: "freeze_ms", label: form.freeze_ms, kind: "number" },
  ];
}

/** @param {import("../contract.js").NewGameProps} props */
function NewGame({ defaults, lineup: people, draft }) {
  const lineup = withInputs(people, Object.entries(words.form.computers));
  const rules = bindSettings(settings(), draft, defaults.panic);
  const setup = () => ({
    game: "panic",
    ...seating(lineup),
    ...readSettings(rules),
    computers: inputsOf(lineup).map((input) => (input in words.form.computers ? input : null)),
  });
  return html`
    <${StartForm} setup=${setup}>
      <${PlayerRows} lineup=${lineup} />
      <${SettingFields} settings=${rules} first=${["cards", "follow_suit"]} />
    <//>`;
}

/** @param {{ players: string[], history: Views.PanicStory }} props */
function History({ players, history }) {
  const plays = history.plays.map((play) => `${players[play.seat]} ${rankOf(play.card)}`);
  return html`
    <p>${words.past(plays.length, history.redeals)}</p>
    <${Hint}>${plays.join(", ")}<//>`;
}

/** @type {import("../contract.js").AdminPart<Views.PanicView>} */
export default { Scores, NewGame, History };
