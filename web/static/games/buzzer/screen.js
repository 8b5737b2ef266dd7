// Buzzer on the shared screen: the signal's words, the order of the presses, and the teams.

import { longestWordIn, Name, scarf } from "../../lib/art.js";
import { colourOf, presserOf } from "../../lib/games.js";
import { html } from "../../lib/preact.js";
import { dotted, duration, say } from "../../lib/wording.js";
import { Scoreboard } from "../../screen/seats.js";
import { RaceStage } from "../../screen/stage.js";
import { aboutQuestion, isScored, isSlapOff, membersHere } from "./view.js";
import { words } from "./wording.js";

/** @param {{ game: Views.BuzzerView, stage: string }} props */
function Stage({ game, stage }) {
  // Open buttons have the whole width, so that shape tells them from a claim as well as colour.
  const order = game.phase !== "race" && game.order.length > 0 && html`<${Order} game=${game} />`;
  return html`
    <${RaceStage} game=${game} stage=${stage} heading=${aboutQuestion(game)} signal=${signalOf(game)} aside=${order} />`;
}

/** @type {(game: Views.BuzzerView) => import("../../screen/stage.js").Signal} */
function signalOf(game) {
  const { screen } = words;
  if (game.phase === "race") return { title: screen.open, text: isSlapOff(game) ? screen.slapOff : screen.whyOpen };
  return { title: screen.closed, text: game.waits_for_host ? screen.whyClosed : screen.aboutToOpen };
}

/** @param {{ game: Views.BuzzerView }} props */
function Order({ game }) {
  const rows = game.order.map(
    (place, index) =>
      html`<${Row} key=${place.side} index=${index} time=${timeOf(place, index)} ...${presserOf(game, place.seat)} side=${colourOf(game, place.side)} />`,
  );
  return html`
    <section class="buzzer-order" style=${{ "--rows": game.sides.length }}>
      <h3>${game.phase === "answer" ? words.screen.order : words.screen.lastOrder}</h3>
      <ol>${rows}</ol>
    </section>`;
}

/**
 * Returns the first side's own time, and how far each other was behind. A calm game has neither.
 * @type {(place: Views.Place, index: number) => string}
 */
function timeOf({ reaction_us, behind_us }, index) {
  if (reaction_us === null || behind_us === null) return "";
  return index === 0 ? duration(reaction_us) : words.margin(behind_us);
}

/** @param {ReturnType<typeof presserOf> & { index: number, time: string }} props */
function Row({ index, side, name, member, time }) {
  return html`
    <li style=${scarf(side)}>
      <i>${index + 1}</i>
      <${Name} text=${name} />
      ${member && html`<small style=${{ "--letters": longestWordIn(member) }}><${Name} text=${member} /></small>`}
      ${time && html`<span class="buzzer-time">${time}</span>`}
    </li>`;
}

/** The foot of the screen holds this many names, which are shared out among the teams. */
const MOST_MEMBERS_LISTED = 50;

/** @param {{ game: Views.BuzzerView }} props */
function Seats({ game }) {
  const digits = Math.max(...game.sides.map(({ score }) => String(score).length));
  return html`
    <div class="buzzer-seats" style=${{ "--digits": digits, "--sides": game.sides.length }}>
      <${Scoreboard} game=${game} seatOf=${seatOf} />
    </div>`;
}

/** @type {(game: Views.BuzzerView, side: number) => import("../../screen/seats.js").SeatChanges} */
function seatOf(game, side) {
  const members = membersHere(game, side);
  if (!members.length) return { look: "away", button: null };
  // Only a false start sets one member apart from their team.
  const player = members.find(({ state }) => state === "early") ?? members[0];
  const handicap = !game.teams && player.handicap_ms > 0 && say.race.handicap(player.handicap_ms);
  const most = Math.floor(MOST_MEMBERS_LISTED / game.sides.length);
  return {
    look: player.state,
    note: dotted(statusOf(game, player), handicap),
    children: game.teams && html`<${Members} members=${members} most=${most} />`,
    ...(!isScored(game) && { score: undefined }),
  };
}

/** @type {(game: Views.BuzzerView, player: Views.BuzzerPlayer) => string | undefined} */
function statusOf(game, { name, side, state }) {
  if (state === "playing" && isSlapOff(game)) return words.seats.slapOff;
  if (state === "early" && game.teams && !game.sides[side].shared) return words.seats.early(name);
  return state === "missed" ? words.seats.missed : say.race.states[state];
}

/** @param {{ members: Views.BuzzerPlayer[], most: number }} props */
function Members({ members, most }) {
  const names = members
    .slice(0, most)
    .map(({ name, handicap_ms }) => (handicap_ms ? `${name} ${say.race.handicap(handicap_ms)}` : name));
  if (members.length > most) names.push(say.lobby.more(members.length - most));
  return html`<ul class="buzzer-members">${names.map((name) => html`<li>${name}</li>`)}</ul>`;
}

/** @type {import("../contract.js").ScreenPart<Views.BuzzerView>} */
export default {
  styles: [new URL("./screen.css", import.meta.url)],
  Stage,
  Seats,
  progress: (game) => (isScored(game) ? "" : words.screen.howToFinish),
  podium: (game) => ({
    unranked: !isScored(game),
    listed: [...game.sides.keys()].filter((side) => !game.sides[side].removed),
  }),
};
