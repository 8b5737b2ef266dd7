// The lobby's menu and seats, and the slides that a kiosk shows while nobody is there.

import { Art, scarf } from "../lib/art.js";
import { gameNames, modeWording, partOf } from "../lib/games.js";
import { padFor } from "../lib/keys.js";
import {
  FIRST_PHONE,
  isUsb,
  lengthTitle,
  modeTitle,
  playersIn,
  seatedIn,
  usbLabel,
  WIRED_BUTTONS,
} from "../lib/lobby.js";
import { classes, html, useLayoutEffect, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Joining } from "./joining.js";
import { Records } from "./podium.js";
import { freePad } from "./seating.js";
import { Seat, SeatRow } from "./seats.js";

/** @typedef {(choice: { mode?: string, length?: number, start?: boolean, unseat?: number }) => void} Choose */
/** @typedef {{ lobby: Views.LobbyView, choose: Choose }} MenuProps */

const MOST_SEATS_DRAWN = 12;
const MOST_NAMES_LISTED = 60;

/** @param {MenuProps & { invitation: Views.Invitation | null }} props */
export function Lobby({ lobby, invitation, choose }) {
  const holding = lobby.holding !== null;
  const canStart = lobby.choosers.length > 0 && !lobby.needs;
  const hasFreeSeat = canStart && !lobby.waits_for_teacher && lobby.seats.some(({ seated }) => !seated);
  return html`
    <div class="lobby">
      <div class="menu">
        <h2>${callToAction(lobby)}</h2>
        ${hasFreeSeat && html`<p>${say.lobby.freeSeats}</p>`}
        <div class=${holding ? "hold on" : "hold"}>${holding && html`<i key=${lobby.holding} />`}</div>
        <${ModeLine} lobby=${lobby} choose=${choose} />
        ${lobby.uses_length && html`<${LengthLine} lobby=${lobby} choose=${choose} />`}
        <small class=${classes("dress-up", lobby.held && "now")}>${dressUp(lobby)}</small>
        ${canStart && html`<button type="button" class="touch pad" onClick=${() => choose({ start: true })}>${say.lobby.startNow}</button>`}
      </div>
      <${Joining} invitation=${invitation} />
    </div>`;
}

/** @param {Views.LobbyView} lobby */
function callToAction(lobby) {
  if (lobby.waits_for_teacher) return say.lobby.teacher;
  if (lobby.held) return say.lobby.holding;
  if (!lobby.choosers.length) return say.lobby.join;
  if (lobby.needs) return say.lobby.needs(lobby.needs);
  return playersIn(lobby).length === 1 ? say.lobby.alone : say.lobby.start;
}

/** @param {Views.LobbyView} lobby */
function dressUp(lobby) {
  if (lobby.held && (lobby.holding ?? FIRST_PHONE) < FIRST_PHONE) return say.lobby.letGo;
  return seatedIn(lobby).some(({ button }) => button < FIRST_PHONE) && say.lobby.dressUp;
}

/** @param {MenuProps} props */
function ModeLine({ lobby, choose }) {
  const choices = lobby.mode_ids.map((mode) => ({
    title: modeTitle(lobby, mode),
    chosen: mode === lobby.mode_id,
    pick: () => choose({ mode }),
  }));
  return html`
    <${Choices} choices=${choices} />
    <p>${modeWording(lobby.mode_id)?.about}<${Chooser} lobby=${lobby} line=${0} /></p>`;
}

/** @param {MenuProps} props */
function LengthLine({ lobby, choose }) {
  const choices = lobby.lengths.map((length) => ({
    title: lengthTitle(lobby, length),
    chosen: length === lobby.length,
    pick: () => choose({ length }),
  }));
  return html`
    <${Choices} choices=${choices} />
    <p><${Chooser} lobby=${lobby} line=${1} /></p>`;
}

/** @param {{ choices: { title: string, chosen: boolean, pick: () => void }[] }} props */
function Choices({ choices }) {
  const buttons = choices.map(
    ({ title, chosen, pick }) =>
      html`<button type="button" class=${classes(chosen && "chosen")} aria-pressed=${chosen} onClick=${pick}>${title}</button>`,
  );
  return html`<div class="choices">${buttons}</div>`;
}

/**
 * Says whose button works a line of the menu.
 * @param {{ lobby: Views.LobbyView, line: number }} props
 */
function Chooser({ lobby, line }) {
  if (lobby.waits_for_teacher) return null;
  const seat = lobby.seats.find(({ button }) => button === lobby.choosers[line]);
  return html`<small>${seat ? say.lobby.chooser(seat.name) : say.lobby.noChooser[line]}</small>`;
}

/** @param {{ lobby: Views.LobbyView, simulated: boolean, choose?: Choose }} props */
export function LobbySeats({ lobby, simulated, choose }) {
  const seated = seatedIn(lobby);
  if (seated.length > MOST_SEATS_DRAWN) return html`<${Crowd} seats=${playersIn(lobby)} />`;
  const drawn = lobby.seats.length > MOST_SEATS_DRAWN ? seated : lobby.seats;
  const seats = drawn.map(
    (seat) => html`
      <${Seat}
        key=${seat.button}
        name=${seat.name}
        side=${seat.team ?? seat.look}
        wears=${seat.look}
        button=${seat.button}
        look=${lookOf(seat)}
        badge=${seat.team === null ? undefined : say.lobby.team(seat.team)}
        note=${inputName(seat, simulated)}
      >${choose && seat.seated && seat.button < WIRED_BUTTONS && html`<${GiveUp} seat=${seat} choose=${choose} />`}<//>`,
  );
  const spare = drawn.every((seat) => seat.seated) ? freePad(drawn.map((seat) => seat.button)) : undefined;
  const more =
    spare !== undefined && html`<span class="touch pad" ...${padFor(spare, true)}>${say.lobby.addPad}</span>`;
  return html`<${SeatRow}>${seats}${more}<//>`;
}

/** @param {{ seat: Views.LobbySeat, choose: Choose }} props */
function GiveUp({ seat: { button, name }, choose }) {
  const label = say.lobby.giveUp(name);
  return html`<button type="button" class="touch give-up" aria-label=${label} onClick=${() => choose({ unseat: button })}>×</button>`;
}

/** @type {(seat: Views.LobbySeat) => import("./seats.js").SeatLook} */
function lookOf({ seated, asleep }) {
  if (asleep) return "away";
  return seated ? "seated" : "free";
}

/** @type {(seat: Views.LobbySeat, simulated: boolean) => string} */
function inputName({ button, asleep }, simulated) {
  if (button >= FIRST_PHONE) return asleep ? say.lobby.asleep : say.lobby.phone;
  if (isUsb(button)) return asleep ? say.usb.away : usbLabel(button);
  return simulated ? say.lobby.key((button + 1) % 10) : say.lobby.button(button + 1);
}

/**
 * Lists those in a lobby that is too full for a penguin each, in their teams if there are any.
 * @param {{ seats: Views.LobbySeat[] }} props
 */
function Crowd({ seats }) {
  const listed = seats.slice(0, MOST_NAMES_LISTED);
  const groups = [...new Set(listed.map((seat) => seat.team))].map((team) => {
    const names = listed.filter((seat) => seat.team === team).map((seat) => seat.name);
    const title = team !== null && html`<b style=${scarf(team)}>${say.lobby.team(team)}</b>`;
    return html`<p>${title} ${names.join(", ")}</p>`;
  });
  const unlisted = seats.length - listed.length;
  return html`<div class="crowd">${groups}${unlisted > 0 && html`<p>${say.lobby.more(unlisted)}</p>`}</div>`;
}

const SLIDE_MS = 6000;

/** @param {{ today: Views.BestOfDay[], invitation: Views.Invitation | null }} props */
export function Attract({ today, invitation }) {
  const examples = gameNames().flatMap((game) => partOf("screen", { game }).examples ?? []);
  const slide = useSlide(examples.length + 1);
  if (slide > 0) {
    return html`
      <p class="attract-call">${say.lobby.attract}</p>
      <${examples[slide - 1]} key=${slide} />`;
  }
  return html`
    <div class="lobby">
      <div class="menu">
        <${Art} name="slap" />
        <h2>${say.lobby.attract}</h2>
        ${today.length > 0 && html`<p>${say.lobby.today}</p>`}
        <${Records} records=${today} />
      </div>
      <${Joining} invitation=${invitation} />
    </div>`;
}

/** @param {number} count */
function useSlide(count) {
  const [turns, setTurns] = useState(0);
  useLayoutEffect(() => {
    const timer = setInterval(() => setTurns((before) => before + 1), SLIDE_MS);
    return () => clearInterval(timer);
  }, []);
  return turns % count;
}
