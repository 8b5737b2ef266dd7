// Everyone has pages of its own, in everyone/.

import { html } from "../../lib/preact.js";

/**
 * @param {Views.PenguinView} game
 * @returns {game is Views.EveryoneView}
 */
export const isEveryone = (game) => game.variant === "everyone";

/**
 * A component that is the one or the other, by the variant of its `game`.
 * @param {Function} usual
 * @param {Function} forEveryone
 * @returns {import("../contract.js").Component<{ game: Views.PenguinView }>}
 */
export const byVariant = (usual, forEveryone) => (props) =>
  html`<${isEveryone(props.game) ? forEveryone : usual} ...${props} />`;

/**
 * The players are still finding their devices, and the host has yet to start.
 * @param {Views.EveryoneView} game
 */
export const isGathering = (game) => game.flipper !== null && game.turn === 0 && !game.slates;
