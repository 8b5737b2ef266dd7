"""Keeps off the shared screen a rude name that came in while the filter was off, or before it knew better."""

from typing import TypeVar

from appliance.box.league import League
from appliance.box.state_machine import StateMachine
from appliance.clients.room import Room
from engine.game.views import BestOfDay, LeagueRow
from engine.values import Button, is_phone

Row = TypeVar("Row", BestOfDay, LeagueRow)


class ShownNames:
    def __init__(self, states: StateMachine, room: Room, league: League) -> None:
        self._states, self._room, self._league = states, room, league
        self._reviewed: int | None = None
        """The game that was on, or 0, for as long as the filter has stayed on."""

    def review(self) -> None:
        """Gives each such phone another name: in the room, and in a game that has the old one."""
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
        """A phone, wherever it is named."""
        member = self._room.member(button)
        self._league.rename(member.name, name)
        member.name = name
        self._room.save()
        self._states.rename(button, name)

    def fit_to_show(self, rows: tuple[Row, ...]) -> tuple[Row, ...]:
        """Of the league or the records, which outlast the phones."""
        if rows and self._states.refuses_rude_names:
            return tuple(row for row in rows if not self._room.names.refuses(row.name))
        return rows
