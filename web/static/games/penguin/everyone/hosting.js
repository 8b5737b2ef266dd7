// The host's controls for Everyone: moving the game on, and its scores.

import { command } from "../../../admin/api.js";
import { useHostKeys } from "../../../admin/commands.js";
import { Button } from "../../../admin/controls.js";
import { Folded, Hint, Table } from "../../../admin/layout.js";
import { html } from "../../../lib/preact.js";
import { say } from "../../../lib/wording.js";
import { Secret } from "../hosting.js";
import { isGathering } from "../variants.js";
import { words } from "../wording.js";
import { Answers } from "./answers.js";
import { Correction, Marking } from "./slates.js";
import { everyone } from "./wording.js";

/** @typedef {import("../../contract.js").HostProps<Views.EveryoneView, Views.EveryoneHostView>} Props */

const { hosting } = everyone;
const MOST_WINNERS_NAMED = 5;

/** @param {Views.EveryoneView} game */
export function status(game) {
  const { phase, winners } = game;
  if (isGathering(game)) return hosting.gathering(game.here, game.players.length);
  if (phase === "race") return game.slates ? hosting.writing : hosting.answered(game.answered, game.here);
  if (phase === "over") return winners.length > MOST_WINNERS_NAMED ? hosting.shared(winners.length) : null;
  if (phase === "answer") return hosting.marking;
  return phase === "result" ? hosting.ended : null;
}

/**
 * What the blue button and the clicker do next, if anything.
 * @type {(game: Views.EveryoneView) => { label: string, verb: string | null }}
 */
function onward(game) {
  if (game.phase === "paused") return { label: hosting.next, verb: null };
  if (game.flipper !== null) return { label: isGathering(game) ? hosting.start : words.hosting.flip, verb: "flip" };
  if (game.phase === "ready") return { label: hosting.next, verb: null };
  if (game.phase === "result") return { label: hosting.next, verb: "flip" };
  const isOpen = game.phase === "race" && (game.slates || game.card?.kind !== "slap");
  return { label: game.slates ? hosting.showSlates : hosting.timeUp, verb: isOpen ? "reveal" : null };
}

/** @param {Props} props */
export function Judging({ game, hostView }) {
  const { label, verb } = onward(game);
  const next = verb && (() => command(verb, { turn: game.turn, card: game.played }));
  const step = { label, next, resume: game.phase === "paused" && (() => command("resume")) };
  return html`
    ${hostView.unattended > 0 && html`<p role="status">${hosting.unattended(hostView.unattended)}</p>`}
    <div class="secret"><${Secret} game=${game} hostView=${hostView} /></div>
    ${game.slates ? html`<${Marking} key=${game.played} game=${game} hostView=${hostView} ...${step} />` : html`<${Onward} ...${step} />`}
    <${Hint}>${game.slates ? hosting.slateKeys : hosting.keys}<//>`;
}

/** @param {import("./slates.js").Step} props */
function Onward({ label, next, resume }) {
  useHostKeys({ right: resume || next || undefined });
  return html`<${Button} look="primary everyone-onward" disabled=${!next} onClick=${next}>${label}<//>`;
}

/** @param {Views.EveryoneHostView} hostView */
const answersInPlay = ({ sheets: [sheet] }) =>
  sheet?.in_play ? sheet.right + sheet.stuck.filter(({ tries }) => tries > 0).length : 0;

/** @param {Views.EveryoneHostView} hostView */
export function confirmEnd(hostView) {
  const answers = answersInPlay(hostView);
  return answers > 0 ? hosting.confirmEnd(answers) : null;
}

/** @param {Props} props */
export function Actions({ game, hostView }) {
  const skip = () => command("skip", { turn: game.turn, card: game.played });
  const answers = answersInPlay(hostView);
  return html`<${Button} ask=${answers > 0 && hosting.confirmSkip(answers)} onClick=${skip}>${say.host.skip}<//>`;
}

/**
 * It names what it takes back, and does nothing else if the game has moved on meanwhile.
 * @param {Props} props
 */
export function undoButton({ game, hostView }) {
  if (!hostView.undo) return null;
  const { what, card, word, answers } = hostView.undo;
  const undo = () => (word ? command("retract", { words: [word], card }) : command("undo", { turn: game.turn, card }));
  const label = word ? hosting.undoAccepting(word) : hosting.undo[what];
  const ask = answers > 0 && hosting.confirmUndo(label, answers);
  return html`<${Button} key=${label} ask=${ask} onClick=${undo}>${label}<//>`;
}

/**
 * The last card stays here after the game, so that its answers can still be accepted.
 * @param {Props} props
 */
export function Scores({ game, hostView: { sheets } }) {
  const Sheet = game.slates ? Correction : Answers;
  const players = html`<${Ranking} heading=${say.host.player} label=${hosting.eachScore} sides=${game.players} />`;
  return html`
    ${sheets.map((sheet) => html`<${Sheet} key=${sheet.number} game=${game} sheet=${sheet} />`)}
    ${game.teams && html`<${Ranking} heading=${say.admin.team} label=${say.host.scores} sides=${game.sides} />`}
    ${!(game.teams && game.slates) && html`<${Folded} summary=${hosting.eachScore}>${players}<//>`}`;
}

/** @param {{ heading: string, label: string, sides: { name: string, score: number }[] }} props */
function Ranking({ heading, label, sides }) {
  const rows = [...sides].sort((one, other) => other.score - one.score).map(({ name, score }) => [name, score]);
  return html`<${Table} label=${label} headings=${[heading, say.host.score]} rows=${rows} />`;
}
