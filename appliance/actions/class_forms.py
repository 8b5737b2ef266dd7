"""What a request may say about a class or a pupil, and what each is like afterwards."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict, replace

from appliance.actions.conflicts import Was, check_unchanged
from appliance.classroom.classes import given_name
from appliance.importing.tables import MOST_PUPILS
from appliance.storage.classes import Class, Pupil
from appliance.storage.database import new_id
from engine.values import Name, Refused, StoredId, Value, check_name


class PupilForm(Value, frozen=True):
    name: Name
    id: StoredId | None = None
    first: Name | None = None
    team: Name | None = None
    absent: bool = False


class ClassForm(Value, frozen=True):
    """A whole class. With `version`, it is refused if the class has changed since that was read."""

    name: Name
    pupils: Annotated[list[PupilForm], Meta(max_length=MOST_PUPILS)]
    version: int | None = None


class PupilWas(Was, frozen=True):
    first: Name | None = None


class PupilChange(Value, frozen=True):
    """The fields of a pupil to change. A `first` of null goes back to the one that the name gives."""

    name: Name | UnsetType = UNSET
    first: Name | UnsetType | None = UNSET
    team: Name | UnsetType | None = UNSET
    absent: bool | UnsetType = UNSET
    was: PupilWas = PupilWas()


def filled_in(given: ClassForm, before: Class) -> Class:
    check_name(given.name, "name")
    unused = {pupil.id: pupil for pupil in before.pupils}
    pupils = []
    for place, pupil in enumerate(given.pupils):
        if pupil.id is not None and pupil.id not in unused:
            raise Refused(f"pupils[{place}].id: this class has no such pupil, or has them twice")
        pupils.append(pupil_of(pupil, f"pupils[{place}]", None if pupil.id is None else unused.pop(pupil.id)))
    return Class(before.id, given.name, pupils)


def pupil_of(given: PupilForm, field: str, old: Pupil | None = None) -> Pupil:
    first = given.first or _first_for(given.name, old)
    return _checked(Pupil(given.id or new_id(), given.name, first, given.team, given.absent), field)


def changed_pupil(old: Pupil, given: PupilChange) -> Pupil:
    changes = {field: value for field, value in asdict(given).items() if value is not UNSET and field != "was"}
    name = changes.get("name", old.name)
    if given.first is None:
        changes["first"] = given_name(name)
    elif given.first is UNSET and name != old.name:
        changes["first"] = _first_for(name, old)
    new = _checked(replace(old, **changes), "name")
    check_unchanged(given.was.name, old.name, new.name, "this pupil's name")
    check_unchanged(given.was.first, old.first, new.first, "this pupil's name on the screen")
    return new


def _first_for(name: str, old: Pupil | None) -> str:
    """Returns a pupil's name on the screen. One that somebody chose stays, and any other follows the name."""
    return old.first if old and old.first != given_name(old.name) else given_name(name)


def _checked(pupil: Pupil, field: str) -> Pupil:
    for text in filter(None, (pupil.name, pupil.first, pupil.team)):
        check_name(text, field)
    return pupil
