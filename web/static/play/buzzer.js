// The big button, and the box for typed answers.

import { $, art, h, patch } from "../dom.js";
import { reason } from "../wording.js";

let typingStage = null;

export function useBuzzer(act) {
  let down = false;
  const set = (event, pressed) => {
    if (pressed === down) return;
    down = pressed;
    act(event, { type: down ? "down" : "up" });
    $("buzzer").classList.toggle("down", down);
    if (down) navigator.vibrate?.(20);
  };
  const isKey = (event) => [" ", "Enter"].includes(event.key);
  $("buzzer").addEventListener("pointerdown", (event) => set(event, true));
  $("buzzer").addEventListener("keydown", (event) => isKey(event) && set(event, true));
  $("buzzer").addEventListener("contextmenu", (event) => event.preventDefault());
  for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, (event) => set(event, false));
  addEventListener("keyup", (event) => isKey(event) && set(event, false));
  $("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    const field = event.target.elements.words;
    const words = field.value.split(/[\s,]+/).filter(Boolean).slice(0, 12);
    if (words.length) act(event, { type: "typed", words });
    field.value = "";
    field.focus();
  });
}

export function showBuzzer(state, seat, you) {
  const { game } = state;
  const [label, pose, live] = caption(state, seat, you.button);
  const typed = game?.judge === "typed" && seat !== null && !["over", "paused"].includes(game.phase);
  const rejected = you.whisper?.rejected;
  $("notice").textContent = rejected ? `“${rejected}”: ${reason(you.whisper.reason)}. That costs ${you.whisper.penalty_ms / 1000} s.` : "";
  $("buzzer").hidden = false;
  $("buzzer").classList.toggle("live", live);
  patch($("buzzer"), [label, pose], () => [art(pose), h("b", label)]);
  $("typing").hidden = !typed;
  $("typing-label").textContent = { repeat: "Type your word twice", "three-words": "Type three words" }[game?.card?.kind] ?? "Type your word";
  if (typed && typingStage !== state.stage) {
    typingStage = state.stage;
    $("typing").elements.words.value = "";
    $("typing").elements.words.focus();
  }
}

// The button looks the same before and after the reveal: that must come from the shared screen, at one time for all.
function caption({ game, lobby, again }, seat, button) {
  if (!game) {
    if (!lobby.seats.some((one) => one.button === button && one.seated)) return ["Tap to take a seat", "penguin", true];
    return [lobby.needs ? "Waiting for more players" : "You’re in! Hold to start", "cheer", true];
  }
  if (game.phase === "over") {
    const won = seat !== null && game.winners.includes(game.players[seat].side ?? seat);
    return [`${won ? "You win!" : "Game over."}${again ? " Tap to play again" : ""}`, won ? "cheer" : "penguin", again];
  }
  if (seat === null) return ["You’re in the next game", "penguin", false];
  if (game.phase === "paused") return game.paused_by === "host" ? ["Paused", "penguin", false] : ["Hold to carry on", "penguin", true];
  if (game.claimant === seat) return [game.phase === "result" ? "Yours!" : game.judge === "typed" ? "The table decides" : "Say it!", "cheer", true];
  if (game.answer?.stands) return [`Hold to ${game.answer.stands === "right" ? "object" : "overrule"}`, "penguin", true];
  if (game.claimant != null) return [`${game.players[game.claimant].name} got there first`, "penguin", false];
  if (game.flipper === seat) return ["Tap to turn the card", "talk", true];
  return {
    playing: [game.judge === "typed" ? "Tap for Slap cards" : "Slap!", "slap", true],
    early: ["Too early!", "oops", true],
    missed: ["Missed this one", "oops", false],
    out: ["You’re out", "oops", false],
    watching: ["Not your turn", "penguin", false],
  }[game.players[seat].state];
}
