import { $ } from "./dom.js";
import { pressWithKeys } from "./keys.js";
import { connect } from "./live.js";

const DOT = 24;
let trusted = false;

const live = connect({
  open: () => live.send({ type: "watch", page: "matrix" }),
  invitation: () => { trusted = true; },
  frame({ width, mono, rgb }) {
    const bytes = Uint8Array.from(atob(rgb), (character) => character.charCodeAt(0));
    const canvas = Object.assign($("leds"), { width: width * DOT, height: (bytes.length / 3 / width) * DOT });
    const pen = canvas.getContext("2d");
    for (let n = 0; n < bytes.length / 3; n++) {
      const colour = bytes.subarray(n * 3, n * 3 + 3);
      pen.fillStyle = !colour.some(Boolean) ? "#1d1d24" : mono ? "#ff3b30" : `rgb(${colour})`;
      pen.beginPath();
      pen.arc(((n % width) + 0.5) * DOT, (Math.floor(n / width) + 0.5) * DOT, DOT * 0.42, 0, 7);
      pen.fill();
    }
  },
});
pressWithKeys((message) => trusted && live.send(message));
