import { membersHere } from "./view.js";
import { words } from "./wording.js";

/** @type {import("../contract.js").GameFolder<Views.BuzzerView>} */
export default {
  wording: words,
  members: membersHere,
  screen: () => import("./screen.js"),
  phone: () => import("./phone.js"),
  admin: () => import("./admin.js"),
};
