"""Stored classes: their pupils, teams and absences."""

import sqlite3
from collections.abc import Collection, Mapping
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from appliance.storage.games import Listed, listed_of
from appliance.storage.rows import UNREADABLE, empty_set_aside, made_of, read_rows, setting_aside
from appliance.storage.seals import Row, insert
from appliance.storage.store import Change, Store
from engine.game.setup import Setup
from engine.games import GAMES, stored_setup
from engine.values import Name, NotFound, Refused, StoredId, Value

MOST_CLASSES = 200
_encode = msgspec.json.encode


class Pupil(Value, frozen=True):
    """`first` is the part of the name that the shared screen shows."""

    id: StoredId
    name: Name
    first: Name
    team: Name | None = None
    absent: bool = False


class Class(Value, frozen=True):
    id: int
    name: str
    pupils: list[Pupil]

    @property
    def present(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if not pupil.absent]


def class_of(class_id: int, name: str, pupils: bytes) -> Class:
    return Class(class_id, name, msgspec.json.decode(pupils, type=list[Pupil]))


def load_classes(store: Store, class_id: int | None = None) -> list[Class]:
    return read_rows(store, "classes", "WHERE ?1 IS NULL OR id = ?1 ORDER BY name COLLATE NOCASE", [class_id], class_of)


def saving(saved: Class) -> Change:
    row = (saved.id, saved.name, _encode(saved.pupils))
    return lambda database: insert(database, "classes", row)


def load_class(store: Store, class_id: int) -> Class:
    if not (found := load_classes(store, class_id)):
        raise NotFound("there is no such class")
    return found[0]


def check_room_for_class(store: Store) -> None:
    if sum(count for (count,) in store.read("SELECT count(*) FROM classes")) >= MOST_CLASSES:
        raise Refused(f"the box keeps at most {MOST_CLASSES} classes: delete one first")


def forgetting(class_id: int, pupils: Collection[int]) -> Change:
    """Takes these pupils out of their class and its games. Their words go from the journals, and the scores stay whole.

    What cannot be read cannot be edited, so it goes whole, and so do the contents of all that has been set aside.
    """

    def change(database: sqlite3.Connection) -> None:
        for table, column, forget in (("classes", "id", _forget_in_class), ("games", "class_id", _forget_in_game)):
            for row in database.execute(f"SELECT * FROM {table} WHERE {column} = ?", (class_id,)).fetchall():
                try:
                    forget(database, row, pupils)
                except UNREADABLE:
                    setting_aside(table, row)[1](database)
        empty_set_aside(database)

    return change


def renaming(class_id: int, names: Mapping[int, str]) -> Change:
    """Gives these pupils their new names in their class's games. A damaged game is left for a read to set aside."""

    def change(database: sqlite3.Connection) -> None:
        for row in database.execute("SELECT * FROM games WHERE class_id = ?", (class_id,)).fetchall():
            with suppress(*UNREADABLE):
                game, setup, pupils = _lesson_in(database, row)
                players = tuple(names.get(pupil or 0, old) for pupil, old in zip(pupils, setup.players, strict=True))
                _rewrite(database, game, replace(setup, players=players))
                for record in database.execute("SELECT * FROM records WHERE game = ?", (game.id,)).fetchall():
                    *head, seat, _, day = made_of("records", record, lambda *columns: columns)
                    insert(database, "records", (*head, seat, players[seat], day))

    return change


def _forget_in_class(database: sqlite3.Connection, row: Row, pupils: Collection[int]) -> None:
    whole = made_of("classes", row, class_of)
    saving(replace(whole, pupils=[pupil for pupil in whole.pupils if pupil.id not in pupils]))(database)


def _forget_in_game(database: sqlite3.Connection, row: Row, pupils: Collection[int]) -> None:
    """The game on the table has been saved without them already, so every seat that has no pupil is gone through."""
    game, setup, seated = _lesson_in(database, row)
    if not (seats := {seat for seat, pupil in enumerate(seated) if pupil is None or pupil in pupils}):
        return
    _rewrite(database, game, setup.without_pupils(pupils))
    database.executemany("DELETE FROM records WHERE game = ? AND seat = ?", [(game.id, seat) for seat in seats])
    decoder = msgspec.json.Decoder(GAMES[game.kind].fact)
    for stored in database.execute("SELECT * FROM facts WHERE game = ?", (game.id,)).fetchall():
        fact = made_of("facts", stored, lambda game, place, body: decoder.decode(body))
        if (blanked := fact.without_answers(seats)) is not fact:
            insert(database, "facts", (game.id, stored[1], _encode(blanked)))


def _lesson_in(database: sqlite3.Connection, row: Row) -> tuple[Listed, Setup, tuple[int | None, ...]]:
    """A row of `games`, its setup, and the pupil in each seat."""
    game = made_of("games", row, listed_of)
    stored = database.execute("SELECT * FROM setups WHERE game = ?", (game.id,)).fetchall()[0]
    setup = made_of("setups", stored, lambda _, body: msgspec.json.decode(body, type=GAMES[game.kind].setup))
    return game, setup, setup.lesson.pupils if setup.lesson else ()


def _rewrite(database: sqlite3.Connection, game: Listed, setup: Setup) -> None:
    insert(database, "setups", (game.id, stored_setup(setup)))
    summary = replace(game.summary, sides=setup.side_names)
    database.execute("UPDATE games SET summary = ? WHERE id = ?", (_encode(summary), game.id))
