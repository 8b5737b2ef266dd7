// The LED display, drawn in a browser.

import { pressWithKeys } from "../lib/keys.js";
import { Live } from "../lib/live.js";
import { showPage } from "../lib/page.js";
import { screenToken } from "../lib/tokens.js";
import { Display } from "./display.js";

let trusted = false;
const update = showPage(Display, { frame: null, isGuest: false });
const live = new Live({
  open() {
    trusted = false;
    live.send({ type: "watch", page: "matrix", token: screenToken.get() ?? "" });
  },
  invitation() {
    trusted = true;
  },
  unpaired: () => update({ isGuest: true }),
  frame: (frame) => update({ frame }),
});
pressWithKeys((message) => trusted && live.send(message));
