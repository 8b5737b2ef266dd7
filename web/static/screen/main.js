// The shared screen: its link to the box, its keys and its sound.

import { pressWithFingers, pressWithKeys } from "../lib/keys.js";
import { Live, screenToken } from "../lib/live.js";
import { loadGames } from "../lib/load.js";
import { showPage } from "../lib/page.js";
import { Speaker, wantsSound } from "../lib/sound.js";
import { rehearse } from "./rehearsal.js";
import { isAway, Screen } from "./screen.js";

function start() {
  // The box sends an invitation only to a page that may press buttons, and closes any other that tries.
  let trusted = false;
  /** @type {import("../games/contract.js").BoxState | null} */
  let latest = null;
  const update = showPage(Screen, {
    state: null,
    invitation: null,
    pin: null,
    number: null,
    lost: false,
    soundIsBlocked: false,
    onPainted: (stage) => live.send({ type: "painted", stage }),
    choose: (choice) => trusted && live.send({ type: "choose", ...choice }),
  });
  const speaker = new Speaker((soundIsBlocked) => update({ soundIsBlocked }));
  function watch() {
    live.send({ type: "watch", page: "screen", visible: !document.hidden, token: screenToken.get() ?? "" });
    live.send({ type: "watch", page: "events" });
  }
  const live = new Live({
    // What comes back may be another version, with other pages.
    open: () => (isAway(latest) ? location.reload() : watch()),
    lost() {
      trusted = false;
      update({ lost: true, pin: null });
    },
    invitation(invitation) {
      trusted = true;
      update({ invitation, number: null });
    },
    unpaired: ({ number }) => update({ number, invitation: null }),
    paired({ token }) {
      screenToken.keep(token);
      watch();
    },
    pin: ({ pin }) => update({ pin }),
    state(state) {
      if (!latest && !state.game) rehearse(() => latest).catch((error) => console.warn("No rehearsal:", error));
      latest = state;
      update({ state, lost: false, ...(!state.checkup?.pin_on && { pin: null }) });
    },
    event: (event) => latest && wantsSound(latest) && speaker.play(event, latest.volume),
  });
  document.addEventListener("visibilitychange", watch);
  pressWithKeys((message) => trusted && live.send(message));
  pressWithFingers((message) => trusted && live.send(message));
}

document.body.classList.toggle("kiosk", location.search === "?kiosk");
// Fetched now, so that the first card is never drawn without its letters.
document.fonts.load("600 1em Fredoka");
loadGames("screen").then(start);
