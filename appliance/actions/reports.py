"""A teacher's reports. Their code is imported on first use."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from appliance.actions.lists import keep_list
from appliance.actions.requests import number
from appliance.actions.stored import StoredGames
from appliance.classroom import lists
from appliance.storage.classes import load_class, load_classes
from appliance.storage.games import Listed, list_games, listed_of
from appliance.storage.rows import read_rows
from appliance.storage.store import Store
from engine.api_types import Request
from engine.game.base import Game
from engine.games import GAMES
from engine.values import NotFound, NotNow, Refused
from engine.wording import say

if TYPE_CHECKING:
    from appliance.classroom.report import Report

REPORTED_GAMES = 200


class _Made(NamedTuple):
    """`name` is the class's, or else the game's. `which` follows it in a file's name, and tells its reports apart."""

    report: "Report"
    name: str
    date: str
    which: str


class ReportActions:
    def __init__(self, store: Store, stored: StoredGames) -> None:
        self._store, self._stored = store, stored

    def of_game(self, request: Request) -> object:
        return _in_format(self._of_game(request), request)

    def of_class(self, request: Request) -> object:
        return _in_format(self._of_class(request), request)

    def list_from_game(self, request: Request) -> lists.ListSummary:
        return self._keep_missed(self._of_game(request))

    def list_from_class(self, request: Request) -> lists.ListSummary:
        return self._keep_missed(self._of_class(request))

    def _of_game(self, request: Request) -> _Made:
        from appliance.classroom.report import make_report

        game = self._stored.game(game_id := number(request, "id"))
        kind, lesson = game.summary().title, game.setup.lesson
        if GAMES[game.setup.game].outcomes is None:
            raise NotNow(f"{kind} has no reports")
        # Its class may have been lost, and a game that the disk had no room for is only on the table.
        whole = next(iter(load_classes(self._store, lesson.class_id)), None) if lesson else None
        listed = next(iter(read_rows(self._store, "games", "WHERE id = ?", [game_id], listed_of)), None)
        started = listed.started if listed else ""
        name = say("report.lesson", name=whole.name, kind=kind) if whole else kind
        title = _dated(name, started)
        report = make_report(title, [(say("report.this-game"), game)], whole, with_absent=False)
        which = say("report.file.one-game", number=listed.seq if listed else game_id)
        return _Made(report, whole.name if whole else kind, started[:10], which)

    def _of_class(self, request: Request) -> _Made:
        from appliance.classroom.report import make_report

        whole = load_class(self._store, number(request, "id"))
        listed = list_games(self._store, class_id=whole.id, most=REPORTED_GAMES)[::-1]
        days = [entry.started[:10] for entry in listed if entry.started] or [""]
        dates = days[0] if days[0] == days[-1] else say("report.dates", first=days[0], last=days[-1])
        report = make_report(_dated(say("report.all-games", name=whole.name), dates), self._games(listed), whole)
        return _Made(report, whole.name, days[-1], say("report.file.all-games"))

    def _games(self, listed: Sequence[Listed]) -> Iterator[tuple[str, Game]]:
        """One at a time, to spare memory. One may be deleted meanwhile."""
        for place, entry in enumerate(listed, 1):
            with suppress(NotFound):
                yield f"{place}. {entry.started}".strip(), self._stored.game(entry.id)

    def _keep_missed(self, made: _Made) -> lists.ListSummary:
        """A second tap finds the list that the first made."""
        if not (missed := made.report.missed):
            raise NotNow("no word of a list was missed")
        name = ", ".join(filter(None, (say("report.missed-list", name=made.name[:50]), made.date)))
        with self._store.editing:
            for kept in lists.named_like(self._store, name):
                if kept.clues == missed:
                    return lists.summary_of(kept)
            return keep_list(self._store, lists.unused_name(self._store, name), list(missed), missed)


def _dated(title: str, date: str) -> str:
    return say("report.dated", title=title, date=date) if date else title


def _in_format(made: _Made, request: Request) -> object:
    from appliance.classroom.export import sheets_of
    from appliance.classroom.spreadsheets import download

    match request.arguments.get("format", "json"):
        case "json":
            return made.report
        case "csv" | "xlsx" as file_format:
            return download(sheets_of(made.report), file_format, made.name, f"{made.date} {made.which}")
        case _:
            raise Refused("format: expected csv, xlsx or json")
