import { plural } from "../../lib/wording.js";

/** @import { OfNumber } from "../../lib/wording/phrases.js" */

export const words = {
  modes: { panic: { title: "Panic", about: "A patience race: slap when you can play a card." } },
  soloModes: {
    "panic.slow": { title: "Easy Panic", about: "The patience race, against a slow robot." },
    "panic.quick": { title: "Hard Panic", about: "The patience race, against a quick robot." },
  },
  /** @type {(game: Views.PanicView, act: "slap" | "tap") => string} */
  practice({ cards, stacks }, act) {
    const lowest = cards === "rook" ? 1 : 2;
    const [why, rank] = stacks.length
      ? ["Anyone can add the next number.", lowest + 1]
      : [`A ${lowest} starts a stack.`, lowest];
    return act === "slap" ? `${why} You have a ${rank}: slap to play it!` : `${why} Tap your ${rank}!`;
  },
  history: "Cards",
  /** @type {Record<number, string | undefined>} */
  court: { 11: "J", 12: "Q", 13: "K", 14: "A" },
  /** @type {(lowest: number, inSuit: boolean) => string} */
  howToPlay: (lowest, inSuit) => `Build up from ${lowest}${inSuit ? " in suit" : ""} · slap only if you can play`,
  redealt: "Everyone is stuck! Shuffling what is left…",
  /** @type {OfNumber} */
  left: (count) => `${count} left`,
  frozen: "hands off!",
  cheer: "Panic!",
  phone: {
    frozen: "That card fits nowhere. Wait!",
    tap: "Tap a card to play it",
    redealt: "Everyone is stuck! Shuffling…",
    /** @type {OfNumber} */
    reserve: (count) => `Reserve ${count}`,
    flip: "Flip",
    skip: "Hold to skip the practice",
  },
  cardsLeft: "Cards left",
  form: {
    cards: "Cards",
    decks: { rook: "Rook (1 to 14)", standard: "Ordinary (2 to Ace)" },
    follow_suit: "Stacks follow suit",
    calm: "Calm mode",
    judge: "If everyone walks away, a kiosk",
    judges: { table: "Goes back to the lobby", host: "Waits for the host" },
    flip_ms: "Hands flip every (ms)",
    freeze_ms: "A wrong press freezes for (ms)",
    computers: { slow: "Computer, slow", steady: "Computer, steady", quick: "Computer, quick" },
  },
  /** @type {(plays: number, redeals: number) => string} */
  past: (plays, redeals) => `${plural(plays, "card")} played, ${plural(redeals, "redeal")}.`,
};
