"""Stored classes. Each edit says what changed, and is applied to the class as it is at that moment."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypedDict

from msgspec.structs import replace

from appliance.actions.class_forms import ClassForm, PupilChange, PupilForm, changed_pupil, filled_in, pupil_of
from appliance.actions.erasing import Eraser
from appliance.actions.on_loop import OnLoop
from appliance.actions.renames import Rename
from appliance.actions.requests import LARGEST_LIST, OK, form, number
from appliance.box.pupils import Pupils
from appliance.box.state_machine import StateMachine
from appliance.classroom.classes import screen_names_by_id, split_evenly
from appliance.classroom.lesson_teams import lesson_setup
from appliance.classroom.overview import ClassView, class_view
from appliance.importing.tables import MOST_PUPILS
from appliance.settings import Settings
from appliance.storage import classes, lessons, pupils
from appliance.storage.classes import Class, Pupil
from appliance.storage.games import unfinished_lessons
from appliance.storage.pupils import Traces
from appliance.storage.store import Change, Store
from appliance.storage.versions import check_version, version_of
from appliance.storage.writer import new_id
from engine.api_types import Request
from engine.game.teams import TeamSetup
from engine.values import NotFound, NotNow, Refused, Value


class Split(Value, frozen=True):
    teams: int


class ClassList(TypedDict):
    """`buttons` is how many the box has, wired and on USB."""

    classes: list[ClassView]
    buttons: int


def _new_names(before: Class, after: Class) -> dict[int, str]:
    """What the screen now calls each pupil whom it called something else."""
    old = screen_names_by_id(before)
    return {pupil: name for pupil, name in screen_names_by_id(after).items() if old.get(pupil, name) != name}


def _named_pupil(whole: Class, request: Request) -> Pupil:
    pupil_id = number(request, "pupil")
    if found := next((pupil for pupil in whole.pupils if pupil.id == pupil_id), None):
        return found
    raise NotFound("there is no such pupil")


class ClassActions:
    def __init__(
        self,
        on_loop: OnLoop,
        states: StateMachine,
        store: Store,
        eraser: Eraser,
        on_box: Pupils,
        settings: Settings,
    ) -> None:
        self._on_loop, self._states, self._store = on_loop, states, store
        self._eraser, self._on_box, self._settings = eraser, on_box, settings

    def all(self, request: Request) -> ClassList:
        return {
            "classes": self._views(*classes.load_classes(self._store)),
            "buttons": len(self._settings.buttons),
        }

    def add(self, request: Request) -> ClassView:
        added = filled_in(form(request, ClassForm, LARGEST_LIST), Class(new_id(), "", []))
        with self._store.editing:
            classes.check_room_for_class(self._store)
            stored = self._store.edit(classes.saving(added))
        self._store.wait(stored)
        return self._views(added)[0]

    def change(self, request: Request) -> ClassView:
        given = form(request, ClassForm, LARGEST_LIST)

        def replaced(before: Class) -> Class:
            check_version(given.version, version_of(before), "this class")
            return filled_in(given, before)

        return self._edit(request, replaced)

    def rename(self, request: Request) -> ClassView:
        given = form(request, Rename)
        return self._edit(request, lambda old: replace(old, name=given.replacing(old.name, "this class's name")))

    def add_pupil(self, request: Request) -> ClassView:
        given = form(request, PupilForm)
        if given.id is not None:
            raise Refused("id: the box gives a new pupil one")

        def added(before: Class) -> Class:
            if len(before.pupils) >= MOST_PUPILS:
                raise Refused(f"a class has at most {MOST_PUPILS:,} pupils")
            return replace(before, pupils=[*before.pupils, pupil_of(given, "name")])

        return self._edit(request, added)

    def change_pupil(self, request: Request) -> ClassView:
        given = form(request, PupilChange)

        def changed(before: Class) -> Class:
            old = _named_pupil(before, request)
            new = changed_pupil(old, given)
            return replace(before, pupils=[new if pupil is old else pupil for pupil in before.pupils])

        return self._edit(request, changed)

    def delete_pupil(self, request: Request) -> ClassView:
        def without(before: Class) -> Class:
            gone = _named_pupil(before, request)
            return replace(before, pupils=[pupil for pupil in before.pupils if pupil is not gone])

        return self._edit(request, without)

    def split(self, request: Request) -> ClassView:
        teams = form(request, Split).teams

        def split(before: Class) -> Class:
            lesson, wired = self._views(before)[0].on_table, len(self._settings.buttons)
            if lesson and lesson.on_buttons and teams > wired:
                raise NotNow(f"teams: the lesson is played on buttons, and the box has {wired}")
            return split_evenly(before, teams, Random())

        return self._edit(request, split)

    def delete(self, request: Request) -> object:
        def clear_table() -> None:
            if (running := self._states.running) and running.class_id == whole.id:
                self._states.put_aside()

        def change(traces: Traces) -> Change:
            parts = pupils.forgetting_class(traces), lessons.forgetting(whole.id)
            return lambda database: [part(database) for part in parts]

        with self._store.editing:
            whole = classes.load_class(self._store, number(request, "id"))
            self._eraser.erase_pupils(request, Traces(whole.id, tuple(whole.pupils)), change, clear_table)
        return OK

    def _edit(self, request: Request, operation: Callable[[Class], Class]) -> ClassView:
        store = self._store
        with store.editing:
            before = classes.load_class(store, number(request, "id"))
            after = operation(before)
            staying = {pupil.id for pupil in after.pupils}
            save = partial(self._save, before, after)
            if gone := tuple(pupil for pupil in before.pupils if pupil.id not in staying):
                self._eraser.erase_pupils(request, Traces(after.id, gone), pupils.forgetting, save)
            else:
                self._on_loop.run(save)
        store.wait()
        return self._views(after)[0]

    def _save(self, before: Class, whole: Class) -> None:
        """On the loop, where the game on the table can be told at the same moment. That may refuse, so it is first."""
        self._states.follow_class(whole)
        self._store.edit(classes.saving(whole))
        if new_names := _new_names(before, whole):
            traces = Traces(whole.id, tuple(pupil for pupil in before.pupils if pupil.id in new_names))
            traces = traces.seen_at(self._on_box.phones())
            self._on_box.rename(new_names)
            self._store.edit(pupils.renaming(traces, new_names))
        self._states.note_activity(self._on_loop.clock())

    def _views(self, *wholes: Class) -> list[ClassView]:
        def on_table() -> tuple[int, TeamSetup | None]:
            running = self._states.running
            is_lesson = running and running.class_id and running.game.phase != "over"
            return running.id if running else 0, lesson_setup(running.game) if running and is_lesson else None

        (game_id, playing), last = self._on_loop.run(on_table), lessons.last_lessons(self._store)
        put_aside = [game for game in unfinished_lessons(self._store) if game.id != game_id]
        buttons, offered = self._settings.buttons, self._settings.offered_buttons
        return [
            replace(
                class_view(whole, buttons, playing, last.get(whole.id)),
                untried=tuple(button for button in buttons if button not in offered),
                unfinished=tuple(game for game in put_aside if game.class_id == whole.id),
            )
            for whole in wholes
        ]
