"""Gives a teacher the report of a game or a class, and makes a word list of what was missed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from appliance.actions.base import Actions, route
from appliance.actions.lists import add_list
from appliance.classroom.export import sheets_of
from appliance.classroom.report import Report, make_report
from appliance.classroom.spreadsheets import download
from appliance.storage import lists
from appliance.storage.classes import load_class, load_classes
from appliance.storage.games import Listed, list_games, listed_of
from appliance.storage.lists import ListSummary
from appliance.storage.rows import read_rows
from engine.api_types import Request
from engine.game.base import Game
from engine.games import spec_of
from engine.values import NotFound, NotNow, Refused
from engine.wording import say

REPORTED_GAMES = 200


class _NamedReport(NamedTuple):
    """A report, with the parts of its file's name: the class or else the game, the date, and which games it covers."""

    report: Report
    name: str
    date: str
    which: str

    def as_asked(self, request: Request) -> object:
        match request.arguments.get("format", "json"):
            case "json":
                return self.report
            case "csv" | "xlsx" as file_format:
                return download(sheets_of(self.report), file_format, self.name, f"{self.date} {self.which}")
            case _:
                raise Refused("format: expected csv, xlsx or json")


@dataclass
class ReportActions(Actions):
    load_game: Callable[[int], Game]

    @route("GET /api/games/<id>/report")
    def of_game(self, request: Request, id: int) -> object:
        return self._of_game(id).as_asked(request)

    @route("GET /api/classes/<id>/report")
    def of_class(self, request: Request, id: int) -> object:
        return self._of_class(id).as_asked(request)

    @route("POST /api/games/<id>/report/list")
    def list_from_game(self, id: int) -> ListSummary:
        return self._list_missed(self._of_game(id))

    @route("POST /api/classes/<id>/report/list")
    def list_from_class(self, id: int) -> ListSummary:
        return self._list_missed(self._of_class(id))

    def _of_game(self, game_id: int) -> _NamedReport:
        game = self.load_game(game_id)
        kind, lesson = game.summary().title, game.setup.lesson
        if spec_of(game.setup).outcomes is None:
            raise NotNow(f"{kind} has no reports")
        # Its class may have been lost, and a game that the disk had no room for is only in memory.
        whole = next(iter(load_classes(self.store, lesson.class_id)), None) if lesson else None
        listed = next(iter(read_rows(self.store, "games", "WHERE id = ?", [game_id], listed_of)), None)
        started = listed.started if listed else ""
        title = _dated(say("report.lesson", name=whole.name, kind=kind) if whole else kind, started)
        report = make_report(title, [(say("report.this-game"), game)], whole, with_absent=False)
        which = say("report.file.one-game", number=listed.seq if listed else game_id)
        return _NamedReport(report, whole.name if whole else kind, started[:10], which)

    def _of_class(self, class_id: int) -> _NamedReport:
        whole = load_class(self.store, class_id)
        listed = list_games(self.store, class_id=class_id, most=REPORTED_GAMES)[::-1]
        days = [entry.started[:10] for entry in listed if entry.started] or [""]
        dates = days[0] if days[0] == days[-1] else say("report.dates", first=days[0], last=days[-1])
        report = make_report(_dated(say("report.all-games", name=whole.name), dates), self._games(listed), whole)
        return _NamedReport(report, whole.name, days[-1], say("report.file.all-games"))

    def _games(self, listed: Sequence[Listed]) -> Iterator[tuple[str, Game]]:
        """Loads games one at a time, to spare memory, and passes over any that is deleted meanwhile."""
        for place, entry in enumerate(listed, 1):
            with suppress(NotFound):
                yield f"{place}. {entry.started}".strip(), self.load_game(entry.id)

    def _list_missed(self, named: _NamedReport) -> ListSummary:
        """Stores a report's missed words as a list. A second tap finds the list that the first made."""
        if not (missed := named.report.missed):
            raise NotNow("no word of a list was missed")
        name = ", ".join(filter(None, (say("report.missed-list", name=named.name[:50]), named.date)))
        with self.store.editing:
            for stored in lists.named_like(self.store, name):
                if stored.clues == missed:
                    return stored.summary()
            return add_list(self.store, lists.unused_name(self.store, name), list(missed), missed)


def _dated(title: str, date: str) -> str:
    return say("report.dated", title=title, date=date) if date else title
