import { fill, h } from "../dom.js";
import { api } from "./api.js";
import { button } from "./parts.js";

/** Starts a game, after showing in `warnings` whatever the host should know first. */
export async function startGame(setup, warnings) {
  const start = async () => {
    await api("POST /api/game", setup);
    fill(warnings);
    location.hash = "#game";
    scrollTo(0, 0);
  };
  const found = (await api("POST /api/game/check", setup)).warnings;
  if (!found.length) return start();
  fill(warnings, found.map((warning) => h("p.warning", warning)), h(".row", button("Start anyway", start)));
  warnings.querySelector("button").focus();
}
