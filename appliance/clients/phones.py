"""Talks to the phones: joining, keeping their clocks measured, and turning touches into signals."""

from typing import TYPE_CHECKING

import msgspec

from appliance.clients.messages import Down, Join, PhoneMessage, Play, Pong, Rejoin, Typed, Up
from appliance.clients.room import Phone
from engine.ports import Peer
from engine.timing.signals import Move, Press, Release
from engine.values import MILLISECOND, SECOND, Button, Refused

if TYPE_CHECKING:
    from appliance.box.box import Box

SILENCE = 10 * SECOND
_PING_TICK = 50 * MILLISECOND


def send(peer: Peer, message: object) -> None:
    peer.send(msgspec.json.encode(message).decode())


class Phones:
    def __init__(self, box: "Box") -> None:
        self._box = box
        self._by_peer: dict[Peer, Phone] = {}
        self._pings = 0

    def said(self, peer: Peer, message: PhoneMessage) -> None:
        phone, now = self._by_peer.get(peer), self._box.clock()
        if isinstance(message, Join | Rejoin):
            if phone:
                raise Refused("this phone has already joined")
            self._join(peer, message)
        elif phone is None:
            raise Refused("join the room first")
        elif isinstance(message, Pong):
            if (sent := phone.pings.pop(message.n, None)) is not None:
                phone.last_heard = now
                phone.link.sample(sent, round(message.at * MILLISECOND), now)
        elif message.n > self._box.room.last_message.get(phone.button, 0):
            self._box.room.last_message[phone.button] = message.n
            self._touched(phone, message)

    def closed(self, peer: Peer) -> None:
        if phone := self._by_peer.pop(peer, None):
            box = self._box
            del box.room.online[phone.button]
            box.arbiter.add(Release(phone.button, box.clock()))
            box.floor.lobby.unseat(phone.button)
            self.allow_for_links()
            box.touch()

    def dismiss(self, button: Button, why: str) -> None:
        """Closes a phone's page for good: it does not reconnect by itself."""
        if phone := self._box.room.online.get(button):
            self.closed(phone.peer)
            send(phone.peer, {"type": "dismissed", "why": why})
            phone.peer.close(why)

    def remove(self, button: Button) -> None:
        room = self._box.room
        room.member(button)
        self.dismiss(button, "The host has removed you from the room.")
        del room.register.members[button]
        room.save()

    def allow_for_links(self) -> None:
        """Only phones that are playing are waited for."""
        box = self._box
        playing = set(box.floor.sitting.game.buttons) if box.floor.sitting else set()
        links = [phone.link for button, phone in box.room.online.items() if button in playing]
        box.arbiter.allow_for_links(max((k.delay for k in links), default=0), max((k.window for k in links), default=0))

    def tell_each(self) -> None:
        """Sends each phone what is for it alone, when that has changed."""
        box = self._box
        game = box.floor.sitting.game if box.floor.sitting else None
        members = box.room.register.members
        for button, phone in list(box.room.online.items()):
            news = members[button].name, game.whisper(button) if game else None
            if news != phone.told:
                phone.told = news
                send(phone.peer, {"type": "you", "button": button, "name": news[0], "whisper": news[1]})

    def _join(self, peer: Peer, message: Join | Rejoin) -> None:
        box = self._box
        game = box.floor.sitting.game if box.floor.sitting else None
        if isinstance(message, Rejoin):
            button, token = box.room.recognise(message.token), message.token
            if button is None:
                send(peer, {"type": "refused", "why": "", "forget": True})
                return
        else:
            family = bool(box.config.game.get("family") or (game and getattr(game.setup, "family", False)))
            try:
                button, token = box.room.enrol(
                    peer.address, message.code, message.name, family, game.buttons if game else ()
                )
            except Refused as error:
                send(peer, {"type": "refused", "why": str(error)})
                return
        self.dismiss(button, "You are now playing in another tab.")
        self._by_peer[peer] = box.room.online[button] = Phone(button, peer, box.clock())
        send(peer, {"type": "welcome", "token": token, "n": box.room.last_message.get(button, 0)})
        box.floor.lobby.seat(button)
        box.floor.last_activity = box.clock()
        box.agenda.at(box.clock(), "pings", self._ping)
        box.touch()

    def _touched(self, phone: Phone, message: Down | Up | Typed | Play) -> None:
        box, button = self._box, phone.button
        if message.stage != box.view.stage and not isinstance(message, Up):
            return
        at = max(phone.link.when(round(message.at * MILLISECOND), box.clock()), box.arbiter.settled)
        match message:
            case Down():
                box.arbiter.add(Press(button, at, phone.link.window))
            case Up():
                box.arbiter.add(Release(button, at))
            case Typed():
                box.arbiter.add(Press(button, at, phone.link.window, message.words))
            case Play():
                box.arbiter.add(Move(button, at, message.source, message.slot, message.card))

    def _ping(self) -> None:
        box = self._box
        for phone in list(self._by_peer.values()):
            now = box.clock()
            if now - phone.last_heard > SILENCE:
                self.closed(phone.peer)
                phone.peer.close("no answer for 10 seconds")
            elif phone.next_ping <= now + _PING_TICK // 2:
                self._pings += 1
                phone.pings = {n: sent for n, sent in phone.pings.items() if now - sent < SILENCE} | {self._pings: now}
                phone.next_ping = now + phone.link.ping_interval
                phone.peer.send(f'{{"type":"ping","n":{self._pings}}}')
        self.allow_for_links()
        if self._by_peer:
            soonest = min(phone.next_ping for phone in self._by_peer.values())
            box.agenda.at(max(soonest, box.clock() + _PING_TICK), "pings", self._ping)
