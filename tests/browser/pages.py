"""What the browser tests do to a page."""

import json

from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.support.daemon import AS_HOST, eventually

SIZES = {"tv": (1920, 1080), "panel": (800, 480), "phone": (390, 760), "sideways": (844, 340)}

# What a player needs and cannot wholly see, or could hardly hit.
OUT_OF_VIEW = """() => [...document.querySelectorAll("input, button, .small-card, .notice:not(:empty)")]
  .filter((part) => {
    const { top, left, bottom, right, height } = part.getBoundingClientRect();
    const seen = visualViewport;
    const gaps = [top - seen.offsetTop, left, seen.offsetTop + seen.height - bottom, seen.width - right];
    return part.getClientRects().length && (Math.min(...gaps) < -1 || (part.matches("button") && height < 30));
  })
  .map((part) => part.textContent || part.outerHTML)"""

# What a page sees of a locked screen. The socket that NOTE_SENDING last saw dies, with no word to either end.
LOCK = """() => {
  const { send, close } = WebSocket.prototype;
  const dead = new WeakSet([window.lastSocket]);
  lastSocket.onmessage = null;
  WebSocket.prototype.send = function (text) { if (!dead.has(this)) send.call(this, text); };
  WebSocket.prototype.close = function () { if (!dead.has(this)) close.call(this); };
  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# Returns how many sockets the page opened at once.
UNLOCK = """() => {
  let opened = 0;
  window.WebSocket = new Proxy(WebSocket, { construct: (Socket, [url]) => ++opened && new Socket(url) });
  delete document.hidden;
  document.dispatchEvent(new Event("visibilitychange"));
  return opened;
}"""
NOTE_SENDING = """() => {
  const { send } = WebSocket.prototype;
  window.sent = [];
  WebSocket.prototype.send = function (text) {
    window.lastSocket = this;
    sent.push(JSON.parse(text));
    send.call(this, text);
  };
}"""


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go_to(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    expect(page.locator("#tab")).to_have_attribute("data-name", name.lower())


def phase(page, name):
    expect(page.locator("body")).to_have_attribute("data-phase", name)


def painted(screen):
    """Returns once the screen has drawn the card and told the box, so that a press is no false start."""
    for _ in range(3):
        screen.evaluate("new Promise(requestAnimationFrame)")


def wait_for(page, probe):
    """Playwright runs its listeners only during a call, so each look makes one."""
    return eventually(lambda: page.evaluate("true") and probe())


def room_code(daemon):
    with connect(f"ws://127.0.0.1:{daemon.port}/live", proxy=None, additional_headers=AS_HOST) as socket:
        socket.send(json.dumps({"type": "watch", "page": "admin"}))
        return eventually(lambda: json.loads(socket.recv(20)).get("code"))


def sent_by(page, messages):
    """Adds to `messages` all that the page sends on its live socket."""
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: messages.append(json.loads(text))))


class Link:
    """Carries a page's live socket, and can cut it, lose all that is sent on it, or `rewrite` what the box says."""

    def __init__(self, rewrite=str):
        self.hung = False
        self._rewrite = rewrite
        self._sockets = []

    def carry(self, page):
        self._page = page
        page.route_web_socket("**/live", self._relay)

    def cut(self):
        self._sockets[-1].close()

    def say(self, **message):
        """As if from the box."""
        self._sockets[-1].send(json.dumps(message))

    def wait_for_attempt(self, count):
        wait_for(self._page, lambda: len(self._sockets) >= count)

    def _relay(self, near):
        self._sockets.append(near)
        if not self.hung:
            far = near.connect_to_server()
            near.on_message(lambda text: self.hung or far.send(text))
            far.on_message(lambda text: self.hung or near.send(self._rewrite(text)))


def upload(page, label, name, content):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def tab_to(page, name):
    for _ in range(80):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == name:
            return page.keyboard.press("Enter")
    raise AssertionError(f"the keyboard never reached {name}")
