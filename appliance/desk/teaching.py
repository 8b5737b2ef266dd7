"""Classes, word lists and reports."""

import io
from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from appliance.classroom import classes, export, lists
from appliance.classroom.classes import Class, Pupil
from appliance.classroom.reader import read_apart
from appliance.classroom.report import Report, make_report
from appliance.classroom.roster import MOST_PUPILS, Roster
from appliance.classroom.tables import LARGEST_FILE
from appliance.classroom.word_list import WordList
from appliance.desk.call import OK, Call
from appliance.desk.history import erase, game_of
from appliance.files import MEGABYTE
from appliance.storage.games import list_games, new_id
from engine.game.commands import Command
from engine.penguin import setup as penguin
from engine.penguin.game import PenguinGame
from engine.ports import Download
from engine.values import Name, NotFound, NotNow, Refused, StoredId, Value, check_name

REPORTED_GAMES = 200
LARGEST_LIST = 6 * MEGABYTE
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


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


class ListForm(Value, frozen=True):
    name: Name
    words: penguin.WordList


def preview_roster(call: Call) -> object:
    return read_apart(Roster, call.data(LARGEST_FILE), call.arguments.get("sheet"), call.arguments.get("columns"))


def preview_words(call: Call) -> object:
    return read_apart(WordList, call.data(LARGEST_FILE), call.arguments.get("sheet"), call.arguments.get("column"))


def all_classes(call: Call) -> object:
    return {"classes": classes.load_classes(call.store)}


def _filled_in(call: Call, class_id: int, known: set[int]) -> Class:
    form = call.json(ClassForm, LARGEST_LIST)
    check_name(form.name, "name")
    pupils, unused = [], set(known)
    for place, pupil in enumerate(form.pupils):
        for text in filter(None, (pupil.name, pupil.first, pupil.team)):
            check_name(text, f"pupils[{place}]")
        if pupil.id is not None and pupil.id not in unused:
            raise Refused(f"pupils[{place}].id: this class has no such pupil, or has them twice")
        unused.discard(pupil.id or 0)
        pupils.append(
            Pupil(pupil.id or new_id(), pupil.name, pupil.first or pupil.name.split()[0], pupil.team, pupil.absent)
        )
    return Class(class_id, form.name, pupils)


def add_class(call: Call) -> object:
    classes.check_room_for_class(call.store)
    added = _filled_in(call, new_id(), set())
    call.write(classes.saving(added))
    return added


def change_class(call: Call) -> object:
    before = classes.load_class(call.store, call.number("id"))
    return _save_class(call, before, _filled_in(call, before.id, {pupil.id for pupil in before.pupils}))


def delete_pupil(call: Call) -> object:
    before = classes.load_class(call.store, call.number("id"))
    after = replace(before, pupils=[pupil for pupil in before.pupils if pupil.id != call.number("pupil")])
    if after == before:
        raise NotFound("there is no such pupil")
    return _save_class(call, before, after)


def split_class(call: Call) -> object:
    before = classes.load_class(call.store, call.number("id"))
    return _save_class(call, before, classes.split_evenly(before, call.json(Split).teams, Random()))


def _save_class(call: Call, before: Class, after: Class) -> Class:
    gone = {pupil.id for pupil in before.pupils} - {pupil.id for pupil in after.pupils}
    here = {pupil.id for pupil in after.present}

    def tell_the_table() -> None:
        sitting = call.box.floor.sitting
        if sitting and sitting.class_id == before.id and isinstance(game := sitting.game, PenguinGame):
            game.table.setup = classes.without(game.setup, gone)
            away = tuple(seat for seat, pupil in enumerate(game.setup.pupils) if pupil not in here)
            if not game.summary().finished:
                game.command(Command("excuse", seats=away), call.box.clock())
        call.store.write(classes.saving(after))
        if gone:
            call.box.spotlight = None
            call.store.write(classes.forgetting(before.id, gone))

    call.change(tell_the_table)
    if gone:
        erase(call)
    return after


def delete_class(call: Call) -> object:
    box, class_id = call.box, classes.load_class(call.store, call.number("id")).id
    call.on_loop(lambda: box.lifecycle.put_aside() if getattr(box.floor.sitting, "class_id", 0) == class_id else None)
    return erase(
        call, ("DELETE FROM games WHERE class_id = ?", (class_id,)), ("DELETE FROM classes WHERE id = ?", (class_id,))
    )


def word_lists(call: Call) -> object:
    return {"lists": lists.all_lists(call.store)}


def add_list(call: Call) -> object:
    form = call.json(ListForm, LARGEST_LIST)
    check_name(form.name, "name")
    if not form.words:
        raise Refused("words: the list is empty")
    list_id, change = lists.adding(call.store, form.name, list(form.words))
    call.write(change)
    return {"id": list_id}


def delete_list(call: Call) -> object:
    list_id = call.number("id")
    lists.words_of(call.store, list_id)
    call.write(lambda database: database.execute("DELETE FROM word_lists WHERE id = ?", (list_id,)))
    return OK


def game_report(call: Call) -> object:
    game = game_of(call, call.number("id"))
    if not isinstance(game, PenguinGame):
        raise NotNow("only Penguin Panic has reports")
    whole = classes.load_class(call.store, game.setup.class_id) if game.setup.class_id else None
    title = f"{whole.name if whole else game.summary().title}: one game"
    return _in_format(call, make_report(title, [("This game", game)], whole))


def class_report(call: Call) -> object:
    whole = classes.load_class(call.store, call.number("id"))
    listed = reversed(list_games(call.store, class_id=whole.id, most=REPORTED_GAMES))
    games = ((f"{n}. {entry.started}", game_of(call, entry.id)) for n, entry in enumerate(listed, 1))
    played = ((label, game) for label, game in games if isinstance(game, PenguinGame))
    return _in_format(call, make_report(f"{whole.name}: all games", played, whole))


def _in_format(call: Call, report: Report) -> object:
    match call.arguments.get("format", "json"):
        case "csv":
            return Download(io.BytesIO(export.as_csv(report)), "text/csv", "report.csv")
        case "xlsx":
            return Download(io.BytesIO(export.as_xlsx(report)), _XLSX, "report.xlsx")
        case "json":
            return report
        case _:
            raise Refused("format: expected csv, xlsx or json")
