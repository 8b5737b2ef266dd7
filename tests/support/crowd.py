"""Pupils on bare sockets to a real daemon, who speak only `join`, `rejoin`, `pong` and `typed`."""

import json
import threading
import time
from contextlib import suppress

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

_RETRY_SECONDS = 0.5


class SocketPupil:
    """Like a page, it comes back whenever its link is lost. `heard` is all that it has been sent, but for pings."""

    def __init__(self, port, code, name):
        self.heard, self._latest = [], {}
        self._port, self._join = port, {"type": "join", "code": code, "name": name}
        self._socket, self._count, self._stopping = None, 0, threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def last(self, kind):
        return self._latest.get(kind, {})

    def types(self, text):
        """It is lost if the link is."""
        self._count += 1
        if self.last("you"):
            self._say(type="typed", n=self._count, stage=self.last("state")["stage"], at=_clock(), words=text.split())

    def close(self):
        self._stopping.set()
        if self._socket:
            self._socket.close()

    def _say(self, **message):
        with suppress(OSError, WebSocketException):
            self._socket.send(json.dumps(message))

    def _run(self):
        while not self._stopping.is_set():
            with (
                suppress(OSError, WebSocketException),
                connect(f"ws://127.0.0.1:{self._port}/live", proxy=None) as link,
            ):
                self._socket, token = link, self.last("welcome").get("token")
                self._say(**{"type": "rejoin", "token": token} if token else self._join)
                for text in link:
                    self._hear(json.loads(text))
            self._latest.pop("you", None)
            self._stopping.wait(_RETRY_SECONDS)

    def _hear(self, message):
        if message["type"] == "ping":
            self._say(type="pong", n=message["n"], at=_clock())
        else:
            self.heard.append(message)
            self._latest[message["type"]] = message


def _clock():
    return time.monotonic() * 1000
