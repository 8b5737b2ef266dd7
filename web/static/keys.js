// Keys as buttons: 1 to 0 are the ten seats. Presentation clickers send the arrow or page keys.

export const HOST_KEYS = { ArrowRight: "right", PageDown: "right", KeyY: "right", ArrowLeft: "wrong", PageUp: "wrong", KeyN: "wrong" };

function buttonOf(code) {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code);
  return digit ? (Number(digit[1]) + 9) % 10 : { right: -1, wrong: -2 }[HOST_KEYS[code]];
}

export function pressWithKeys(send) {
  const held = new Set();
  const tell = (button, down) => {
    held[down ? "add" : "delete"](button);
    send({ type: "key", button, down });
  };
  addEventListener("keydown", (event) => {
    const button = buttonOf(event.code);
    if (button === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!held.has(button)) tell(button, true);
  });
  addEventListener("keyup", (event) => held.has(buttonOf(event.code)) && tell(buttonOf(event.code), false));
  addEventListener("blur", () => [...held].forEach((button) => tell(button, false)));
}
