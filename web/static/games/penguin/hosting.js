// The host's controls for a game on the table.

import { command } from "../../admin/api.js";
import { Rulings } from "../../admin/commands.js";
import { Button, Field, Form, Select, Stored, Submit } from "../../admin/controls.js";
import { useDraft } from "../../admin/drafts.js";
import { Hint, Table } from "../../admin/layout.js";
import { html } from "../../lib/preact.js";
import { dotted, quoted, reasonText, say } from "../../lib/wording.js";
import { Give } from "./give.js";
import { cardName, words } from "./wording.js";

/** @typedef {import("../contract.js").HostProps<Views.PenguinView, Views.PenguinHostView>} Props */

const flip = () => command("flip");

/** @param {Views.PenguinView} game */
export function status({ phase, claimant, players, answer }) {
  const name = claimant === null ? null : players[claimant].name;
  if (phase === "result") return name ? words.hosting.takes(name) : words.hosting.nobodys;
  if (!name || !answer?.verdict) return null;
  const why = dotted(reasonText(answer.reason), answer.words.length > 0 && quoted(answer.words.join(" ")));
  return `${say.host.answering(name)} ${words.hosting.boxSays(answer.verdict, why)}`;
}

/** @param {Props} props */
export function Judging({ game, hostView }) {
  // A word belongs to the race that it was typed in, so that it is never sent with a ruling on another.
  const [typed, setTyped] = useDraft("said", { turn: game.turn, text: "" });
  const said = typed.turn === game.turn ? typed.text : "";
  const setSaid = (/** @type {string} */ text) => setTyped({ turn: game.turn, text });
  const rule = (/** @type {string} */ verb) => command(verb, { words: said ? [said] : [], turn: game.turn });
  return html`
    <div class="secret"><${Secret} game=${game} hostView=${hostView} /></div>
    <${Rulings} game=${game} rule=${rule} next=${game.flipper !== null && flip}>
      <${Form} submit=${() => rule("say")}>
        <div class="row end">
          <${Field} label=${words.hosting.said} value=${said} onValue=${setSaid} autocomplete="off" autocapitalize="none" />
          <${Submit}>${words.hosting.check}<//>
        </div>
      <//>
    <//>`;
}

/**
 * A card that has ended stays for as long as the room sees it.
 * @param {Props} props
 */
export function Secret({ game, hostView }) {
  const { card, demand, examples } = game.phase === "result" ? { examples: [], ...game } : hostView;
  if (!card) return html`<${Hint}>${words.hosting.noCard}<//>`;
  return html`
    <b class=${card.kind === "clue" && "clue"}>${cardName(card)}</b>
    ${demand && html`<p>${words.demand(demand)}</p>`}
    ${examples.length > 0 && card.kind !== "clue" && html`<${Hint}>${words.hosting.suchAs(examples)}<//>`}`;
}

/** @param {Props} props */
export function Actions({ game }) {
  return html`
    ${game.flipper !== null && html`<${Button} look="primary" onClick=${flip}>${words.hosting.flip}<//>`}
    <${Button} onClick=${() => command("skip", { turn: game.turn, card: game.played })}>${say.host.skip}<//>`;
}

/** @type {(game: Views.PenguinView, seats: number[]) => [number, string][]} */
const optionsFor = (game, seats) => seats.map((seat) => [seat, game.players[seat]?.name]);

/** @param {Props} props */
export function Scores({ game, hostView: { teams, givable } }) {
  const score = game.penalty_limit ? words.hosting.penalties : say.host.score;
  const headings = teams.length ? [say.admin.team, score, words.hosting.up] : [say.host.player, score];
  const rows = game.sides.map((side, place) => {
    if (!teams.length) return [side.name, side.score];
    if (side.up === null) return [side.name, side.score, words.hosting.nobodyHere];
    const here = teams[place].filter((seat) => seat === side.up || game.players[seat]?.state !== "away");
    return [side.name, side.score, html`<${WhoIsUp} team=${side} options=${optionsFor(game, here)} />`];
  });
  return html`
    <${Table} label=${say.host.scores} headings=${headings} rows=${rows} />
    <${Give} game=${game} cards=${givable} />`;
}

/** @param {{ team: Views.SideView, options: [number, string][] }} props */
function WhoIsUp({ team, options }) {
  const pick = (/** @type {string} */ seat) => command("pick", { seat: Number(seat) });
  const label = words.hosting.whoIsUp(team.name);
  return html`<${Stored} control=${Select} label=${label} options=${options} value=${team.up} save=${pick} />`;
}
