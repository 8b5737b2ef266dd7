import { words } from "./wording.js";

/** @type {import("../contract.js").GameFolder<Views.EveryoneView>} */
export default {
  wording: words,
  screen: () => import("./screen.js"),
  phone: () => import("./phone.js"),
  admin: () => import("./admin.js"),
};
