// Finds a game's folder, and reads what every game's view has in common.

import { say } from "./wording.js";

/** @import { AnyGame, AnyPlayer, GameFolder, GameWording, Parts, Side } from "../games/contract.js" */
/** @typedef {{ game: string, variant?: string | null }} Named A view, a setup or anything else that names a game. */

/** @type {Map<string, GameFolder<any>>} */
const folders = new Map();
/** @type {Map<string, object>} */
const parts = new Map();
/** @type {Map<string, string>} */
const folderByMode = new Map();

/** @type {(name: string, folder: GameFolder<any>, part: object) => void} */
export function addGame(name, folder, part) {
  say.games[name] = folder.wording ?? {};
  folders.set(name, folder);
  parts.set(name, part);
  for (const mode of Object.keys(folder.wording?.modes ?? {})) folderByMode.set(mode, name);
}

/** Returns the names of the games' folders, in the order of their list. */
export const gameNames = () => [...folders.keys()];

/**
 * Returns the name of the folder that draws a game: the one that lists the mode "GAME.VARIANT", or else GAME.
 * @param {Named} game
 */
const folderName = ({ game, variant }) => folderByMode.get(`${game}.${variant}`) ?? game;

/** @type {(game: Named) => GameFolder<any>} */
const folderOf = (game) => folders.get(folderName(game)) ?? {};

/**
 * Returns what a game's folder has for this page.
 * @template {keyof Parts} Page
 * @param {Page} _page The page that is asking, which is the one that was loaded. It settles the type.
 * @param {Named} game
 * @returns {Parts[Page]}
 */
export const partOf = (_page, game) => parts.get(folderName(game)) ?? {};

/** @type {(game: Named) => GameWording} */
export const wordingOf = (game) => folderOf(game).wording ?? {};

/** @type {(mode: string) => Named} */
export function gameOfMode(mode) {
  const [game, variant] = mode.split(".");
  return { game, variant };
}

/** @param {string} mode */
export function modeWording(mode) {
  const { modes, soloModes } = wordingOf(gameOfMode(mode));
  return modes?.[mode] ?? soloModes?.[mode];
}

/** @param {AnyGame} game */
export const leavingIsFinal = (game) => folderOf(game).leavingIsFinal?.(game) ?? false;

/**
 * Returns a side's players, without those who have been removed. Their seats stay, under a name that nobody may take.
 * @template {AnyPlayer} Player
 * @param {{ players: Player[] }} game
 * @param {number} side
 */
export const membersOf = ({ players }, side) => players.filter((one) => one.side === side && one.name !== "Removed");

/**
 * Returns who scores together: the view's `sides`, or else each player alone. A team has `members`.
 * @type {(game: AnyGame) => Side[]}
 */
export function sidesOf(game) {
  const sides = game.sides ?? game.players;
  const { inTeams = () => game.teams ?? sides.length < game.players.length, members = membersOf } = folderOf(game);
  if (!inTeams(game)) return sides;
  return sides.map((team, side) => ({ ...team, members: members(game, side).map(({ name }) => name) }));
}

/** @type {(game: Pick<AnyGame, "players">, seat: number) => number} */
export const sideOf = (game, seat) => game.players[seat].side ?? seat;

/**
 * Returns who pressed: the side, and its member if it is a team and the box can tell.
 * @param {Pick<AnyGame, "sides" | "teams"> & { players: { name: string, side?: number }[] }} game
 * @param {number} seat
 */
export function presserOf({ players, sides, teams }, seat) {
  const { name, side = seat } = players[seat];
  const own = sides?.[side];
  return { side, name: own?.name ?? name, member: teams && !own?.shared ? name : null };
}

/**
 * Returns a key that differs for each game that is played, so that nothing on a page carries over from the last.
 * @param {{ stage: string }} state
 */
export const gameKey = ({ stage }) => stage.split("-")[0];

/** @param {AnyGame} game */
export const namesOf = (game) => game.players.map((player) => player.name);

/**
 * Returns a side's colour: a team's own, or the look of a player who is in none.
 * @type {(game: AnyGame, side: number) => number}
 */
export const colourOf = (game, side) => (sidesOf(game)[side].members ? side : (game.looks[side] ?? side));

/** @type {(game: AnyGame, seat: number) => number} */
export const colourAt = (game, seat) => colourOf(game, sideOf(game, seat));

/** @type {(game: AnyGame, seat: number) => import("./art.js").Wears} */
export const wornAt = (game, seat) => (game.players[seat].computer ? "robot" : (game.looks[seat] ?? seat));

/**
 * Returns what a side's penguin wears. A team's has no hat.
 * @type {(game: AnyGame, side: number) => import("./art.js").Wears | undefined}
 */
export const wornBy = (game, side) => (sidesOf(game)[side].members ? undefined : wornAt(game, side));
