"""Talks to the phones: joining, keeping their clocks measured, and turning their presses into signals."""

from collections.abc import Callable, Iterable
from typing import Protocol

import msgspec

from appliance.clients import pings
from appliance.clients.messages import (
    Choose,
    Down,
    Join,
    Leave,
    NextLook,
    PhoneMessage,
    PickName,
    Pong,
    Rejoin,
    Rename,
    Typed,
    Up,
)
from appliance.clients.notices import Dismissed, JoinRefused, PickRefused, Welcome, You, send
from appliance.clients.picks import Picks
from appliance.clients.rivals import Rivals
from appliance.clients.room import Phone, Room
from appliance.runtime import Runtime
from engine.api_types import Peer
from engine.game.base import Game
from engine.game.lobby import Lobby
from engine.game.protocols import is_crowd
from engine.timing.arbiter import Arbiter
from engine.timing.signals import Input, Press, Signal
from engine.values import MILLISECOND, Button, Nanos, Refused
from engine.wording import say

_SEEN_ELSEWHERE = 500 * MILLISECOND
"""A touch this long into a stage was not meant for the one before."""


class WhatIsOn(Protocol):
    """The part of the box's state machine that the phones use."""

    lobby: Lobby

    @property
    def game(self) -> Game | None: ...

    @property
    def refuses_rude_names(self) -> bool: ...

    def seat(self, button: Button) -> None: ...

    def unseat(self, button: Button) -> None: ...

    def keep_seat(self, button: Button) -> None: ...

    def return_to_seat(self, button: Button) -> None: ...

    def remove(self, button: Button) -> None: ...

    def choose(self, choice: Callable[[Lobby], None]) -> None: ...


class Phones:
    """The phones on the socket. A press counts only if its phone was showing the present `stage`.

    A crowd's answers go straight to `take`, and every other touch goes through the arbiter.
    """

    def __init__(
        self,
        runtime: Runtime,
        room: Room,
        picks: Picks,
        arbiter: Arbiter,
        states: WhatIsOn,
        take: Callable[[Signal], None],
    ) -> None:
        self.stage, self.picks = "", picks
        self._runtime, self._room, self._arbiter, self._states, self._take = runtime, room, arbiter, states, take
        self._by_peer: dict[Peer, Phone] = {}
        self._stage_began: Nanos = 0
        self._pings = pings.Pings(runtime, room.online, self._give_up, self._on_tick)
        self.rivals = Rivals(runtime, room, arbiter, self._pings, lambda: states.game)

    def button_of(self, peer: Peer) -> Button | None:
        phone = self._by_peer.get(peer)
        return phone.button if phone else None

    @property
    def count(self) -> int:
        return len(self._by_peer)

    def said(self, peer: Peer, message: PhoneMessage) -> None:
        phone = self._by_peer.get(peer)
        if phone and isinstance(message, Join | Rejoin):
            raise Refused("this phone has already joined")
        if isinstance(message, Join):
            self._join(peer, message)
        elif isinstance(message, Rejoin):
            self._rejoin(peer, message.token)
        elif phone is None:
            raise Refused("join the room first")
        elif isinstance(message, Pong):
            self._pings.answered(phone, message.n, round(message.at * MILLISECOND))
        elif isinstance(message, Choose | Down) and self.picks.waits_for_teacher(phone.button):
            pass
        elif isinstance(message, Choose | NextLook | Leave):
            self._ask(phone.button, message)
        elif isinstance(message, Rename):
            self._rename(phone, message.name)
        elif isinstance(message, PickName):
            self._pick(phone, message.name)
        elif message.n > self._room.last_message.get(phone.button, 0):
            self._room.last_message[phone.button] = message.n
            self._pass_on(phone, message)

    def closed(self, peer: Peer) -> None:
        if phone := self._by_peer.pop(peer, None):
            del self._room.online[phone.button]
            self.rivals.release(phone)
            self._states.keep_seat(phone.button)
            self.rivals.gather()

    def dismiss(self, button: Button, why: str) -> None:
        """Closes a phone's page for good: it does not reconnect by itself."""
        if phone := self._room.online.get(button):
            self.closed(phone.peer)
            send(phone.peer, Dismissed(type="dismissed", why=why))
            phone.peer.close(why)

    def remove(self, button: Button) -> None:
        self.picks.free(button)
        self.dismiss(button, say("room.removed"))
        self._states.remove(button)
        del self._room.register.members[button]
        self._room.save()

    def hand_over(self, button: Button) -> None:
        """Frees a member's seat for the next phone that joins under their name. The old phone loses it."""
        self._room.member(button).digest = ""
        self.dismiss(button, say("room.handed-over"))
        self._room.save()

    def show_stage(self, stage: str) -> None:
        if stage != self.stage:
            self.stage, self._stage_began = stage, self._runtime.clock()
            self.rivals.stay_awake()

    def tell_each(self) -> None:
        """Sends each phone what is for it alone, when that has changed."""
        self.tell(list(self._room.online))
        self.offer_names()

    def tell(self, buttons: Iterable[Button]) -> None:
        game, members, online = self._states.game, self._room.register.members, self._room.online
        look_of, pick_of = self._states.lobby.characters.look_of, self.picks.state_of
        in_crowd, seated = is_crowd(self._states.game), self._states.lobby.seated
        for button in buttons:
            if phone := online.get(button):
                private = game.player_view(button) if game else None
                name, look, pick = members[button].name, look_of(button), pick_of(button)
                is_out = game is not None and not game.setup.lesson and button not in seated
                if (news := (name, look, pick, private, in_crowd, is_out)) != phone.told:
                    phone.told, you = news, You(type="you", button=button, name=name, look=look, whisper=private)
                    more = {flag: True for flag, is_so in (("in_crowd", in_crowd), ("unseated", is_out)) if is_so}
                    send(phone.peer, {**you, **more, "pick": pick} if in_crowd or pick else {**you, **more})

    def offer_names(self, only: Phone | None = None) -> None:
        """Offers the class's names to the phones that have yet to pick one."""
        phones = ([only] if only else self._room.online.values()) if self.picks.are_open else ()
        if picking := [phone for phone in phones if self.picks.state_of(phone.button) == "needed"]:
            names, taken = (msgspec.json.encode(message).decode() for message in self.picks.choices())
            for phone in picking:
                if phone.offered[0] != names:
                    phone.peer.send(names)
                if phone.offered != (names, taken):
                    phone.peer.send(taken)
                phone.offered = names, taken

    def _pick(self, phone: Phone, name: str | None) -> None:
        try:
            self.picks.pick(phone.button, name)
        except Refused as error:
            send(phone.peer, PickRefused(type="unpicked", why=str(error)))
        self._tell_at_once(phone)

    def _tell_at_once(self, phone: Phone) -> None:
        """Tells one phone its own news now. In a crowd, the rest of the room may wait for the next tally."""
        self.tell([phone.button])
        self.offer_names(phone)

    def _ask(self, button: Button, message: Choose | NextLook | Leave) -> None:
        states = self._states
        if isinstance(message, Leave):
            self._note_left(button, True)
            states.unseat(button)
        elif isinstance(message, NextLook):
            states.choose(lambda lobby: lobby.change_look(button))
        elif button in states.lobby.choosers and message.unseat is None:
            states.choose(message.carry_out)

    def _note_left(self, button: Button, has_left: bool) -> None:
        if (member := self._room.member(button)).has_left != has_left:
            member.has_left = has_left
            self._room.save()

    def _buttons_with_seats(self) -> set[Button | None]:
        game = self._states.game
        return {*(game.buttons if game else ()), *self._states.lobby.seated}

    def _join(self, peer: Peer, join: Join) -> None:
        try:
            button, token = self._enrol(peer.address, join)
        except Refused as error:
            send(peer, JoinRefused(type="refused", why=str(error)))
        else:
            self._welcome(peer, button, token)

    def _rejoin(self, peer: Peer, token: str) -> None:
        if (button := self._room.recognise(token)) is None:
            send(peer, JoinRefused(type="refused", why="", forget=True))
        else:
            self._welcome(peer, button, token, takes_seat=not self._room.member(button).has_left)

    def _rename(self, phone: Phone, name: str) -> None:
        """Swaps a member for a new one, so that a locked room gains nobody."""
        room, seated = self._room, self._buttons_with_seats()
        if phone.button in seated or self.picks.are_open:
            raise Refused("a phone cannot change its name while it has a seat, or in a lesson")
        try:
            button, token = room.enrol(name, self._states.refuses_rude_names, seated, replacing=phone.button)
        except Refused as error:
            send(phone.peer, JoinRefused(type="refused", why=str(error)))
        else:
            self.closed(phone.peer)
            del room.register.members[phone.button]
            room.save()
            self._welcome(phone.peer, button, token)

    def _welcome(self, peer: Peer, button: Button, token: str, takes_seat: bool = True) -> None:
        room = self._room
        room.note_address(peer.address, button)
        self.dismiss(button, say("room.other-tab"))
        phone = self._by_peer[peer] = room.online[button] = Phone(button, peer, self._runtime.clock())
        self.picks.welcome(button)
        send(peer, Welcome(type="welcome", token=token, n=room.last_message.get(button, 0)))
        self._states.return_to_seat(button)
        if takes_seat:
            self._states.seat(button)
        if is_crowd(self._states.game):
            self._tell_at_once(phone)
        self._pings.begin()

    def _enrol(self, address: str, join: Join) -> tuple[Button, str]:
        room, expected = self._room, self._buttons_with_seats()
        if own := room.take_back(address, join.code, join.name):
            return own
        room.check_code(address, join.code, join.name)
        if not self.picks.are_open or room.freed_for(join.name) is not None:
            return room.enrol(join.name, self._states.refuses_rude_names, expected)
        room.check_unlocked()
        if join.name:
            self.picks.check_is_free(join.name)
        button, token = room.add(None, expected)
        if join.name:
            self.picks.pick(button, join.name)
        return button, token

    def _pass_on(self, phone: Phone, message: Down | Up | Typed | Input) -> None:
        arbiter, button, phone_time = self._arbiter, phone.button, round(message.at * MILLISECOND)
        at = max(phone.link.when(phone_time, self._runtime.clock()), arbiter.settled)
        match message:
            case Up():
                self.rivals.release(phone, phone_time)
            case Down() | Typed() | Input() if not self._is_for_this_stage(phone, message, phone_time):
                pass
            case Down():
                self._note_left(button, False)
                arbiter.add(self.rivals.press(phone, phone_time))
            case Typed() if is_crowd(self._states.game):
                # Its answers are put in order when the card ends, so no reply need wait for the slowest link.
                self.picks.note_answer(button)
                self._take(Press(button, at, phone.link.window, message.words))
                self.tell([button])
            case Typed():
                arbiter.add(self.rivals.press(phone, phone_time, message.words))
            case Input():
                arbiter.add(message.signal(button, at))

    def _is_for_this_stage(self, phone: Phone, message: Down | Typed | Input, phone_time: Nanos) -> bool:
        """Says whether a touch counts. Until a phone hears of the stage, its player may buzz by the shared screen."""
        touched = phone.link.claimed(phone_time, self._runtime.clock())
        has_missed_it = phone.link.last_answered <= self._stage_began <= touched - _SEEN_ELSEWHERE
        return message.stage == self.stage or (has_missed_it and isinstance(message, Down))

    def _on_tick(self) -> None:
        self.rivals.gather()
        self.rivals.release_silent()

    def _give_up(self, phone: Phone) -> None:
        self.closed(phone.peer)
        phone.peer.close("no answer for 10 seconds")
