// The host's page: its link to the box, and which tab is open.

import { Live } from "../lib/live.js";
import { loadGames } from "../lib/load.js";
import { showPage } from "../lib/page.js";
import { Admin } from "./admin.js";
import { tellTheTime } from "./api.js";

function start() {
  /** @type {import("../games/contract.js").BoxState | null} */
  let state = null;
  const update = showPage(Admin, {
    hash: location.hash,
    state,
    host: null,
    invitation: null,
    level: null,
    lost: false,
    send: (message) => live.send(message),
  });
  /** @type {import("../lib/live.js").Listeners} */
  const listeners = {
    open() {
      live.send({ type: "watch", page: "admin" });
      tellTheTime();
    },
    lost(reason) {
      if (reason.includes("PIN")) location.reload();
      else update({ lost: true });
    },
    state(message) {
      state = message;
    },
    // It follows each state, and the two are shown together so that they are always of the same game.
    host: (host) => update({ state, host, lost: false }),
    invitation: (invitation) => update({ invitation }),
    level: (level) => update({ level }),
  };
  const live = new Live(listeners, { mayStream: true });
  addEventListener("hashchange", () => update({ hash: location.hash }));
}

loadGames("admin").then(start);
