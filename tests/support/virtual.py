"""A whole box, with its real store and Flask app, on a virtual clock."""

import json
import threading
from collections import deque
from contextlib import suppress
from functools import partial

import msgspec
from gpiozero.pins.mock import MockFactory

from appliance.actions.routes import api_of
from appliance.box.box import Box
from appliance.box.loop import Platform
from appliance.clients.clients import SteppingSockets
from appliance.config import parse_config
from appliance.storage.store import NotStored, Store
from appliance.system.passcode import AdminPin, StoredLogins
from engine.values import MILLISECOND, SECOND
from hardware.inputs.mock import MockButtons
from tests.support.daemon import AS_HOST, TOKEN
from web.app import build_app
from web.auth import Auth


class Page:
    """A peer on the live socket. Joined as a phone, its clock is `ahead` of the box's and it answers each ping."""

    def __init__(self, rig, local=False, host=False, address="192.0.2.7", ahead=5000 * SECOND, delay=0):
        self.rig, self.local, self.host, self.address = rig, local, host, address
        self.ahead, self.delay, self.count = ahead, delay, 0
        self.heard, self.closed, self.answers = [], None, True
        rig.post(lambda: rig.sockets.opened(self))

    def send(self, text):
        self.heard.append(message := json.loads(text))
        if message["type"] == "ping" and self.answers:
            pong = {"type": "pong", "n": message["n"], "at": (self.rig.now + self.delay + self.ahead) / MILLISECOND}
            self.rig.later(2 * self.delay, lambda: self.closed or self.say(**pong))

    def close(self, reason):
        self.closed = reason
        self.rig.post(lambda: self.rig.sockets.closed(self))

    def say(self, **message):
        self.rig.sockets.said(self, json.dumps(message))
        return self

    def last(self, kind):
        return next((message for message in reversed(self.heard) if message["type"] == kind), None)

    @property
    def events(self):
        return [message for message in self.heard if message["type"] == "event"]

    def touch(self, kind="down", backdated=0, **more):
        self.count += 1
        at = (self.rig.now + self.ahead - backdated) / MILLISECOND
        message = {"type": kind, "n": self.count, "stage": self.last("state")["stage"], "at": at, **more}
        self.rig.later(self.delay, lambda: self.say(**message))
        return message


class VirtualBox:
    def __init__(self, data, config="", spawn=None, open_buttons=None, **more):
        self.data, self.now = data, 100 * SECOND
        self._tasks, self._lock, self._runner = deque(), threading.Lock(), None
        self.pins = MockFactory()
        self._starting = True
        buttons = open_buttons or (lambda wiring: MockButtons(wiring, self.pins, lambda: self.now))
        platform = Platform(
            clock=lambda: self.now,
            post=self.post,
            open_buttons=buttons,
            read_pin=lambda: self.pin.secrets()[0],
            simulated=True,
            **more,
        )
        self.box = Box(parse_config(config.encode()), partial(Store, data), platform)
        self.store = self.box.store
        self.judge = self.box.attach_voice(spawn) if spawn else self.box.attach_voice()
        self._starting = False
        self.sockets = SteppingSockets(self.box.clients, self.post)
        self.pin = AdminPin(data)
        self.routes = (api := api_of(self.box, self.judge)).routes
        self.auth = Auth(
            self.pin.secrets,
            TOKEN,
            StoredLogins(data),
            clock=lambda: self.now,
            https_port=8443,
            allow_plain_http=self.box.settings.config.box.allow_plain_http,
        )
        self.app = build_app(api, self.auth)
        self.client = self.app.test_client()
        self.post(self.box.connect)

    def post(self, task):
        self._tasks.append(task)
        if self._starting or self._runner == threading.get_ident():
            return
        with self._lock:
            self._runner = threading.get_ident()
            try:
                while self._tasks:
                    self._tasks.popleft()()
                    self.box.step()
                    if self.box.runtime.stale:
                        self.box.step()
            finally:
                self._runner = None

    def later(self, delay, task):
        self.post(lambda: self.box.runtime.timers.at(self.now + delay, object(), task))

    def wait(self, ms, until=lambda: False):
        end = self.now + round(ms * MILLISECOND)
        while True:
            while self.box.disk.awaited:
                with suppress(NotStored):
                    self.store.wait()
            with self._lock:
                due = self.box.due()
            if until():
                return self
            done = due is None or due > end
            self.now = end if done else max(self.now, due)
            self.post(lambda: None)
            if done and not self.box.disk.awaited:
                return self

    def until(self, phase):
        self.wait(60_000, lambda: self.box.presenter.view.game and self.box.presenter.view.game.phase == phase)
        assert self.game["phase"] == phase
        return self

    def push(self, button, down):
        self.post(lambda: self.box.inputs.push(button, down))
        return self

    def tap(self, button, ms=40):
        return self.push(button, True).wait(ms).push(button, False).wait(30)

    def claim(self, button, ms=400):
        return self.until("race").wait(ms).tap(button)

    def wins(self, button, *words):
        self.claim(button)
        if self.game["phase"] == "answer":
            self.do("right", words=words)
        return self

    def request(self, route, body=None, **more):
        method, url = route.split()
        content = {"data": body} if isinstance(body, bytes) else {"json": body}
        return self.client.open(url, method=method, **{"headers": AS_HOST, **content, **more})

    def api(self, route, body=None):
        reply = self.request(route, body)
        assert reply.status_code == 200, reply.text
        return reply.json if reply.is_json else reply.data

    def start(self, *deck, **setup):
        plain = {"players": ["Ann", "Bo"], "judge": "host", **({"deck": deck} if deck else {}), **setup}
        return self.api("POST /api/game", plain)["id"]

    def do(self, verb, **more):
        self.api("POST /api/commands", {"do": verb, **more})
        return self

    def listener(self, **who):
        return Page(self, **who).say(type="watch", page="events")

    def phone(self, name, **link):
        return Page(self, **link).say(type="join", code=self.box.room.register.code, name=name)

    @property
    def state(self):
        return json.loads(msgspec.json.encode(self.box.presenter.view))

    @property
    def game(self):
        return self.state["game"]

    @property
    def scores(self):
        return [player["score"] for player in self.game["players"]]

    def close(self):
        """Like a crash, it saves nothing more; but what was handed to the store is written."""
        self.judge.close()
        self.box.snapshots.stop()
        self.store.close()
