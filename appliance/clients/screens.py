"""Lets the host make another device, such as a laptop on a projector, one of the box's screens."""

import secrets
from collections.abc import Callable

from appliance.clients.notices import Paired, ScreenNumber, send
from appliance.clients.room import Room, digest_of
from engine.api_types import Peer
from engine.values import NotFound
from engine.wording import say

MOST_SCREENS = 20
"""When more screens are paired, the one that was paired first must be paired again."""
_DIGITS = 6


class Screens:
    """The screens that are paired or wait to be. Each shows a number, and gets a token when the host types that."""

    def __init__(self, room: Room, changed: Callable[[], None]) -> None:
        self._room, self._changed = room, changed
        self._waiting: dict[Peer, str] = {}
        self._paired: dict[Peer, str] = {}

    def __contains__(self, peer: Peer) -> bool:
        return self._paired.get(peer) in self._room.register.screens

    @property
    def is_one_waiting(self) -> bool:
        return bool(self._waiting)

    def recognise(self, peer: Peer, token: str) -> None:
        if token:
            self._paired[peer] = digest_of(token)

    def offer_number(self, peer: Peer) -> None:
        while peer not in self._waiting:
            if (number := f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}") not in self._waiting.values():
                self._waiting[peer] = number
                self._changed()
        send(peer, ScreenNumber(type="unpaired", number=self._waiting[peer]))

    def pair(self, typed: str) -> None:
        number = "".join(typed.split())
        if (peer := next((peer for peer, shown in self._waiting.items() if shown == number), None)) is None:
            raise NotFound(say("screen.unknown-number"))
        del self._waiting[peer]
        register, token = self._room.register, secrets.token_urlsafe(24)
        register.screens = [*register.screens, digest_of(token)][-MOST_SCREENS:]
        self._room.save()
        send(peer, Paired(type="paired", token=token))

    def forget_all(self) -> None:
        self._room.register.screens = []
        self._room.save()
        for peer in list(self._paired):
            peer.close("this is no longer one of the box's screens")

    def closed(self, peer: Peer) -> None:
        if self._waiting.pop(peer, None):
            self._changed()
        self._paired.pop(peer, None)
