// The host's controls for Everyone: moving the game on, and its scores.

import { command, Onward } from "../../admin/commands.js";
import { Button } from "../../admin/controls.js";
import { Folded, Hint } from "../../admin/layout.js";
import { ScoreTable } from "../../admin/scores.js";
import { sidesOf } from "../../lib/games.js";
import { html } from "../../lib/preact.js";
import { say } from "../../lib/wording.js";
import { HostsCard } from "../../questions/admin.js";
import { cards } from "../../questions/wording.js";
import { Answers } from "./answers.js";
import { Correction, Marking } from "./slates.js";
import { isGathering } from "./view.js";
import { words } from "./wording.js";

/** @typedef {import("../contract.js").HostProps<Views.EveryoneView, Views.EveryoneHostView>} Props */

const { host } = words;
const MOST_WINNERS_NAMED = 5;

/** @param {Views.EveryoneView} game */
export function status(game) {
  const { phase, winners } = game;
  if (isGathering(game)) return host.gathering(game.here, game.players.length);
  if (phase === "race") return game.slates ? host.writing : host.answered(game.answered, game.here);
  if (phase === "over") return winners.length > MOST_WINNERS_NAMED ? host.shared(winners.length) : null;
  if (phase === "answer") return host.marking;
  return phase === "result" ? host.ended : null;
}

/**
 * Returns what the blue button and the clicker do next, if anything.
 * @type {(game: Views.EveryoneView) => { label: string, verb: string | null }}
 */
function onward(game) {
  if (game.phase === "paused") return { label: host.next, verb: null };
  if (game.flipper !== null) return { label: isGathering(game) ? host.start : cards.flip, verb: "flip" };
  if (game.phase === "ready") return { label: host.next, verb: null };
  if (game.phase === "result") return { label: host.next, verb: "flip" };
  const isOpen = game.phase === "race" && (game.slates || game.card?.kind !== "slap");
  return { label: game.slates ? host.showSlates : host.timeUp, verb: isOpen ? "reveal" : null };
}

/** @param {Props} props */
export function Judging({ game, hostView }) {
  const { label, verb } = onward(game);
  const next = verb !== null && (() => command(verb, { turn: game.turn, card: game.played }));
  const step = { game, label, next };
  return html`
    ${hostView.unattended > 0 && html`<p role="status">${host.unattended(hostView.unattended)}</p>`}
    <${HostsCard} game=${game} hostView=${hostView} />
    ${game.slates ? html`<${Marking} key=${game.played} hostView=${hostView} ...${step} />` : html`<${Onward} ...${step} />`}
    <${Hint}>${game.slates ? host.slateKeys : host.keys}<//>`;
}

/** @param {Views.EveryoneHostView} hostView */
const answersInPlay = ({ sheets: [sheet] }) =>
  sheet?.in_play ? sheet.right + sheet.stuck.filter(({ tries }) => tries > 0).length : 0;

/** @param {Props} props */
export function confirmEnd({ hostView }) {
  const answers = answersInPlay(hostView);
  return answers > 0 ? host.confirmEnd(answers) : null;
}

/** @param {Props} props */
export function Actions({ game, hostView }) {
  const skip = () => command("skip", { turn: game.turn, card: game.played });
  const answers = answersInPlay(hostView);
  return html`<${Button} ask=${answers > 0 && host.confirmSkip(answers)} onClick=${skip}>${say.host.skip}<//>`;
}

/**
 * Returns an Undo button that names what it takes back, and does nothing else if the game has moved on meanwhile.
 * @param {Props} props
 */
export function undo({ game, hostView }) {
  if (!hostView.undo) return null;
  const { what, card, word, answers } = hostView.undo;
  const send = () => (word ? command("retract", { words: [word], card }) : command("undo", { turn: game.turn, card }));
  const label = word ? host.undoAccepting(word) : host.undo[what];
  const ask = answers > 0 && host.confirmUndo(label, answers);
  return html`<${Button} key=${label} ask=${ask} onClick=${send}>${label}<//>`;
}

/**
 * Draws the latest cards' answers, and the scores. The last card stays here after the game, so that its answers can
 * still be accepted.
 * @param {Props} props
 */
export function Scores({ game, hostView: { sheets } }) {
  const Sheet = game.slates ? Correction : Answers;
  const players = html`<${ScoreTable} label=${host.eachScore} sides=${bestFirst(game.players)} />`;
  return html`
    ${sheets.map((sheet) => html`<${Sheet} key=${sheet.number} game=${game} sheet=${sheet} />`)}
    ${game.teams && html`<${ScoreTable} sides=${bestFirst(sidesOf(game))} />`}
    ${!(game.teams && game.slates) && html`<${Folded} summary=${host.eachScore}>${players}<//>`}`;
}

/** @param {import("../contract.js").Side[]} sides */
const bestFirst = (sides) => [...sides].sort((one, other) => other.score - one.score);
