// Loads the games' folders.

import { GAMES } from "../games/index.js";
import { addGame } from "./games.js";

/** @typedef {keyof import("../games/contract.js").Parts} Page */

const RELOAD_MS = 5000;

/** @param {URL} url */
function loadStyles(url) {
  return new Promise((resolve, reject) => {
    const link = document.createElement("link");
    Object.assign(link, { rel: "stylesheet", href: url, onload: resolve, onerror: reject });
    document.head.append(link);
  });
}

/**
 * @param {string} name
 * @param {Page} page
 */
async function loadGame(name, page) {
  const folder = (await GAMES[name]()).default;
  const part = (await folder[page]?.())?.default ?? {};
  await Promise.all((part.styles ?? []).map(loadStyles));
  return { name, folder, part };
}

/**
 * Loads what each game has for this page.
 * @param {Page} page
 */
export async function loadGames(page) {
  try {
    const games = await Promise.all(Object.keys(GAMES).map((name) => loadGame(name, page)));
    for (const { name, folder, part } of games) addGame(name, folder, part);
  } catch (error) {
    // A browser never fetches a failed module again, and nobody is there to reload a kiosk.
    setTimeout(() => location.reload(), RELOAD_MS);
    throw error;
  }
}
