import { words } from "./wording.js";

/** @type {import("../contract.js").GameFolder<Views.PenguinView>} */
export default {
  wording: words,
  inTeams: (game) => game.variant === "teams",
  leavingIsFinal: (game) => game.variant === "elimination",
  screen: () => import("./screen.js"),
  phone: () => import("./phone.js"),
  admin: () => import("./admin.js"),
};
