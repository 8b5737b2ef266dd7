"""Keeps players' names right in the running game, the room and the league, as classes and the filter change."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from appliance.box.highlights import Spotlight
from appliance.box.league import League
from appliance.box.state_machine import StateMachine
from appliance.clients.picks import Picks
from appliance.clients.room import Room
from appliance.storage.pupils import Traces
from engine.game.views import BestOfDay, LeagueRow
from engine.values import Button, is_phone


class Pupils:
    """Follows the pupils of the stored classes as they are renamed or deleted."""

    def __init__(self, states: StateMachine, room: Room, picks: Picks, league: League, spotlight: Spotlight) -> None:
        self._states, self._room, self._picks, self._league, self._spotlight = states, room, picks, league, spotlight
        league.recognise({name: pupil for name, _, pupil in self.phones()})

    def phones(self) -> list[tuple[str, Button, int]]:
        """Returns the name, the button and the pupil of each phone that has picked one."""
        return [(one.name, button, one.pick.pupil) for button, one in self._room.register.members.items() if one.pick]

    def recognise(self) -> None:
        """Notes the pupils in a stored party that did not know them, by their phones and names."""
        if (running := self._states.running) and not running.class_id:
            setup = running.game.setup
            phones: dict[object, int] = {(name, button): pupil for name, button, pupil in self.phones()}
            seats = enumerate(zip(setup.players, running.game.buttons, strict=True))
            if (known := setup.with_pupils_at({n: phones[seat] for n, seat in seats if seat in phones})) != setup:
                running.game.setup = known
                running.save(with_summary=True)

    def rename(self, names: Mapping[int, str]) -> None:
        """Gives these pupils their new screen names."""
        if (running := self._states.running) and names.keys() & running.game.setup.pupils:
            running.game.setup = running.game.setup.with_pupils_called(names)
            running.save(with_summary=True)
        self._picks.rename(names)
        self._league.rename_pupils(names)
        self._spotlight.clear()

    def forget(self, traces: Traces, guest_names: Collection[str]) -> None:
        """Removes every name and word of these pupils. `guest_names` are the names that they had as guests."""
        if (running := self._states.running) and (seats := traces.seats_in(running.game.setup)):
            running.game.forget_answers(seats)
            running.game.setup = running.game.setup.without_players(seats)
            running.save_again()
            self._states.take_out_removed()
        for name in guest_names:
            self._league.rename(name, None)
        self._strike_off(traces.ids)

    def follow_restore(self, names: Mapping[int, str]) -> None:
        """Takes every stored pupil's screen name, and forgets all other pupils, since nobody could now delete them."""
        known = {*self._league.pupils, *(pupil for _, _, pupil in self.phones())}
        self._strike_off(known - names.keys())
        self.rename(names)

    def _strike_off(self, pupils: Collection[int]) -> None:
        for button in [button for _, button, pupil in self.phones() if pupil in pupils]:
            self._picks.free(button)
            self._states.rename(button, self._room.member(button).name)
        self._league.rename_pupils(dict.fromkeys(pupils))
        self._spotlight.clear()


Row = TypeVar("Row", BestOfDay, LeagueRow)


class ShownNames:
    """Keeps off the shared screen a rude name that came in while the filter was off, or before it knew better."""

    def __init__(self, states: StateMachine, room: Room, league: League) -> None:
        self._states, self._room, self._league = states, room, league
        self._reviewed: int | None = None
        """The id of the game at the last review, or 0 for none. It is None while the filter is off."""

    def review(self) -> None:
        """Gives each phone with a rude name another: in the room, and in a game that has the old one."""
        states, room = self._states, self._room
        running, before = states.running, self._reviewed
        self._reviewed = (running.id if running else 0) if states.refuses_rude_names else None
        if self._reviewed in (None, before):
            return
        for button, member in room.register.members.items():
            if not member.pick and room.names.refuses(member.name):
                self.rename(button, room.stand_in(button))
        if running and not running.class_id:
            for name, seated in zip(running.game.setup.players, running.game.buttons, strict=True):
                if is_phone(seated) and room.names.refuses(name):
                    known = room.register.members.get(seated)
                    states.rename(seated, known.name if known else room.stand_in(seated))

    def rename(self, button: Button, name: str) -> None:
        """Renames a phone in the room, the league and the running game."""
        member = self._room.member(button)
        self._league.rename(member.name, name)
        member.name = name
        self._room.save()
        self._states.rename(button, name)

    def fit_to_show(self, rows: tuple[Row, ...]) -> tuple[Row, ...]:
        """Leaves rude names out of the league or the records, which outlast the phones."""
        if rows and self._states.refuses_rude_names:
            return tuple(row for row in rows if not self._room.names.refuses(row.name))
        return rows
