// Reads from Everyone's view what all three pages need.

/**
 * Says whether the players are still finding their devices, and the host has yet to start.
 * @param {Views.EveryoneView} game
 */
export const isGathering = (game) => game.flipper !== null && game.turn === 0 && !game.slates;
