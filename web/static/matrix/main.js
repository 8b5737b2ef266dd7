// The LED display, drawn in a browser.

import { pressWithKeys } from "../lib/keys.js";
import { Live, screenToken } from "../lib/live.js";
import { showPage } from "../lib/page.js";
import { html, useLayoutEffect, useRef } from "../lib/preact.js";
import { say } from "../lib/wording.js";

const DOT = 24;
const UNLIT = "#1d1d24";
const MONO = "#ff3b30";

/** @param {{ frame: Views.Frame | null, isGuest: boolean }} props */
function Display({ frame, isGuest }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  useLayoutEffect(() => {
    if (canvas.current && frame) draw(canvas.current, frame);
  }, [frame]);
  return html`
    <main class="wide">
      <h1>${say.matrix.title}</h1>
      <canvas id="leds" ref=${canvas} role="img" aria-label=${say.matrix.picture} />
      <p>${say.matrix.about}</p>
      ${isGuest && html`<p>${say.matrix.dark}</p>`}
    </main>`;
}

/** @type {(canvas: HTMLCanvasElement, frame: Views.Frame) => void} */
function draw(canvas, { width, mono, rgb }) {
  const bytes = Uint8Array.from(atob(rgb), (character) => character.charCodeAt(0));
  const count = bytes.length / 3;
  canvas.width = width * DOT;
  canvas.height = (count / width) * DOT;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (let led = 0; led < count; led++) {
    pen.fillStyle = colourOf(bytes.subarray(led * 3, led * 3 + 3), mono);
    pen.beginPath();
    pen.arc(((led % width) + 0.5) * DOT, (Math.floor(led / width) + 0.5) * DOT, DOT * 0.42, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** @type {(channels: Uint8Array, mono: boolean) => string} */
function colourOf(channels, mono) {
  if (!channels.some(Boolean)) return UNLIT;
  return mono ? MONO : `rgb(${channels.join()})`;
}

let trusted = false;
const update = showPage(Display, { frame: null, isGuest: false });
const live = new Live({
  open() {
    trusted = false;
    live.send({ type: "watch", page: "matrix", token: screenToken.get() ?? "" });
  },
  invitation() {
    trusted = true;
  },
  unpaired: () => update({ isGuest: true }),
  frame: (frame) => update({ frame }),
});
pressWithKeys((message) => trusted && live.send(message));
