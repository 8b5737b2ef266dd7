"""Stored classes: their pupils, teams and absences."""

import msgspec

from appliance.storage.checksums import insert
from appliance.storage.rows import read_rows
from appliance.storage.store import Change, Store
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
