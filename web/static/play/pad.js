import { Art } from "../lib/art.js";
import { classes, html } from "../lib/preact.js";
import { usePress } from "../lib/press.js";

/** @import { Act, PadLook } from "../games/contract.js" */

/**
 * The big button. It is one element from the lobby to the podium, so a hold and the focus outlast every change.
 * @param {{ look: PadLook | null, wears: import("../lib/art.js").Wears, act: Act }} props
 */
export function Pad({ look, wears, act }) {
  const { down, handlers } = usePress((event, pressed) => {
    act(event, { type: pressed ? "down" : "up" });
    if (pressed) navigator.vibrate?.(20);
  });
  if (!look) return null;
  return html`
    <button id="buzzer" type="button" class=${classes(look.live && "live", down && "down")} ...${handlers}>
      <${Art} name=${look.picture === "slap" ? "talk" : look.picture} wears=${wears} />
      <b>${look.label}</b>
    </button>`;
}
