import { $, fill, h, patch } from "../dom.js";
import { connect } from "../live.js";
import { boxTab } from "./box.js";
import { buttonsTab } from "./buttons.js";
import { classTab } from "./class.js";
import { gameTab } from "./game.js";
import { historyTab } from "./history.js";
import { wordsTab } from "./words.js";

/** Each makes a tab: its `node`, and if it wants them, `update`, `key` and `level`. */
const TABS = { "#game": gameTab, "#class": classTab, "#words": wordsTab, "#history": historyTab, "#buttons": buttonsTab, "#box": boxTab };
const latest = { state: null, host: null, invitation: null };
let tab = null, opening = 0;

const showFaults = (faults) => patch($("faults"), faults, () => faults.map((fault) => h("p.fault", fault)));

const live = connect({
  open: () => live.send({ type: "watch", page: "admin" }),
  lost: (why) => (why.includes("PIN") ? location.reload() : showFaults(["Looking for the box…"])),
  state: (message) => { latest.state = message; },
  invitation: (message) => { latest.invitation = message; },
  level: (message) => tab?.level?.(message),
  // It follows each state, so the two are shown together.
  host(message) {
    latest.host = message;
    showFaults(Object.values(message.faults));
    if (!opening) openTab();
    tab?.update?.();
  },
});

async function openTab() {
  const [name, mine] = [Object.hasOwn(TABS, location.hash) ? location.hash : "#game", ++opening];
  for (const anchor of document.querySelectorAll("nav a")) anchor.setAttribute("aria-current", anchor.hash === name ? "page" : "false");
  const made = await TABS[name](latest, live.send);
  if (mine !== opening) return;
  tab = made;
  fill($("tab"), tab.node);
  $("tab").dataset.name = name.slice(1);
  tab.update?.();
}

addEventListener("hashchange", () => latest.host && openTab());
addEventListener("keydown", (event) => tab?.key?.(event));
