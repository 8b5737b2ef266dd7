// The LED display, drawn in a browser.

import { pressWithKeys } from "../lib/keys.js";
import { Live } from "../lib/live.js";
import { showPage } from "../lib/page.js";
import { Display } from "./display.js";

let trusted = false;
const update = showPage(Display, { frame: null });
const live = new Live({
  open() {
    trusted = false;
    live.send({ type: "watch", page: "matrix" });
  },
  invitation() {
    trusted = true;
  },
  frame: (frame) => update({ frame }),
});
pressWithKeys((message) => trusted && live.send(message));
