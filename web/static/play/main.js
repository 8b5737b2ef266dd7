// The phone: joining the room, keeping its clock measured, and sending what the player does.

import { Live } from "../lib/live.js";
import { loadGames } from "../lib/load.js";
import { showPage } from "../lib/page.js";
import { callerIn, Speaker } from "../lib/sound.js";
import { say } from "../lib/wording.js";
import { Phone } from "./phone.js";
import { keepToken, keptToken } from "./token.js";

/** The box pings a phone that has joined twice a second, so this much silence means that the link is dead. */
const LONGEST_SILENCE_MS = 3000;

// Only a secure context has a wake lock, and plain HTTP on a LAN is not one.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

function start() {
  let joined = false;
  let asking = false;
  let sent = 0;
  let stage = "";
  let button = -1;
  const speaker = new Speaker(() => {});

  /** @type {import("../lib/live.js").Send} */
  function askToJoin(message) {
    // The box closes a link that asks twice, as a double tap would.
    if (asking || joined) return;
    asking = true;
    live.send(message);
    live.expectWithin(LONGEST_SILENCE_MS);
  }

  const update = showPage(Phone, {
    state: null,
    you: null,
    showsForm: false,
    lost: false,
    notice: "",
    names: [],
    taken: [],
    pick(name) {
      update({ notice: "" });
      if (joined) live.send({ type: "pick", name });
    },
    join: (name, code) => askToJoin({ type: "join", name, code }),
    ask: (message) => joined && live.send(message),
    act(event, message) {
      // The event's own timestamp is when the finger landed, however late this code gets to run.
      if (joined) live.send({ ...message, n: ++sent, stage, at: event.timeStamp });
    },
  });

  const live = new Live({
    open() {
      joined = false;
      asking = false;
      const token = keptToken();
      if (token) askToJoin({ type: "rejoin", token });
      else update({ you: null, showsForm: true, lost: false });
    },
    lost() {
      joined = false;
      update({ lost: true });
    },
    ping({ n }) {
      live.send({ type: "pong", n, at: performance.now() });
      live.expectWithin(LONGEST_SILENCE_MS);
    },
    welcome({ token, n }) {
      joined = true;
      sent = n;
      keepToken(token);
      live.expectWithin(LONGEST_SILENCE_MS);
      update({ showsForm: false, lost: false, notice: "" });
      stayAwake();
    },
    refused({ why, forget }) {
      asking = false;
      if (forget) keepToken(null);
      live.expectNothing();
      update({ you: null, showsForm: true, lost: false, notice: why });
    },
    dismissed({ why }) {
      live.stop();
      update({ you: null, notice: say.phone.dismissed(why) });
    },
    you(you) {
      button = you.button;
      update({ you });
    },
    names: ({ names }) => update({ names }),
    taken: ({ places }) => update({ taken: places }),
    unpicked: ({ why }) => update({ notice: why }),
    state(state) {
      stage = state.stage;
      update({ state });
      speaker.follow(state, state.volume > 0 && callerIn(state)?.button === button);
    },
  });
}

document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("gesturestart", (event) => event.preventDefault());
loadGames("phone").then(start);
