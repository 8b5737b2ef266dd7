"""Finds a pupil in every stored game, to rename them there or to take them out."""

import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Self, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from appliance.storage.checksums import Row, checked, insert
from appliance.storage.classes import LAST_LESSON, Pupil, class_of, saving
from appliance.storage.database import Change
from appliance.storage.games import Listed, listed_of
from appliance.storage.rows import UNREADABLE, setting_aside
from appliance.storage.store import Store
from engine.game.setup import Setup
from engine.games import fact_reader, read_stored_setup, stored_setup
from engine.values import Button, Seat, is_phone

Read: TypeAlias = Callable[[str, Sequence[object]], list[Any]]
_encode = msgspec.json.encode


class _Seats(Struct, frozen=True):
    """The part of any setup that says who played. It is far quicker to read than the whole."""

    players: tuple[str, ...]
    buttons: tuple[Button | None, ...] | None = None
    pupils: tuple[int | None, ...] = ()


def _each_seat(setup: Setup | _Seats) -> Iterator[tuple[str, Button | None, int | None]]:
    nothing = (None,) * len(setup.players)
    return zip(setup.players, setup.buttons or nothing, setup.pupils or nothing, strict=False)


class Traces(Struct, frozen=True):
    """What some pupils of one class can be found by. `aliases` says whose a phone was under each name.

    An alias finds them in a party whose seats name no pupils: one from before their first pick, or of format 3.
    """

    class_id: int
    pupils: tuple[Pupil, ...]
    aliases: Mapping[tuple[Button | None, str], int | None] = {}

    @property
    def ids(self) -> set[int]:
        return {pupil.id for pupil in self.pupils}

    def seen_at(self, seats: Iterable[tuple[str, Button | None, int | None]]) -> Self:
        """Adds the aliases that these seats show. Each is a name, a button and a pupil."""
        names: dict[int | None, tuple[str, str]] = {pupil.id: (pupil.name, pupil.first) for pupil in self.pupils}
        theirs = ((name, button, pupil) for name, button, pupil in seats if pupil in names)
        found = {
            (button, alias.casefold()): pupil
            for name, button, pupil in theirs
            if is_phone(button)
            for alias in (name, *names[pupil])
        }
        return replace(self, aliases={**self.aliases, **found})

    def seats_in(self, setup: Setup | _Seats) -> dict[Seat, int]:
        """Returns each seat of a game that one of these pupils had, with that pupil."""
        ids, seats = self.ids, enumerate(_each_seat(setup))
        owners = ((seat, pupil or self.aliases.get((button, name.casefold()))) for seat, (name, button, pupil) in seats)
        return {seat: pupil for seat, pupil in owners if pupil is not None and pupil in ids}


def _reading(database: sqlite3.Connection) -> Read:
    return lambda query, values: database.execute(query, values).fetchall()


def _games_of(read: Read, class_id: int) -> Iterator[tuple[Row, _Seats | None]]:
    """Yields a class's lessons and every party, each with its seats, or with None if its setup is damaged."""
    query = "SELECT games.*, body FROM games JOIN setups ON game = id WHERE class_id = ? OR class_id IS NULL"
    for *row, body in read(query, [class_id]):
        try:
            yield tuple(row), msgspec.json.decode(body, type=_Seats)
        except UNREADABLE:
            yield tuple(row), None


def _played_by(read: Read, traces: Traces) -> Iterator[tuple[Row, _Seats | None, dict[Seat, int]]]:
    """Yields each game that these pupils played, with their seats, and each that is too damaged to tell."""
    games = list(_games_of(read, traces.class_id))
    traces = traces.seen_at(seat for _, seats in games if seats for seat in _each_seat(seats))
    for row, seats in games:
        if seats is None:
            yield row, None, {}
        elif theirs := traces.seats_in(seats):
            yield row, seats, theirs


def traced(store: Store, traces: Traces) -> Traces:
    """Adds an alias for each stored seat of these pupils, and sets aside any of their games that is damaged."""
    for row, seats, theirs in list(_played_by(store.read, traces)):
        try:
            _blanked_facts(store.read, *_game_in(store.read, row), theirs)
        except UNREADABLE:
            store.report_damage(*setting_aside("games", row))
        traces = traces.seen_at(_each_seat(seats)) if seats else traces
    return traces


def guest_names(store: Store, traces: Traces) -> set[str]:
    """Returns the names under which these pupils played parties that did not know them as pupils."""
    games = ((seats, theirs) for _, seats, theirs in _played_by(store.read, traces) if seats)
    return {seats.players[seat] for seats, theirs in games for seat in theirs if not any(seats.pupils[seat : seat + 1])}


def forgetting(traces: Traces) -> Change:
    """Takes these pupils out of their class and of every game. Their words go, and the scores stay whole."""

    def change(database: sqlite3.Connection) -> None:
        read = _reading(database)
        for row, _, seats in list(_played_by(read, traces)):
            try:
                game, setup = _game_in(read, row)
                insert(database, "facts", *_blanked_facts(read, game, setup, seats))
                _rewrite(database, game, setup.without_players(seats))
                database.executemany("DELETE FROM records WHERE game = ? AND seat = ?", [(game.id, s) for s in seats])
            except UNREADABLE:
                setting_aside("games", row)[1](database)
        for row in read("SELECT * FROM classes WHERE id = ?", [traces.class_id]):
            try:
                whole, ids = class_of(*checked("classes", row)), traces.ids
                saving(replace(whole, pupils=[pupil for pupil in whole.pupils if pupil.id not in ids]))(database)
            except UNREADABLE:
                setting_aside("classes", row)[1](database)

    return change


def forgetting_class(traces: Traces) -> Change:
    """Deletes a class with its lessons, and takes its pupils out of every party. A copy's class may have had others."""

    def change(database: sqlite3.Connection) -> None:
        everyone, values = traces, [traces.class_id]
        for row in database.execute("SELECT * FROM classes WHERE id = ?", values):
            with suppress(*UNREADABLE):
                everyone = replace(traces, pupils=(*class_of(*checked("classes", row)).pupils, *traces.pupils))
        lessons = (seats for _, seats in _games_of(_reading(database), traces.class_id) if seats)
        everyone = everyone.seen_at(seat for seats in lessons for seat in _each_seat(seats))
        database.execute("DELETE FROM games WHERE class_id = ?", values)
        database.execute("DELETE FROM classes WHERE id = ?", values)
        database.execute("DELETE FROM notes WHERE name = ?", [f"{LAST_LESSON}{traces.class_id}"])
        forgetting(everyone)(database)

    return change


def renaming(traces: Traces, names: Mapping[int, str]) -> Change:
    """Gives these pupils their new names in every game. A damaged game is left for a read to set aside."""

    def change(database: sqlite3.Connection) -> None:
        read = _reading(database)
        for row, _, seats in list(_played_by(read, traces)):
            with suppress(*UNREADABLE):
                game, setup = _game_in(read, row)
                _rewrite(database, game, setup := setup.with_pupils_at(seats).with_pupils_called(names))
                for record in read("SELECT * FROM records WHERE game = ?", [game.id]):
                    *head, seat, _, day = checked("records", record)
                    insert(database, "records", (*head, seat, setup.players[seat], day))

    return change


def _game_in(read: Read, row: Row) -> tuple[Listed, Setup]:
    game = listed_of(*checked("games", row))
    stored = read("SELECT * FROM setups WHERE game = ?", [game.id])[0]
    return game, read_stored_setup(game.kind, checked("setups", stored)[1])


def _blanked_facts(read: Read, game: Listed, setup: Setup, seats: Collection[Seat]) -> list[Row]:
    """Returns the rows of a journal that hold these seats' words, as they are without them."""
    decode, rows = fact_reader(setup), []
    for stored in read("SELECT * FROM facts WHERE game = ?", [game.id]):
        fact = decode(checked("facts", stored)[2])
        if (blanked := fact.without_answers(seats)) is not fact:
            rows.append((game.id, stored[1], _encode(blanked)))
    return rows


def _rewrite(database: sqlite3.Connection, game: Listed, setup: Setup) -> None:
    insert(database, "setups", (game.id, stored_setup(setup)))
    summary = replace(game.summary, sides=setup.side_names)
    database.execute("UPDATE games SET summary = ? WHERE id = ?", (_encode(summary), game.id))
