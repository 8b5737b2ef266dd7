"""Who is here: the lobby's seats, the phones in the room, and other screens."""

from typing import Annotated

from msgspec import Meta

from appliance.actions.on_loop import OnLoop
from appliance.actions.requests import OK, form, number
from appliance.box.league import League
from appliance.box.shown_names import ShownNames
from appliance.box.state_machine import StateMachine
from appliance.clients.names import look_of
from appliance.clients.phones import Phones
from appliance.clients.room import Room
from appliance.clients.screens import Screens
from appliance.settings import Settings
from engine.api_types import Request
from engine.values import Index, Name, NotFound, Refused, StoredId, Value


class RoomForm(Value, frozen=True):
    locked: bool


class PhoneForm(Value, frozen=True):
    name: Name


class PupilChoice(Value, frozen=True):
    pupil: StoredId | None
    from_card: Index | None = None


class ScreenForm(Value, frozen=True):
    number: Name


class SeatForm(Value, frozen=True):
    button: Annotated[int, Meta(ge=0)]
    seated: bool


class RoomActions:
    def __init__(
        self,
        on_loop: OnLoop,
        states: StateMachine,
        settings: Settings,
        room: Room,
        phones: Phones,
        league: League,
        names: ShownNames,
        screens: Screens,
    ) -> None:
        self._on_loop, self._states, self._settings = on_loop, states, settings
        self._room, self._phones, self._league, self._names = room, phones, league, names
        self._screens = screens

    def seat(self, request: Request) -> object:
        given = form(request, SeatForm)

        def apply() -> None:
            usable = (*self._settings.buttons, *self._room.online)
            if given.button not in usable and (given.seated or given.button not in self._states.lobby.seated):
                raise NotFound(f"button: there is no button {given.button}")
            (self._states.seat if given.seated else self._states.unseat)(given.button)

        self._on_loop.run(apply)
        return OK

    def lock(self, request: Request) -> object:
        given = form(request, RoomForm)

        def apply() -> None:
            self._room.register.locked = given.locked
            self._room.save()

        self._on_loop.change(apply)
        return OK

    def rename_phone(self, request: Request) -> object:
        button, name = number(request, "id"), Room.checked_name(form(request, PhoneForm).name, family=False)

        def apply() -> None:
            member = self._room.member(button)
            if self._phones.picks.state_of(button) in ("open", "settled"):
                raise Refused("name: this phone has a pupil's name, which can be changed in the class")
            if self._states.refuses_rude_names and self._room.names.refuses(name):
                raise Refused("name: the family filter keeps that off the screen, unless it is on a class list")
            game = self._states.game
            seats = zip(game.setup.players, game.buttons, strict=True) if game else ()
            in_the_game = (look_of(other) for other, its_button in seats if its_button != button)
            if self._room.called(name) not in (None, button) or look_of(name) in in_the_game:
                raise Refused(f"name: someone here is already called {name}")
            if self._room.is_reserved(name):
                raise Refused(f"name: the box uses {name} itself")
            member.pick = None  # it is no longer the pupil of an earlier lesson
            self._names.rename(button, name)

        self._on_loop.change(apply)
        return OK

    def remove_phone(self, request: Request) -> object:
        button = number(request, "id")

        def apply() -> None:
            member = self._room.member(button)
            self._league.rename(member.name, None, member.pick.pupil if member.pick else None)
            self._phones.remove(button)

        self._on_loop.change(apply)
        return OK

    def hand_over(self, request: Request) -> object:
        button = number(request, "id")
        self._on_loop.change(lambda: self._phones.hand_over(button))
        return OK

    def put_pick_right(self, request: Request) -> object:
        """Says which pupil really has this phone. With none, it is free to pick again."""
        button, given, picks = number(request, "id"), form(request, PupilChoice), self._phones.picks
        pupil, card = given.pupil, given.from_card
        self._on_loop.change(lambda: picks.free(button) if pupil is None else picks.put_right(button, pupil, card))
        return OK

    def pair_screen(self, request: Request) -> object:
        given = form(request, ScreenForm)
        self._on_loop.change(lambda: self._screens.pair(given.number))
        return OK

    def forget_screens(self, request: Request) -> object:
        self._on_loop.change(self._screens.forget_all)
        return OK

    def clear_league(self, request: Request) -> object:
        self._on_loop.change(self._league.clear)
        return OK
