import { withoutRemoved } from "../../lib/games.js";
import { isEveryone } from "./variants.js";
import { words } from "./wording.js";

/** @type {import("../contract.js").GameFolder<Views.PenguinView>} */
export default {
  wording: words,
  sides(game) {
    if (!(isEveryone(game) ? game.teams : game.variant === "teams")) return game.sides;
    return game.sides.map((team, side) => {
      const members = withoutRemoved(game.players).filter((player) => player.side === side);
      return { ...team, members: members.map((player) => player.name) };
    });
  },
  sideOf: (game, seat) => game.players[seat].side,
  screen: () => import("./screen.js"),
  phone: () => import("./phone.js"),
  admin: () => import("./admin.js"),
};
