// The questions before a tap that would replace or delete more than its button says.

import { sidesOf } from "../lib/games.js";
import { createContext, useContext } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";

/** @typedef {{ game?: import("../games/contract.js").AnyGame | null, host?: Views.HostView | null }} Present */

/** The game and the host's view as they are now, which tell what a tap would replace. */
export const AtStake = createContext(/** @type {Present} */ ({}));

/** Returns the function that says whether another game may start. It asks if an unfinished one is there. */
export function useMayReplaceGame() {
  const { game, host } = useContext(AtStake);
  return async () => {
    if (!game || game.phase === "over") return true;
    /** @type {Pick<Views.ClassList, "classes">} */
    const { classes } = host?.class_id ? await api("GET /api/classes") : { classes: [] };
    const whole = classes.find(({ id }) => id === host?.class_id);
    const who = whole ? [whole.name] : sidesOf(game).map(({ name }) => name);
    return confirm(say.host.confirmReplace(game.title, who));
  };
}

/** Returns the function that adds to a question about deleting, if a copy is kept from before a restore. */
export function useAboutCopy() {
  const hasCopy = useContext(AtStake).host?.can_undo_restore;
  return (/** @type {string} */ question) => (hasCopy ? say.history.alsoFromCopy(question) : question);
}
