// What the games' folders have brought, with answers for a game that has none.

import { say } from "./wording.js";

/** @import { AnyGame, GameFolder, GameWording, Parts, Side } from "../games/contract.js" */

/** @type {Map<string, GameFolder<any>>} */
const folders = new Map();
/** @type {Map<string, object>} */
const parts = new Map();

/** @type {(name: string, folder: GameFolder<any>, part: object) => void} */
export function addGame(name, folder, part) {
  say.games[name] = folder.wording ?? {};
  folders.set(name, folder);
  parts.set(name, part);
}

/** The games that have a folder, in the order of their list. */
export const gameNames = () => [...folders.keys()];

/**
 * @template {keyof Parts} Page
 * @param {Page} _page The page that is asking, which is the one that was loaded. It settles the type.
 * @param {string} name
 * @returns {Parts[Page]}
 */
export function partOf(_page, name) {
  return parts.get(name) ?? {};
}

/**
 * @param {string} name
 * @returns {GameWording}
 */
export const wordingOf = (name) => say.games[name] ?? {};

/** @param {string} mode */
export const gameOfMode = (mode) => mode.split(".")[0];

/** @param {string} mode */
export function modeWording(mode) {
  const { modes, soloModes } = wordingOf(gameOfMode(mode));
  return modes?.[mode] ?? soloModes?.[mode];
}

/**
 * @param {AnyGame} game
 * @returns {Side[]}
 */
export const sidesOf = (game) => folders.get(game.game)?.sides?.(game) ?? game.players;

/**
 * Leaves out those who have been removed. Their seats stay, under a name that nobody else may take.
 * @template {{ name: string }} Player
 * @param {Player[]} players
 */
export const withoutRemoved = (players) => players.filter(({ name }) => name !== "Removed");

/**
 * @param {AnyGame} game
 * @param {number} seat
 */
export const sideOf = (game, seat) => folders.get(game.game)?.sideOf?.(game, seat) ?? seat;

/**
 * A key that differs for each game that is played, so that nothing on a page carries over from the last.
 * @param {{ stage: string }} state
 */
export const gameKey = ({ stage }) => stage.split("-")[0];

/** @param {AnyGame} game */
export const namesOf = (game) => game.players.map((player) => player.name);

/**
 * A side's colour: a team's own, or the look of a player who is in none.
 * @type {(game: AnyGame, side: number) => number}
 */
export const colourOf = (game, side) => (sidesOf(game)[side].members ? side : (game.looks[side] ?? side));

/** @type {(game: AnyGame, seat: number) => number} */
export const colourAt = (game, seat) => colourOf(game, sideOf(game, seat));

/** @type {(game: AnyGame, seat: number) => import("./art.js").Wears} */
export function wornAt(game, seat) {
  const { computer } = /** @type {{ computer?: string | null }} */ (game.players[seat]);
  return computer ? "robot" : (game.looks[seat] ?? seat);
}

/**
 * What a side's penguin wears. A team's has no hat.
 * @type {(game: AnyGame, side: number) => import("./art.js").Wears | undefined}
 */
export const wornBy = (game, side) => (sidesOf(game)[side].members ? undefined : wornAt(game, side));
