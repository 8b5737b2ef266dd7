// Plain messages that fill the stage.

import { Art, scarf } from "../lib/art.js";
import { PhotoFinish } from "../lib/finish.js";
import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Clock } from "./clock.js";

/** @param {{ picture: import("../lib/art.js").Picture, title: string, text?: string, hint?: string, side?: number }} props */
export function Sheet({ picture, title, text, hint, side = 0 }) {
  return html`
    <div class="sheet" style=${scarf(side)}>
      <${Art} name=${picture} />
      <h2>${title}</h2>
      ${text && html`<p>${text}</p>`}
      ${hint && html`<small>${hint}</small>`}
    </div>`;
}

/** @param {{ cause: NonNullable<Views.GameView["paused_by"]>, text?: string | null, unplugged: string[] }} props */
export function PauseSheet({ cause, text, unplugged }) {
  const hint = unplugged.length ? say.usb.whose(unplugged) : undefined;
  return html`<${Sheet} picture="penguin" title=${say.screen.paused} text=${text ?? say.screen.pausedBy[cause]} hint=${hint} />`;
}

/** @param {{ number: string }} props */
export function PairingSheet({ number }) {
  const { title, text, hint } = say.screen.pairing;
  return html`<${Sheet} picture="penguin" title=${title(number)} text=${text} hint=${hint} />`;
}

/** @param {{ prompt: string }} props */
export function PromptSheet({ prompt }) {
  return html`<${Sheet} picture="slap" title=${prompt} />`;
}

/** @param {{ notice: Views.Notice }} props */
export function NoticeSheet({ notice: { kind, subject, clock } }) {
  const { title, text } = say.notices[kind](subject);
  return html`
    <div class="sheet notice" role="status" style=${scarf(1)}>
      <${Art} name=${clock ? "slap" : "penguin"} />
      <h2>${title}</h2>
      <p>${text}</p>
      ${clock && html`<${Clock} clock=${clock} run=${kind} urgent /><small>${say.screen.notNow}</small>`}
    </div>`;
}

/** @param {{ spotlight: Views.PhotoFinish }} props */
export function SpotlightSheet({ spotlight }) {
  return html`
    <div class="sheet">
      <h2>${say.finish.title}</h2>
      <${PhotoFinish} race=${spotlight.race} names=${spotlight.players} />
    </div>`;
}
