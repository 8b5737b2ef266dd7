// A phone's keyboard does not shrink the page: it covers the foot of it, and pushes the top off the screen.

/** A keyboard is at least this high, which is more than a browser's own bars take. */
const LOWEST_KEYBOARD = 100;
const LOWEST_UPRIGHT_ROOM = 220;

/**
 * The props for a field that the keyboard must not correct. The capitals make Preact set attributes: Safari's
 * properties of these names are booleans, to which "off" is true.
 */
export const asTyped = { autoCorrect: "off", spellCheck: "false", writingsuggestions: "false" };

export const keyboardIsUp = () => "keyboard" in document.body.dataset;

/** Tells the style sheets which part of the page is left in view, while the keyboard is up. */
export function fitAboveKeyboard() {
  const { body, documentElement } = document;

  function fit() {
    if (!visualViewport) return;
    const { height, offsetTop, scale } = visualViewport;
    if (documentElement.clientHeight - height * scale < LOWEST_KEYBOARD) delete body.dataset.keyboard;
    else body.dataset.keyboard = height < LOWEST_UPRIGHT_ROOM ? "sideways" : "upright";
    body.style.setProperty("--seen-top", `${offsetTop}px`);
    body.style.setProperty("--seen-height", `${height}px`);
  }

  visualViewport?.addEventListener("scroll", fit);
  visualViewport?.addEventListener("resize", () => {
    fit();
    if (keyboardIsUp()) document.activeElement?.scrollIntoView({ block: "nearest" });
  });
}
