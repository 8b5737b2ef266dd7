// What the screen and the phones both say about the lobby.

import { gameOfMode, modeWording, wordingOf } from "./games.js";
import { say } from "./wording.js";

/**
 * Returns a mode's title. The box's own title stands in for a game that has no wording.
 * @param {Views.LobbyView} lobby
 * @param {string} mode
 */
export function modeTitle(lobby, mode) {
  return modeWording(mode)?.title ?? lobby.modes[lobby.mode_ids.indexOf(mode)];
}

/**
 * @param {Views.LobbyView} lobby
 * @param {number} length
 */
export function lengthTitle(lobby, length) {
  const title = wordingOf(gameOfMode(lobby.mode_id)).length ?? say.lobby.length;
  return title(length);
}

/**
 * Returns those who are seated, in the order of the game to come.
 * @param {Views.LobbyView} lobby
 */
export const seatedIn = (lobby) => lobby.seats.filter((seat) => seat.seated);

/**
 * Returns the seats of those who would be dealt in.
 * @param {Views.LobbyView} lobby
 */
export const playersIn = (lobby) => seatedIn(lobby).filter((seat) => !seat.asleep);

export const FIRST_PHONE = 1000;
export const WIRED_BUTTONS = 10;
const FIRST_USB = 100;

/** @param {number} button */
export const isUsb = (button) => FIRST_USB <= button && button < FIRST_PHONE;

/**
 * Returns what a USB button is called, as against its player.
 * @param {number} button
 */
export const usbLabel = (button) => say.usb.button(button - FIRST_USB + 1);

/**
 * Returns what the admin page calls a wired or USB button.
 * @param {number} button
 */
export const buttonLabel = (button) => (isUsb(button) ? usbLabel(button) : say.newGame.button(button + 1));
