"""Stored classes: their pupils, teams and absences."""

import sqlite3
from collections.abc import Collection

import msgspec
from msgspec.structs import replace

from appliance.storage.games import listed_of
from appliance.storage.rows import UNREADABLE, empty_set_aside, made_of, read_rows, setting_aside
from appliance.storage.seals import Row, insert
from appliance.storage.store import Change, Store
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
    """Takes these pupils out of their class and its games. Journals hold only seat numbers, so the scores stay whole.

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


def _forget_in_class(database: sqlite3.Connection, row: Row, pupils: Collection[int]) -> None:
    whole = made_of("classes", row, class_of)
    saving(replace(whole, pupils=[pupil for pupil in whole.pupils if pupil.id not in pupils]))(database)


def _forget_in_game(database: sqlite3.Connection, row: Row, pupils: Collection[int]) -> None:
    game = made_of("games", row, listed_of)
    stored = database.execute("SELECT * FROM setups WHERE game = ?", (game.id,)).fetchall()[0]
    before = made_of("setups", stored, lambda _, body: msgspec.json.decode(body, type=GAMES[game.kind].setup))
    after = before.without_pupils(pupils)
    summary = replace(game.summary, sides=after.side_names)
    insert(database, "setups", (game.id, stored_setup(after)))
    database.execute("UPDATE games SET summary = ? WHERE id = ?", (_encode(summary), game.id))
    seated = before.lesson.pupils if before.lesson else ()
    seats = [(game.id, seat) for seat, pupil in enumerate(seated) if pupil in pupils]
    database.executemany("DELETE FROM records WHERE game = ? AND seat = ?", seats)
