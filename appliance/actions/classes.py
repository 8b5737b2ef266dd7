"""Lists and edits stored classes. Each edit says what changed, and is applied to the class as it is at that moment."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TypedDict

from msgspec.structs import replace

from appliance.actions.base import Actions, read_form, read_number, route
from appliance.actions.class_forms import ClassForm, PupilChange, PupilForm, changed_pupil, filled_in, pupil_of
from appliance.actions.class_views import ClassView, planned_teams, running_lesson
from appliance.actions.conflicts import Rename, check_version, version_of
from appliance.actions.erasing import Eraser
from appliance.box.player_names import Pupils
from appliance.classroom.classes import screen_names, screen_names_by_id, spare_team_name, split_evenly
from appliance.classroom.lesson_teams import lesson_setup
from appliance.files import MEGABYTE
from appliance.importing.tables import MOST_PUPILS
from appliance.storage import classes, pupils
from appliance.storage.classes import Class, Pupil
from appliance.storage.database import new_id
from appliance.storage.games import unfinished_lessons
from appliance.storage.pupils import Traces
from engine.api_types import Request
from engine.game.teams import TeamSetup
from engine.values import NotFound, NotNow, Refused, Value

LARGEST_CLASS = 6 * MEGABYTE


class Split(Value, frozen=True):
    teams: int


class ClassList(TypedDict):
    """Every class, and how many buttons the box has, wired and on USB."""

    classes: list[ClassView]
    buttons: int


def _find_pupil(whole: Class, pupil_id: int) -> Pupil:
    if found := next((pupil for pupil in whole.pupils if pupil.id == pupil_id), None):
        return found
    raise NotFound("there is no such pupil")


@dataclass
class ClassActions(Actions):
    eraser: Eraser
    on_box: Pupils

    @route("GET /api/classes")
    def all(self) -> ClassList:
        return ClassList(classes=self._views(*classes.load_classes(self.store)), buttons=len(self.settings.buttons))

    @route("POST /api/classes")
    def add(self, request: Request) -> ClassView:
        added = filled_in(read_form(request, ClassForm, LARGEST_CLASS), Class(new_id(), "", []))
        with self.store.editing:
            classes.check_room_for_class(self.store)
            stored = self.store.edit(classes.saving(added))
        self.store.wait(stored)
        return self._views(added)[0]

    @route("PUT /api/classes/<id>")
    def change(self, request: Request) -> ClassView:
        form = read_form(request, ClassForm, LARGEST_CLASS)

        def replaced(before: Class) -> Class:
            check_version(form.version, version_of(before), "this class")
            return filled_in(form, before)

        return self._edit(request, replaced)

    @route("PATCH /api/classes/<id>")
    def rename(self, request: Request, form: Rename) -> ClassView:
        return self._edit(request, lambda old: replace(old, name=form.replacing(old.name, "this class's name")))

    @route("POST /api/classes/<id>/pupils")
    def add_pupil(self, request: Request, form: PupilForm) -> ClassView:
        if form.id is not None:
            raise Refused("id: the box gives a new pupil one")

        def added(before: Class) -> Class:
            if len(before.pupils) >= MOST_PUPILS:
                raise Refused(f"a class has at most {MOST_PUPILS:,} pupils")
            return replace(before, pupils=[*before.pupils, pupil_of(form, "name")])

        return self._edit(request, added)

    @route("PATCH /api/classes/<id>/pupils/<pupil>")
    def change_pupil(self, request: Request, form: PupilChange, pupil: int) -> ClassView:
        def changed(before: Class) -> Class:
            old = _find_pupil(before, pupil)
            return replace(before, pupils=[changed_pupil(old, form) if one is old else one for one in before.pupils])

        return self._edit(request, changed)

    @route("DELETE /api/classes/<id>/pupils/<pupil>")
    def delete_pupil(self, request: Request, pupil: int) -> ClassView:
        def without(before: Class) -> Class:
            gone = _find_pupil(before, pupil)
            return replace(before, pupils=[one for one in before.pupils if one is not gone])

        return self._edit(request, without)

    @route("POST /api/classes/<id>/split")
    def split(self, request: Request, form: Split) -> ClassView:
        def split(before: Class) -> Class:
            lesson, wired = self._views(before)[0].on_table, len(self.settings.buttons)
            if lesson and lesson.on_buttons and form.teams > wired:
                raise NotNow(f"teams: the lesson is played on buttons, and the box has {wired}")
            return split_evenly(before, form.teams, Random())

        return self._edit(request, split)

    @route("DELETE /api/classes/<id>")
    def delete(self, request: Request, id: int) -> None:
        def put_lesson_aside() -> None:
            if (running := self.states.running) and running.class_id == id:
                self.states.put_aside()

        with self.store.editing:
            traces = Traces(id, tuple(classes.load_class(self.store, id).pupils))
            self.eraser.erase_pupils(request, traces, pupils.forgetting_class, put_lesson_aside)

    def _edit(self, request: Request, operation: Callable[[Class], Class]) -> ClassView:
        """Applies an operation to the class that the path names, and erases any pupil whom it takes out."""
        with self.store.editing:
            before = classes.load_class(self.store, read_number(request, "id"))
            after = operation(before)
            staying = {pupil.id for pupil in after.pupils}
            save = partial(self._save, before, after)
            if gone := tuple(pupil for pupil in before.pupils if pupil.id not in staying):
                self.eraser.erase_pupils(request, Traces(after.id, gone), pupils.forgetting, save)
            else:
                self.loop.run(save)
        self.store.wait()
        return self._views(after)[0]

    def _save(self, before: Class, after: Class) -> None:
        """Stores a class on the loop, so that a running lesson follows it at the same moment."""
        self.follow_class(after)  # it may refuse, so it is first
        self.store.edit(classes.saving(after))
        old_names = screen_names_by_id(before)
        if renamed := {id: name for id, name in screen_names_by_id(after).items() if old_names.get(id, name) != name}:
            traces = Traces(after.id, tuple(pupil for pupil in before.pupils if pupil.id in renamed))
            traces = traces.seen_at(self.on_box.phones())
            self.on_box.rename(renamed)
            self.store.edit(pupils.renaming(traces, renamed))
        self.states.note_activity(self.runtime.clock())

    def _views(self, *wholes: Class) -> list[ClassView]:
        def look() -> tuple[int, TeamSetup | None]:
            running = self.states.running
            is_lesson = running and running.class_id and running.game.phase != "over"
            return running.id if running else 0, lesson_setup(running.game) if running and is_lesson else None

        (game_id, lesson), last = self.loop.run(look), classes.last_lessons(self.store)
        put_aside = [game for game in unfinished_lessons(self.store) if game.id != game_id]
        buttons, offered = self.settings.buttons, self.settings.offered_buttons
        return [
            ClassView(
                id=whole.id,
                name=whole.name,
                pupils=whole.pupils,
                screen_names=screen_names(whole.pupils),
                version=version_of(whole),
                teams=planned_teams(whole, buttons),
                spare_team=spare_team_name(whole),
                on_table=running_lesson(whole, lesson) if lesson and lesson.class_id == whole.id else None,
                last_lesson=last.get(whole.id),
                untried=tuple(button for button in buttons if button not in offered),
                unfinished=tuple(game for game in put_aside if game.class_id == whole.id),
            )
            for whole in wholes
        ]
