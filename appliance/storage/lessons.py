"""Each class's last lesson, so that the form can offer it again."""

from typing import Any

import msgspec

from appliance.storage.key_values import saving_value
from appliance.storage.rows import read_rows
from appliance.storage.store import Change, Store
from engine.values import Value

_PREFIX = "lesson-"
DELETE_ALL = (f"DELETE FROM notes WHERE name GLOB '{_PREFIX}*'", ())


class LastLesson(Value, frozen=True):
    """`settings` are those of its request, and it was started in spite of `warnings`.

    The class that was taught last has the highest `number`.
    """

    class_id: int
    number: int
    settings: dict[str, Any]
    warnings: list[str]


def last_lessons(store: Store) -> dict[int, LastLesson]:
    def lesson_of(name: str, body: bytes) -> LastLesson:
        return msgspec.json.decode(body, type=LastLesson)

    found = read_rows(store, "notes", "WHERE name GLOB ?", [f"{_PREFIX}*"], lesson_of)
    return {lesson.class_id: lesson for lesson in found}


def remembering(store: Store, class_id: int, request: dict[str, Any], warnings: list[str]) -> Change:
    """Only what a form could hold is kept: no names, cards or words that came with the request itself."""

    def is_short(value: object) -> bool:
        parts = value.values() if isinstance(value, dict) else ()
        return not isinstance(value, list) and all(isinstance(part, int) for part in parts)

    settings = {name: value for name, value in request.items() if is_short(value) and name not in ("note", "seed")}
    number = 1 + max((lesson.number for lesson in last_lessons(store).values()), default=0)
    return saving_value(f"{_PREFIX}{class_id}", LastLesson(class_id, number, settings, warnings))


def forgetting(class_id: int) -> Change:
    return lambda database: database.execute("DELETE FROM notes WHERE name = ?", (f"{_PREFIX}{class_id}",))
