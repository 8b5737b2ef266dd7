// The catalogue of all that the pages say. Each game's section is joined into `games` as its folder loads.

import { admin, classes, host, newGame } from "./wording/admin.js";
import { checkup } from "./wording/checkup.js";
import { importing, roster, wordImport } from "./wording/importing.js";
import { box, buttons, wizard } from "./wording/machine.js";
import { microphone } from "./wording/microphone.js";
import { phone, room } from "./wording/phones.js";
import {
  awards,
  finish,
  joining,
  league,
  lobby,
  matrix,
  news,
  notices,
  overlay,
  podium,
  question,
  race,
  reasons,
  records,
  screen,
  seating,
} from "./wording/screen.js";
import { history, wordLists } from "./wording/stored.js";
import { usb } from "./wording/usb.js";

export { dotted, duration, listed, plural, quoted, seconds, signed, withPoints } from "./wording/phrases.js";

export const say = {
  product: "panicbox",
  lookingForBox: "Looking for the box…",
  proxy:
    "This page cannot talk to the box, because a proxy in between changes the Host header. Open the box’s own address, " +
    "or have the proxy pass Host on, and add that name to box.host_names in the settings file.",
  reasons,
  records,
  awards,
  league,
  seating,
  question,
  finish,
  race,
  news,
  screen,
  notices,
  checkup,
  lobby,
  joining,
  podium,
  phone,
  matrix,
  overlay,
  microphone,
  admin,
  host,
  newGame,
  classes,
  importing,
  roster,
  wordImport,
  wordLists,
  history,
  buttons,
  usb,
  room,
  wizard,
  box,
  /** @type {Record<string, import("../games/contract.js").GameWording>} */
  games: {},
};

/** @param {string | null | undefined} code */
export const reasonText = (code) => (code ? (say.reasons[code] ?? code) : "");

/** @param {{ kind: string, amount: number }} record */
export function recordText({ kind, amount }) {
  const words = say.records[kind];
  return { title: words?.title ?? kind, amount: words?.amount(amount) ?? String(amount) };
}
