// What the try-it button says.

import { quoted } from "./phrases.js";

/** @type {Record<NonNullable<Views.VoiceTrial["advice"]>, { verdict: string, change: string }>} */
const advice = {
  good: {
    verdict: "This room and microphone are good enough.",
    change: "If that was not your word, move the microphone nearer. Try it from the farthest seat too.",
  },
  noisy: {
    verdict: "Good enough, but the room is noisy: the table will often have to decide.",
    change: "Move the microphone nearer to the players, and away from music and other talk.",
  },
  "too-noisy": {
    verdict: "Not good enough: your voice hardly stands out from the room.",
    change: "Put the microphone within arm’s reach and quieten the room, or let the table or the host judge.",
  },
  faint: {
    verdict: "Not good enough: your voice is very faint.",
    change: "Move the microphone nearer, or turn up its gain.",
  },
  "too-loud": {
    verdict: "Not good enough: the sound is so loud that it distorts.",
    change: "Move the microphone farther away, or turn down its gain.",
  },
  unclear: {
    verdict: "Loud enough, but the box could not make out a word.",
    change: "Try again with an everyday English word. If the room is noisy or echoes, move the microphone nearer.",
  },
  "no-voice": {
    verdict: "No voice was heard.",
    change: "Try again, and speak once the meter moves. If you did, move the microphone nearer.",
  },
  muted: {
    verdict: "The microphone gives no sound at all.",
    change: "Check its mute switch and its lead, or try another microphone.",
  },
};

export const microphone = {
  title: "Microphone",
  about: "Sit where a player will, with the room as noisy as it will be, and say one word.",
  level: "Level",
  tryIt: "Try it",
  wait: "Listening to the room. Don’t speak yet…",
  speak: "Now say a word…",
  /** @type {(words: string) => string} */
  heard: (words) => `The box heard ${quoted(words)}.`,
  couldNotListen: "The box could not listen. Try again.",
  oldModel:
    "A newer voice model hears children and noisy rooms better. With the box online, run “sudo panicbox fetch-model --again” on it, then restart it.",
  advice,
};
