"""Lets the host manage who is here: the lobby's seats, the phones in the room, and other screens."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from appliance.actions.base import Actions, route
from appliance.actions.on_loop import OnLoop
from appliance.box.league import League
from appliance.box.player_names import ShownNames
from appliance.clients.phones import Phones
from appliance.clients.room import Room, look_of
from appliance.clients.screens import Screens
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


@dataclass
class RoomActions(Actions):
    room: Room
    phones: Phones
    league: League
    names: ShownNames
    screens: Screens

    @route("POST /api/lobby", via=OnLoop.run)
    def seat(self, form: SeatForm) -> None:
        usable = (*self.settings.buttons, *self.room.online)
        if form.button not in usable and (form.seated or form.button not in self.states.lobby.seated):
            raise NotFound(f"button: there is no button {form.button}")
        (self.states.seat if form.seated else self.states.unseat)(form.button)

    @route("POST /api/room", via=OnLoop.change)
    def lock(self, form: RoomForm) -> None:
        self.room.register.locked = form.locked
        self.room.save()

    @route("PUT /api/phones/<id>", via=OnLoop.change)
    def rename_phone(self, id: int, form: PhoneForm) -> None:
        name, member = Room.checked_name(form.name), self.room.member(id)
        if self.phones.picks.state_of(id) in ("open", "settled"):
            raise Refused("name: this phone has a pupil's name, which can be changed in the class")
        if self.states.refuses_rude_names and self.room.names.refuses(name):
            raise Refused("name: the family filter keeps that off the screen, unless it is on a class list")
        game = self.states.game
        seats = zip(game.setup.players, game.buttons, strict=True) if game else ()
        in_the_game = (look_of(other) for other, button in seats if button != id)
        if self.room.called(name) not in (None, id) or look_of(name) in in_the_game:
            raise Refused(f"name: someone here is already called {name}")
        if self.room.is_reserved(name):
            raise Refused(f"name: the box uses {name} itself")
        member.pick = None  # it is no longer the pupil of an earlier lesson
        self.names.rename(id, name)

    @route("DELETE /api/phones/<id>", via=OnLoop.change)
    def remove_phone(self, id: int) -> None:
        member = self.room.member(id)
        self.league.rename(member.name, None, member.pick.pupil if member.pick else None)
        self.phones.remove(id)

    @route("POST /api/phones/<id>/hand-over", via=OnLoop.change)
    def hand_over(self, id: int) -> None:
        self.phones.hand_over(id)

    @route("PUT /api/phones/<id>/pupil", via=OnLoop.change)
    def put_pick_right(self, id: int, form: PupilChoice) -> None:
        """Says which pupil really has a phone. With no pupil, the phone is free to pick again."""
        if form.pupil is None:
            self.phones.picks.free(id)
        else:
            self.phones.picks.put_right(id, form.pupil, form.from_card)

    @route("POST /api/screens", via=OnLoop.change)
    def pair_screen(self, form: ScreenForm) -> None:
        self.screens.pair(form.number)

    @route("DELETE /api/screens", via=OnLoop.change)
    def forget_screens(self) -> None:
        self.screens.forget_all()

    @route("DELETE /api/league", via=OnLoop.change)
    def clear_league(self) -> None:
        self.league.clear()
