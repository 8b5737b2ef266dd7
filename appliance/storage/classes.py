"""Stored classes: their pupils, teams and absences."""

import sqlite3
from collections.abc import Collection

import msgspec
from msgspec.structs import replace

from appliance.storage.store import Change, Store
from engine.game.views import Summary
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


def load_classes(store: Store, class_id: int | None = None) -> list[Class]:
    rows = store.read("SELECT * FROM classes WHERE ?1 IS NULL OR id = ?1 ORDER BY name COLLATE NOCASE", [class_id])
    return [Class(row[0], row[1], msgspec.json.decode(row[2], type=list[Pupil])) for row in rows]


def load_class(store: Store, class_id: int) -> Class:
    if not (found := load_classes(store, class_id)):
        raise NotFound("there is no such class")
    return found[0]


def saving(saved: Class) -> Change:
    row = (saved.id, saved.name, _encode(saved.pupils))
    return lambda database: database.execute("INSERT OR REPLACE INTO classes VALUES (?, ?, ?)", row)


def check_room_for_class(store: Store) -> None:
    if sum(count for (count,) in store.read("SELECT count(*) FROM classes")) >= MOST_CLASSES:
        raise Refused(f"the box keeps at most {MOST_CLASSES} classes: delete one first")


def forgetting(class_id: int, pupils: Collection[int]) -> Change:
    """Takes these pupils out of every stored game. Journals hold only seat numbers, so the scores stay whole."""

    def change(database: sqlite3.Connection) -> None:
        query = "SELECT id, kind, summary, body FROM games JOIN setups ON game = id WHERE class_id = ?"
        for game, kind, summary, body in database.execute(query, (class_id,)).fetchall():
            before = msgspec.json.decode(body, type=GAMES[kind].setup)
            after = before.without_pupils(pupils)
            summary = replace(msgspec.json.decode(summary, type=Summary), sides=after.side_names)
            database.execute("UPDATE setups SET body = ? WHERE game = ?", (stored_setup(after), game))
            database.execute("UPDATE games SET summary = ? WHERE id = ?", (_encode(summary), game))
            seated = before.lesson.pupils if before.lesson else ()
            seats = [(game, seat) for seat, pupil in enumerate(seated) if pupil in pupils]
            database.executemany("DELETE FROM records WHERE game = ? AND seat = ?", seats)

    return change
