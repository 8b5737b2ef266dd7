/**
 * The games that have a folder here, by the folder's name. The first is the host's default.
 * @type {Record<string, () => Promise<{ default: import("./contract.js").GameFolder<any> }>>}
 */
export const GAMES = {
  penguin: () => import("./penguin/game.js"),
  everyone: () => import("./everyone/game.js"),
  panic: () => import("./panic/game.js"),
  buzzer: () => import("./buzzer/game.js"),
};
