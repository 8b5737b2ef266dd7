"""Stored classes."""

from random import Random
from typing import Annotated, TypedDict

from msgspec import Meta
from msgspec.structs import replace

from appliance.actions.on_loop import OnLoop
from appliance.actions.requests import LARGEST_LIST, OK, form, number
from appliance.actions.stored import StoredGames
from appliance.box.spotlight import Spotlight
from appliance.box.state_machine import StateMachine
from appliance.classroom.classes import seats_away, split_evenly
from appliance.classroom.limits import MOST_PUPILS
from appliance.storage import classes
from appliance.storage.classes import Class, Pupil
from appliance.storage.games import new_id
from appliance.storage.store import Store
from engine.ports import Request
from engine.values import Name, NotFound, Refused, StoredId, Value, check_name


class PupilForm(Value, frozen=True):
    name: Name
    id: StoredId | None = None
    first: Name | None = None
    team: Name | None = None
    absent: bool = False


class ClassForm(Value, frozen=True):
    name: Name
    pupils: Annotated[list[PupilForm], Meta(max_length=MOST_PUPILS)]


class Split(Value, frozen=True):
    teams: int


class ClassList(TypedDict):
    classes: list[Class]


def _filled_in(request: Request, class_id: int, known: set[int]) -> Class:
    given = form(request, ClassForm, LARGEST_LIST)
    check_name(given.name, "name")
    pupils, unused = [], set(known)
    for place, pupil in enumerate(given.pupils):
        for text in filter(None, (pupil.name, pupil.first, pupil.team)):
            check_name(text, f"pupils[{place}]")
        if pupil.id is not None and pupil.id not in unused:
            raise Refused(f"pupils[{place}].id: this class has no such pupil, or has them twice")
        unused.discard(pupil.id or 0)
        pupils.append(
            Pupil(pupil.id or new_id(), pupil.name, pupil.first or pupil.name.split()[0], pupil.team, pupil.absent)
        )
    return Class(class_id, given.name, pupils)


class ClassActions:
    def __init__(
        self, on_loop: OnLoop, states: StateMachine, store: Store, stored: StoredGames, spotlight: Spotlight
    ) -> None:
        self._on_loop, self._states, self._store = on_loop, states, store
        self._stored, self._spotlight = stored, spotlight

    def all(self, request: Request) -> ClassList:
        return {"classes": classes.load_classes(self._store)}

    def add(self, request: Request) -> Class:
        classes.check_room_for_class(self._store)
        added = _filled_in(request, new_id(), set())
        self._store.wait(self._store.write(classes.saving(added)))
        return added

    def change(self, request: Request) -> Class:
        before = self._named(request)
        return self._save(before, _filled_in(request, before.id, {pupil.id for pupil in before.pupils}))

    def delete_pupil(self, request: Request) -> Class:
        before, pupil_id = self._named(request), number(request, "pupil")
        after = replace(before, pupils=[pupil for pupil in before.pupils if pupil.id != pupil_id])
        if after == before:
            raise NotFound("there is no such pupil")
        return self._save(before, after)

    def split(self, request: Request) -> Class:
        before = self._named(request)
        return self._save(before, split_evenly(before, form(request, Split).teams, Random()))

    def delete(self, request: Request) -> object:
        class_id = self._named(request).id

        def clear_table() -> None:
            if (running := self._states.running) and running.class_id == class_id:
                self._states.put_aside()

        self._on_loop.run(clear_table)
        self._stored.erase(
            ("DELETE FROM games WHERE class_id = ?", (class_id,)), ("DELETE FROM classes WHERE id = ?", (class_id,))
        )
        return OK

    def _named(self, request: Request) -> Class:
        return classes.load_class(self._store, number(request, "id"))

    def _save(self, before: Class, after: Class) -> Class:
        gone = {pupil.id for pupil in before.pupils} - {pupil.id for pupil in after.pupils}

        def tell_the_table() -> None:
            game = self._states.game
            if game and (lesson := game.setup.lesson) and lesson.class_id == after.id:
                game.change_setup(game.setup.without_pupils(gone))
                game.excuse(seats_away(after, lesson), self._on_loop.clock())
            self._store.write(classes.saving(after))
            if gone:
                self._spotlight.clear()
                self._store.write(classes.forgetting(after.id, gone))

        self._on_loop.change(tell_the_table)
        if gone:
            self._stored.erase()
        return after
