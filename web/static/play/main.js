import { $, scarf } from "../dom.js";
import { connect } from "../live.js";
import { showBuzzer, useBuzzer } from "./buzzer.js";
import { showPatience } from "./patience.js";

const QUIET_MS = 3000;
let state = null, you = null, count = 0, heardAt = 0, token = null;

// Private browsing may refuse storage. The token then lasts as long as the page.
function keep(value) {
  token = value;
  try {
    value ? localStorage.setItem("panicbox", value) : localStorage.removeItem("panicbox");
  } catch {}
}
try {
  token = localStorage.getItem("panicbox");
} catch {}

function showOnly(notice, form) {
  you = null;
  $("notice").textContent = notice;
  $("join").hidden = !form;
  for (const id of ["buzzer", "typing", "patience"]) $(id).hidden = true;
}

const live = connect({
  open() {
    heardAt = performance.now();
    token ? live.send({ type: "rejoin", token }) : showOnly("", true);
  },
  lost: () => showOnly("Looking for the box…", !$("join").hidden),
  ping({ n }) {
    heardAt = performance.now();
    live.send({ type: "pong", n, at: heardAt });
  },
  welcome(message) {
    keep(message.token);
    count = message.n;
    heardAt = performance.now();
    $("join").hidden = true;
    stayAwake();
  },
  refused({ why, forget }) {
    if (forget) keep(null);
    showOnly(why, true);
  },
  dismissed({ why }) {
    live.stop();
    showOnly(`${why} Reload to join again.`, false);
  },
  you(message) {
    you = message;
    show();
  },
  state(message) {
    state = message;
    show();
  },
});

/** The event's own timestamp is when the finger landed, however late this code gets to run. */
const act = (event, message) => live.send({ ...message, n: ++count, stage: state.stage, at: event.timeStamp });

function show() {
  if (!you || !state) return;
  const { game } = state;
  const seats = game?.players.map((player) => player.button) ?? [];
  const seat = seats.includes(you.button) ? seats.indexOf(you.button) : null;
  const me = seat === null ? null : game.players[seat];
  const patience = game?.game === "panic" && me && ["ready", "race"].includes(game.phase);
  document.body.classList.toggle("calm", Boolean(game?.calm));
  document.body.style.setProperty("--scarf", scarf(me?.side ?? seat ?? 0));
  $("who").textContent = you.name;
  $("score").textContent = !me ? "" : game.game === "panic" ? `${me.left} left` : `${game.penalty_limit ? "Penalties" : "Score"} ${me.score}`;
  $("patience").hidden = !patience;
  if (patience) showPatience(game, seat, you.whisper, act);
  else showBuzzer(state, seat, you);
}

// Only a secure context has a wake lock, and plain HTTP on a LAN is not one.
const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});

$("join").elements.code.value = location.hash.slice(1);
$("join").addEventListener("submit", (event) => {
  event.preventDefault();
  live.send({ type: "join", ...Object.fromEntries(new FormData(event.target)) });
});
document.addEventListener("visibilitychange", () => document.hidden || stayAwake());
document.addEventListener("gesturestart", (event) => event.preventDefault());
// A dead link can look open for minutes. The box pings twice a second, so silence means that it is gone.
setInterval(() => {
  if (!you || performance.now() - heardAt < QUIET_MS) return;
  showOnly("Looking for the box…", false);
  live.reopen();
}, 1000);
useBuzzer(act);
