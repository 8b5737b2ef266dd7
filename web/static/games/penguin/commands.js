// The host's controls for a running game of Penguin Panic.

import { command, Rulings } from "../../admin/commands.js";
import { Button, Field, Form, Select, Stored, Submit } from "../../admin/controls.js";
import { useDraft } from "../../admin/drafts.js";
import { SCORE, ScoreTable } from "../../admin/scores.js";
import { sidesOf } from "../../lib/games.js";
import { html } from "../../lib/preact.js";
import { dotted, quoted, reasonText, say } from "../../lib/wording.js";
import { HostsCard } from "../../questions/admin.js";
import { cards } from "../../questions/wording.js";
import { Give } from "./give.js";
import { words } from "./wording.js";

/** @typedef {import("../contract.js").HostProps<Views.PenguinView, Views.PenguinHostView>} Props */

/** @type {import("../../admin/scores.js").Column} */
const PENALTIES = [words.host.penalties, (side) => side.score];

const flip = () => command("flip");

/** @param {Views.PenguinView} game */
export function status({ phase, claimant, players, answer }) {
  const name = claimant === null ? null : players[claimant].name;
  if (phase === "result") return name ? words.host.takes(name) : words.host.nobodys;
  if (!name || !answer?.verdict) return null;
  const why = dotted(reasonText(answer.reason), answer.words.length > 0 && quoted(answer.words.join(" ")));
  return `${say.host.answering(name)} ${words.host.boxSays(answer.verdict, why)}`;
}

/** @param {Props} props */
export function Judging({ game, hostView }) {
  // A word belongs to the race that it was typed in, so that it is never sent with a ruling on another.
  const [typed, setTyped] = useDraft("said", { turn: game.turn, text: "" });
  const said = typed.turn === game.turn ? typed.text : "";
  const setSaid = (/** @type {string} */ text) => setTyped({ turn: game.turn, text });
  const rule = (/** @type {string} */ verb) => command(verb, { words: said ? [said] : [], turn: game.turn });
  return html`
    <${HostsCard} game=${game} hostView=${hostView} />
    <${Rulings} game=${game} rule=${rule} next=${game.flipper !== null && flip}>
      <${Form} submit=${() => rule("say")}>
        <div class="row end">
          <${Field} label=${words.host.said} value=${said} onValue=${setSaid} autocomplete="off" autocapitalize="none" />
          <${Submit}>${words.host.check}<//>
        </div>
      <//>
    <//>`;
}

/** @param {Props} props */
export function Actions({ game }) {
  return html`
    ${game.flipper !== null && html`<${Button} look="primary" onClick=${flip}>${cards.flip}<//>`}
    <${Button} onClick=${() => command("skip", { turn: game.turn, card: game.played })}>${say.host.skip}<//>`;
}

/** @type {(game: Views.PenguinView, seats: number[]) => [number, string][]} */
const optionsFor = (game, seats) => seats.map((seat) => [seat, game.players[seat]?.name]);

/** @param {Props} props */
export function Scores({ game, hostView: { teams, givable } }) {
  /** @type {(side: Views.SideView, place: number) => import("../../lib/preact.js").Children} */
  function whoIsUp(side, place) {
    if (side.up === null) return words.host.nobodyHere;
    const here = teams[place].filter((seat) => seat === side.up || game.players[seat]?.state !== "away");
    return html`<${WhoIsUp} team=${side} options=${optionsFor(game, here)} />`;
  }

  const columns = [game.penalty_limit ? PENALTIES : SCORE, teams.length > 0 && [words.host.up, whoIsUp]];
  return html`
    <${ScoreTable} sides=${sidesOf(game)} columns=${columns} />
    <${Give} game=${game} cards=${givable} />`;
}

/** @param {{ team: Views.SideView, options: [number, string][] }} props */
function WhoIsUp({ team, options }) {
  const pick = (/** @type {string} */ seat) => command("pick", { seat: Number(seat) });
  const label = words.host.whoIsUp(team.name);
  return html`<${Stored} control=${Select} label=${label} options=${options} value=${team.up} save=${pick} />`;
}
