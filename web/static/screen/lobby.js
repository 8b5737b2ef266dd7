import { $, art, h, patch, scarf } from "../dom.js";
import { RECORDS, plural, recordValue } from "../wording.js";
import { cardFace, iceBreaker, pile, rule } from "./cards.js";

const ABOUT = {
  "Penguin Panic": "Everyone races to say a word. Most cards wins.",
  Teams: "Seats alternate between the teams, who take turns to play.",
  "Head to Head": "Two duel for each card, and the winner stays on.",
  Elimination: "Lose a duel, take the card. Nine and you are out.",
  Panic: "A patience race: slap when you can play a card.",
};
const LESSONS = [
  [{ kind: "word", word: "glacier", red: 0, blue: 3 }, "blue", "The circle is blue, so it’s C: “Carrot!”"],
  [{ kind: "number", number: 2 }, "red", "Two starts with T: “Tiger!”"],
  [{ kind: "slap" }, "red", "Just slap!"],
  [{ kind: "three-words" }, "red", "The circle is red, so it’s S: “Sun, sock, sand!”"],
];
const LESSON_MS = 6000;
const MOST_SEATS_DRAWN = 12;
let timer;

export function showLobby(state, invitation) {
  const { lobby } = state;
  $("progress").textContent = "";
  clearTimeout(timer);
  if (state.attract) attract(state, invitation);
  else patch($("stage"), ["lobby", lobby, invitation], () => h(".lobby", menu(state), joining(invitation)));
  const seats = lobby.seats.length > MOST_SEATS_DRAWN ? lobby.seats.filter((seat) => seat.seated) : lobby.seats;
  const order = lobby.seats.filter((seat) => seat.seated);
  patch($("players"), ["lobby", lobby.seats], () => (seats.length > MOST_SEATS_DRAWN
    ? h(".crowd", seats.slice(0, 60).map((seat) => h("span", seat.name)), seats.length > 60 && h("span", `and ${seats.length - 60} more`))
    : h(".seats", seats.map((seat) => h(seat.seated ? ".seat" : ".seat.free", { "--scarf": seat.seated ? scarf(order.indexOf(seat)) : "#6d84bd" },
      h(".top", art(seat.seated ? "cheer" : "penguin")), h("b.name", seat.name),
      h("small", seat.button >= 1000 ? "phone" : state.simulated ? `key ${(seat.button + 1) % 10}` : `button ${seat.button + 1}`))))));
}

function menu({ lobby }) {
  const chooser = (line) => {
    const seat = lobby.seats.find(({ button }) => button === lobby.choosers[line]);
    return h("small", seat ? `${seat.name}: slap to change` : `The ${line ? "second" : "first"} to sit down chooses`);
  };
  const choices = (all, chosen, label) => h(".choices", all.map((one) => h(one === chosen ? "b.chosen" : "span", label(one))));
  const anyone = lobby.choosers.length > 0;
  const call = lobby.holding != null ? "Keep holding…" : !anyone ? "Slap your button to join!" : lobby.needs ? `${plural(lobby.needs, "more player")}, please` : "Hold your button to start!";
  return h(".menu", h("h2", call), h(lobby.holding != null ? ".hold.on" : ".hold", h("i")),
    choices(lobby.modes, lobby.mode, String), h("p", ABOUT[lobby.mode], " ", chooser(0)),
    !["Panic", "Elimination"].includes(lobby.mode) && [choices(lobby.lengths, lobby.length, (n) => `${n} cards`), h("p", chooser(1))]);
}

function joining(invitation) {
  const qr = (text, alt) => h("img", { src: `/qr.svg?text=${encodeURIComponent(text)}`, alt });
  if (!invitation?.code) return h(".joining", art("slap"), h("p", invitation ? "The room is locked." : "To play on a phone, ask the host for the room code."));
  const { hotspot, address, code } = invitation;
  return h(hotspot ? ".joining.two" : ".joining",
    hotspot && h("", qr(`WIFI:T:WPA;S:${hotspot.name};P:${hotspot.password};;`, "QR code for the Wi-Fi"),
      h("p", "1. Join ", h("b", hotspot.name)), h("p", "Password ", h("b", hotspot.password))),
    h("", qr(`${address}/play#${code}`, "QR code to play on a phone"),
      h("p", hotspot ? "2. Scan to play · room " : "Or use a phone · room ", h("b", code)), h("p", h("small", `${address.replace("http://", "")}/play`))));
}

function attract(state, invitation) {
  const now = performance.now();
  const slide = Math.floor(now / LESSON_MS) % (LESSONS.length + 1);
  timer = setTimeout(() => attract(state, invitation), LESSON_MS - (now % LESSON_MS) + 5);
  $("progress").textContent = slide ? "Slap any button to play!" : "";
  patch($("stage"), ["attract", slide, state.today, invitation], () => {
    if (!slide) {
      return h(".lobby", h(".menu", art("slap"), h("h2", "Slap any button to play!"), state.today.length > 0 && h("p", "Today’s records"),
        h("ul.records", state.today.map((best) => h("li", h("small", RECORDS[best.kind]), h("b", recordValue(best)), h("span", best.name))))),
      joining(invitation));
    }
    const [card, circle, answer] = LESSONS[slide - 1];
    return h(".table", iceBreaker({ red: "s", blue: "t" }), h(".middle", h(".centre", cardFace(card))), pile(circle),
      h(".caption", h("h2.later", answer), h("p", rule(card))));
  });
}
