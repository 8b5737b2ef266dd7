// The phone: joining the room, keeping its clock measured, and sending what the player does.

import { Live, phoneToken } from "../lib/live.js";
import { loadGames } from "../lib/load.js";
import { showPage } from "../lib/page.js";
import { callOf, onGesture, Speaker } from "../lib/sound.js";
import { say } from "../lib/wording.js";
import { screenKeeper } from "./awake.js";
import { pongTime, timeOf } from "./clock.js";
import { fitAboveKeyboard } from "./keyboard.js";
import { Phone } from "./phone.js";
import { placeIn } from "./place.js";

/** The box pings a phone that has joined at least every 2 s, so this much silence means that the link is dead. */
const LONGEST_SILENCE_MS = 6000;
/** The screen stays awake this long after a touch, or after the last thing that happened in this phone's game. */
const AWAKE_MS = { playing: 10 * 60_000, waiting: 2 * 60_000 };
const LATE_SHOWN_MS = 5000;

function start() {
  let joined = false;
  let asking = false;
  let sent = 0;
  let lateShown = 0;
  /** @type {import("../games/contract.js").BoxState | null} */
  let box = null;
  /** @type {Views.You | null} */
  let me = null;
  /** @type {string | null} */
  let playing = null;
  // An iPhone in Lockdown Mode has no Web Audio.
  const speaker = "AudioContext" in window ? new Speaker(() => {}, []) : null;
  const keepAwake = screenKeeper();
  const stayAwake = () => keepAwake(playing ? AWAKE_MS.playing : AWAKE_MS.waiting);
  onGesture(stayAwake);

  function followGame() {
    const before = playing;
    const game = box?.game;
    playing = me && game && game.phase !== "over" && placeIn(game, me) ? `${box?.stage} ${game.phase}` : null;
    if (playing !== before) stayAwake();
  }

  /** @type {import("../lib/live.js").Send} */
  function askToJoin(message) {
    // The box closes a link that asks twice, as a double tap would.
    if (asking) return;
    asking = true;
    live.send(message);
    live.expectWithin(LONGEST_SILENCE_MS);
  }

  const update = showPage(Phone, {
    state: null,
    you: null,
    showsForm: false,
    isRenaming: false,
    lost: false,
    quality: "good",
    lateMs: 0,
    notice: "",
    names: [],
    taken: [],
    pick(name) {
      update({ notice: "" });
      if (joined) live.send({ type: "pick", name });
    },
    join: (name, code) => askToJoin(joined ? { type: "rename", name } : { type: "join", name, code }),
    changeName() {
      asking = false;
      update({ isRenaming: true });
    },
    ask: (message) => joined && live.send(message),
    // Sent in the event's own handler, so that no later pong can get ahead of it.
    act: (event, message) => joined && live.send({ ...message, n: ++sent, stage: box?.stage ?? "", at: timeOf(event) }),
  });

  /** @type {import("../lib/live.js").Listeners} */
  const listeners = {
    open() {
      joined = false;
      asking = false;
      const token = phoneToken.get();
      if (token) askToJoin({ type: "rejoin", token });
      else update({ you: null, showsForm: true, lost: false });
    },
    lost() {
      joined = false;
      update({ lost: true });
    },
    ping({ n }) {
      live.send({ type: "pong", n, at: pongTime() });
      live.expectWithin(LONGEST_SILENCE_MS);
    },
    welcome({ token, n }) {
      joined = true;
      sent = n;
      phoneToken.keep(token);
      live.expectWithin(LONGEST_SILENCE_MS);
      update({ showsForm: false, isRenaming: false, lost: false, quality: "good", notice: "" });
    },
    link: ({ quality }) => update({ quality }),
    late({ ms }) {
      update({ lateMs: ms });
      clearTimeout(lateShown);
      lateShown = setTimeout(() => update({ lateMs: 0 }), LATE_SHOWN_MS);
    },
    refused({ why, forget }) {
      asking = false;
      update({ notice: why });
      // A phone whose new name was refused is still in the room.
      if (joined) return;
      if (forget) phoneToken.keep(null);
      live.expectNothing();
      update({ you: null, showsForm: true, lost: false });
    },
    dismissed({ why }) {
      live.stop();
      me = null;
      followGame();
      update({ you: null, isRenaming: false, notice: say.phone.dismissed(why) });
    },
    you(you) {
      me = you;
      update({ you });
      followGame();
      // A phone plays only its own penguin's call.
      if (!you.in_crowd) speaker?.load(callOf(you.look));
    },
    names: ({ names }) => update({ names }),
    taken: ({ places }) => update({ taken: places }),
    unpicked: ({ why }) => update({ notice: why }),
    state(state) {
      box = state;
      update({ state });
      followGame();
    },
    event: (event) => me && speaker?.play(event, box?.volume ?? 0),
  };
  // A hidden tab on a laptop goes on running, but a phone's is soon frozen, and the others would wait for it.
  const live = new Live(listeners, { onlyWhileSeen: matchMedia("(pointer: coarse)").matches });
}

fitAboveKeyboard();
document.addEventListener("gesturestart", (event) => event.preventDefault());
loadGames("phone").then(start);
