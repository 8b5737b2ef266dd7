import { withoutRemoved } from "../../lib/games.js";
import { membersOf } from "./sides.js";
import { words } from "./wording.js";

/** @type {import("../contract.js").GameFolder<Views.BuzzerView>} */
export default {
  wording: words,
  sides(game) {
    if (!game.teams) return game.sides;
    return game.sides.map((team, side) => ({
      ...team,
      members: withoutRemoved(membersOf(game, side)).map(({ name }) => name),
    }));
  },
  sideOf: (game, seat) => game.players[seat].side,
  screen: () => import("./screen.js"),
  phone: () => import("./phone.js"),
  admin: () => import("./admin.js"),
};
