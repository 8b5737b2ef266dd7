import { $, art, h, patch, write } from "../dom.js";
import { photoFinish } from "../finish.js";
import { pressWithKeys } from "../keys.js";
import { connect } from "../live.js";
import { showLobby } from "./lobby.js";
import { showPanic } from "./panic.js";
import { showPenguin } from "./penguin.js";
import { showPodium } from "./podium.js";
import { playCue } from "./sound.js";

const GAMES = { penguin: showPenguin, panic: showPanic };
let state = null, invitation = null, connected = false, painted = null, nextFrame = null;

const watch = () => live.send({ type: "watch", page: "screen", visible: !document.hidden });
const live = connect({
  open() {
    connected = true;
    watch();
  },
  lost() {
    connected = false;
    showFaults();
  },
  invitation(message) {
    invitation = message;
    if (state) show();
  },
  state(message) {
    state = message;
    if (state.game?.game === "panic") showInNextFrame();
    else show();
    playCue(state);
    reportPaint();
  },
});

// Ten players' cards can move faster than a small machine draws.
function showInNextFrame() {
  nextFrame ??= requestAnimationFrame(() => {
    nextFrame = null;
    show();
  });
}

function show() {
  const { game } = state;
  const phase = game?.phase ?? "lobby";
  if (document.body.dataset.phase !== phase) document.body.dataset.phase = phase;
  document.body.classList.toggle("calm", Boolean(game?.calm));
  write($("title"), game?.title ?? "panicbox");
  if (!game) showLobby(state, invitation);
  else if (game.phase === "over") showPodium(state);
  else GAMES[game.game](state);
  patch($("corner"), [state.microphone, game && invitation?.code], () => [
    state.microphone && h("span.listening", "● Microphone on"),
    game && invitation?.code && h("span", `Room ${invitation.code}`),
  ]);
  patch($("overlay"), [state.spotlight, state.prompt, game?.paused_by], overlay);
  showFaults();
}

function overlay() {
  const cause = state.game?.paused_by;
  if (state.prompt) return h(".sheet", art("slap"), h("h2", state.prompt));
  if (state.spotlight) return h(".sheet.photo", h("h2", "Photo finish"), photoFinish(state.spotlight.race, state.spotlight.players));
  const why = { restart: "The box restarted, and your game is safe. ", buttons: "The buttons went away. " }[cause];
  return cause && h(".sheet", art("penguin"), h("h2", "Paused"), why && h("p", `${why}Hold a button to carry on.`));
}

function showFaults() {
  const faults = connected ? state?.faults ?? [] : ["Looking for the box…"];
  patch($("faults"), faults, () => faults.map((fault) => h("p", fault)));
}

// The first callback comes before the frame with the card in it is drawn; the second, once it has been.
function reportPaint() {
  const { stage, game } = state;
  if (game?.phase !== "race" || painted === stage) return;
  painted = stage;
  requestAnimationFrame(() => requestAnimationFrame(() => live.send({ type: "painted", stage })));
}

document.addEventListener("visibilitychange", watch);
document.body.classList.toggle("kiosk", location.search === "?kiosk");
pressWithKeys((message) => invitation && live.send(message));
// Fetched now, so that the first card is never drawn without its letters.
document.fonts.load("600 1em Fredoka");
