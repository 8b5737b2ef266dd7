"""Stores classes, with their pupils, teams and absences, and the settings of their last lessons."""

from typing import Any

import msgspec

from appliance.storage.checksums import insert
from appliance.storage.database import Change
from appliance.storage.key_values import saving_value
from appliance.storage.rows import read_rows
from appliance.storage.store import Store
from engine.values import Name, NotFound, Refused, StoredId, Value

MOST_CLASSES = 200
LAST_LESSON = "lesson-"
"""A class's last lesson is the named value that has this prefix and the class's id."""
DELETE_LAST_LESSONS = f"DELETE FROM notes WHERE name GLOB '{LAST_LESSON}*'"


class Pupil(Value, frozen=True):
    """A member of a class. `first` is the part of the name that the shared screen shows."""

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


class LastLesson(Value, frozen=True):
    """A class's last lesson, which the form offers again. It was started with `settings`, in spite of `warnings`.

    The class that was taught last has the highest `number`.
    """

    class_id: int
    number: int
    settings: dict[str, Any]
    warnings: list[str]


def class_of(class_id: int, name: str, pupils: bytes) -> Class:
    return Class(class_id, name, msgspec.json.decode(pupils, type=list[Pupil]))


def load_classes(store: Store, class_id: int | None = None) -> list[Class]:
    return read_rows(store, "classes", "WHERE ?1 IS NULL OR id = ?1 ORDER BY name COLLATE NOCASE", [class_id], class_of)


def saving(saved: Class) -> Change:
    row = (saved.id, saved.name, msgspec.json.encode(saved.pupils))
    return lambda database: insert(database, "classes", row)


def load_class(store: Store, class_id: int) -> Class:
    if not (found := load_classes(store, class_id)):
        raise NotFound("there is no such class")
    return found[0]


def check_room_for_class(store: Store) -> None:
    if sum(count for (count,) in store.read("SELECT count(*) FROM classes")) >= MOST_CLASSES:
        raise Refused(f"the box keeps at most {MOST_CLASSES} classes: delete one first")


def last_lessons(store: Store) -> dict[int, LastLesson]:
    def lesson_of(name: str, body: bytes) -> LastLesson:
        return msgspec.json.decode(body, type=LastLesson)

    found = read_rows(store, "notes", "WHERE name GLOB ?", [f"{LAST_LESSON}*"], lesson_of)
    return {lesson.class_id: lesson for lesson in found}


def saving_last_lesson(store: Store, class_id: int, request: dict[str, Any], warnings: list[str]) -> Change:
    """Keeps only what a form could hold, and no names, cards or words that came with the request itself."""

    def is_short(value: object) -> bool:
        parts = value.values() if isinstance(value, dict) else ()
        return not isinstance(value, list) and all(isinstance(part, int) for part in parts)

    settings = {name: value for name, value in request.items() if is_short(value) and name not in ("note", "seed")}
    number = 1 + max((lesson.number for lesson in last_lessons(store).values()), default=0)
    return saving_value(f"{LAST_LESSON}{class_id}", LastLesson(class_id, number, settings, warnings))
