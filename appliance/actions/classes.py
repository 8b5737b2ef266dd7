"""Stored classes. Each edit says what changed, and is applied to the class as it is at that moment."""

from collections.abc import Callable
from random import Random
from typing import Annotated, TypedDict

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict, replace

from appliance.actions.on_loop import OnLoop
from appliance.actions.requests import LARGEST_LIST, OK, form, number
from appliance.actions.stored import StoredGames, deleting
from appliance.box.spotlight import Spotlight
from appliance.box.state_machine import StateMachine
from appliance.classroom.classes import seats_away, split_evenly
from appliance.classroom.limits import MOST_PUPILS
from appliance.storage import classes
from appliance.storage.classes import Class, Pupil
from appliance.storage.games import new_id
from appliance.storage.store import Store
from appliance.storage.versions import check_version, version_of
from engine.ports import Request
from engine.values import Name, NotFound, Refused, StoredId, Value, check_name


class PupilForm(Value, frozen=True):
    name: Name
    id: StoredId | None = None
    first: Name | None = None
    team: Name | None = None
    absent: bool = False


class ClassForm(Value, frozen=True):
    """The whole class. With `version`, it is refused if the class has changed since that was read."""

    name: Name
    pupils: Annotated[list[PupilForm], Meta(max_length=MOST_PUPILS)]
    version: int | None = None


class PupilChange(Value, frozen=True):
    """What is left out stays as it is. A new `name` brings its own first name, unless `first` says otherwise."""

    name: Name | UnsetType = UNSET
    first: Name | UnsetType = UNSET
    team: Name | UnsetType | None = UNSET
    absent: bool | UnsetType = UNSET


class ClassChange(Value, frozen=True):
    name: Name


class Split(Value, frozen=True):
    teams: int


class ClassView(Class, frozen=True):
    version: int


class ClassList(TypedDict):
    classes: list[ClassView]


def _view(whole: Class) -> ClassView:
    return ClassView(whole.id, whole.name, whole.pupils, version_of(whole))


def _checked(pupil: Pupil, field: str) -> Pupil:
    for text in filter(None, (pupil.name, pupil.first, pupil.team)):
        check_name(text, field)
    return pupil


def _first_name(name: str) -> str:
    return next(iter(name.split()), name)


def _pupil_of(given: PupilForm, field: str) -> Pupil:
    first = given.first or _first_name(given.name)
    return _checked(Pupil(given.id or new_id(), given.name, first, given.team, given.absent), field)


def _filled_in(given: ClassForm, before: Class) -> Class:
    check_name(given.name, "name")
    unused = {pupil.id for pupil in before.pupils}
    for place, pupil in enumerate(given.pupils):
        if pupil.id is not None and pupil.id not in unused:
            raise Refused(f"pupils[{place}].id: this class has no such pupil, or has them twice")
        unused.discard(pupil.id or 0)
    return Class(before.id, given.name, [_pupil_of(pupil, f"pupils[{n}]") for n, pupil in enumerate(given.pupils)])


def _named_pupil(whole: Class, request: Request) -> Pupil:
    pupil_id = number(request, "pupil")
    if found := next((pupil for pupil in whole.pupils if pupil.id == pupil_id), None):
        return found
    raise NotFound("there is no such pupil")


class ClassActions:
    def __init__(
        self, on_loop: OnLoop, states: StateMachine, store: Store, stored: StoredGames, spotlight: Spotlight
    ) -> None:
        self._on_loop, self._states, self._store = on_loop, states, store
        self._stored, self._spotlight = stored, spotlight

    def all(self, request: Request) -> ClassList:
        return {"classes": list(map(_view, classes.load_classes(self._store)))}

    def add(self, request: Request) -> ClassView:
        added = _filled_in(form(request, ClassForm, LARGEST_LIST), Class(new_id(), "", []))
        with self._store.editing:
            classes.check_room_for_class(self._store)
            stored = self._store.edit(classes.saving(added))
        self._store.wait(stored)
        return _view(added)

    def change(self, request: Request) -> ClassView:
        given = form(request, ClassForm, LARGEST_LIST)

        def replaced(before: Class) -> Class:
            check_version(given.version, version_of(before), "this class")
            return _filled_in(given, before)

        return self._edit(request, replaced)

    def rename(self, request: Request) -> ClassView:
        check_name(name := form(request, ClassChange).name, "name")
        return self._edit(request, lambda before: replace(before, name=name))

    def add_pupil(self, request: Request) -> ClassView:
        given = form(request, PupilForm)
        if given.id is not None:
            raise Refused("id: the box gives a new pupil one")

        def added(before: Class) -> Class:
            if len(before.pupils) >= MOST_PUPILS:
                raise Refused(f"a class has at most {MOST_PUPILS:,} pupils")
            return replace(before, pupils=[*before.pupils, _pupil_of(given, "name")])

        return self._edit(request, added)

    def change_pupil(self, request: Request) -> ClassView:
        given = form(request, PupilChange)
        changes = {name: value for name, value in asdict(given).items() if value is not UNSET}
        if given.name is not UNSET:
            changes.setdefault("first", _first_name(given.name))

        def changed(before: Class) -> Class:
            old = _named_pupil(before, request)
            new = _checked(replace(old, **changes), "name")
            return replace(before, pupils=[new if pupil is old else pupil for pupil in before.pupils])

        return self._edit(request, changed)

    def delete_pupil(self, request: Request) -> ClassView:
        def without(before: Class) -> Class:
            gone = _named_pupil(before, request)
            return replace(before, pupils=[pupil for pupil in before.pupils if pupil is not gone])

        return self._edit(request, without)

    def split(self, request: Request) -> ClassView:
        teams = form(request, Split).teams
        return self._edit(request, lambda before: split_evenly(before, teams, Random()))

    def delete(self, request: Request) -> object:
        def clear_table() -> None:
            if (running := self._states.running) and running.class_id == class_id:
                self._states.put_aside()

        with self._store.editing:
            class_id = classes.load_class(self._store, number(request, "id")).id
            statements = ("DELETE FROM games WHERE class_id = ?", "DELETE FROM classes WHERE id = ?")
            self._stored.erase(deleting(*((sql, (class_id,)) for sql in statements)), clear_table, people=True)
        return OK

    def _edit(self, request: Request, operation: Callable[[Class], Class]) -> ClassView:
        store = self._store
        with store.editing:
            before = classes.load_class(store, number(request, "id"))
            after = operation(before)
            gone = {pupil.id for pupil in before.pupils} - {pupil.id for pupil in after.pupils}
            if gone:
                self._stored.erase(classes.forgetting(after.id, gone), lambda: self._save(after, gone), people=True)
            else:
                self._on_loop.run(lambda: self._save(after, gone))
        store.wait()
        return _view(after)

    def _save(self, whole: Class, gone: set[int]) -> None:
        """On the loop, where the game on the table can be told at the same moment."""
        running = self._states.running
        if running and (lesson := running.game.setup.lesson) and lesson.class_id == whole.id:
            running.game.change_setup(running.game.setup.without_pupils(gone))
            running.game.excuse(seats_away(whole, lesson), self._on_loop.clock())
            running.save(with_summary=bool(gone))
        self._store.edit(classes.saving(whole))
        if gone:
            self._spotlight.clear()
        self._states.note_activity(self._on_loop.clock())
