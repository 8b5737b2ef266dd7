import { modeWording } from "../lib/games.js";
import { lengthTitle, modeTitle, seatedIn } from "../lib/lobby.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Joining } from "./joining.js";
import { Seat, SeatRow } from "./seats.js";

const MOST_SEATS_DRAWN = 12;
const MOST_NAMES_LISTED = 60;
const FIRST_PHONE = 1000;

/** @param {{ lobby: Views.LobbyView, invitation: Views.Invitation | null }} props */
export function Lobby({ lobby, invitation }) {
  const holding = lobby.holding !== null;
  return html`
    <div class="lobby">
      <div class="menu">
        <h2>${callToAction(lobby)}</h2>
        <div class=${holding ? "hold on" : "hold"}>${holding && html`<i key=${lobby.holding} />`}</div>
        <${ModeLine} lobby=${lobby} />
        ${lobby.uses_length && html`<${LengthLine} lobby=${lobby} />`}
      </div>
      <${Joining} invitation=${invitation} />
    </div>`;
}

/** @param {Views.LobbyView} lobby */
function callToAction(lobby) {
  if (lobby.holding !== null) return say.lobby.holding;
  if (!lobby.choosers.length) return say.lobby.join;
  return lobby.needs ? say.lobby.needs(lobby.needs) : say.lobby.start;
}

/** @param {{ lobby: Views.LobbyView }} props */
function ModeLine({ lobby }) {
  const titles = lobby.mode_ids.map((mode) => modeTitle(lobby, mode));
  return html`
    <${Choices} titles=${titles} chosen=${lobby.mode_ids.indexOf(lobby.mode_id)} />
    <p>${modeWording(lobby.mode_id)?.about}<${Chooser} lobby=${lobby} line=${0} /></p>`;
}

/** @param {{ lobby: Views.LobbyView }} props */
function LengthLine({ lobby }) {
  const titles = lobby.lengths.map((length) => lengthTitle(lobby, length));
  return html`
    <${Choices} titles=${titles} chosen=${lobby.lengths.indexOf(lobby.length)} />
    <p><${Chooser} lobby=${lobby} line=${1} /></p>`;
}

/** @param {{ titles: string[], chosen: number }} props */
function Choices({ titles, chosen }) {
  const choices = titles.map((title, place) =>
    place === chosen ? html`<b class="chosen">${title}</b>` : html`<span>${title}</span>`,
  );
  return html`<div class="choices">${choices}</div>`;
}

/**
 * Whose button works a line of the menu.
 * @param {{ lobby: Views.LobbyView, line: number }} props
 */
function Chooser({ lobby, line }) {
  const seat = lobby.seats.find(({ button }) => button === lobby.choosers[line]);
  return html`<small>${seat ? say.lobby.chooser(seat.name) : say.lobby.noChooser[line]}</small>`;
}

/** @param {{ lobby: Views.LobbyView, simulated: boolean }} props */
export function LobbySeats({ lobby, simulated }) {
  const seated = seatedIn(lobby);
  if (seated.length > MOST_SEATS_DRAWN) return html`<${Crowd} seats=${seated} />`;
  const drawn = lobby.seats.length > MOST_SEATS_DRAWN ? seated : lobby.seats;
  const seats = drawn.map(
    (seat) => html`
      <${Seat}
        key=${seat.button}
        name=${seat.name}
        side=${Math.max(0, seated.indexOf(seat))}
        look=${seat.seated ? "seated" : "free"}
        note=${inputName(seat.button, simulated)}
      />`,
  );
  return html`<${SeatRow}>${seats}<//>`;
}

/** @type {(button: number, simulated: boolean) => string} */
function inputName(button, simulated) {
  if (button >= FIRST_PHONE) return say.lobby.phone;
  return simulated ? say.lobby.key((button + 1) % 10) : say.lobby.button(button + 1);
}

/** @param {{ seats: Views.LobbySeat[] }} props */
function Crowd({ seats }) {
  const unlisted = seats.length - MOST_NAMES_LISTED;
  return html`
    <div class="crowd">
      ${seats.slice(0, MOST_NAMES_LISTED).map((seat) => html`<span key=${seat.button}>${seat.name}</span>`)}
      ${unlisted > 0 && html`<span>${say.lobby.more(unlisted)}</span>`}
    </div>`;
}
