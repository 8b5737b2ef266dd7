"""A teacher's reports. Their code is imported on first use."""

import io
from collections.abc import Iterable

from appliance.actions.requests import number
from appliance.actions.stored import StoredGames
from appliance.storage.classes import Class, load_class, load_classes
from appliance.storage.games import list_games
from appliance.storage.store import Store
from engine.game.base import Game
from engine.games import GAMES
from engine.ports import Download, Request
from engine.values import NotNow, Refused
from engine.wording import say

REPORTED_GAMES = 200
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class ReportActions:
    def __init__(self, store: Store, stored: StoredGames) -> None:
        self._store, self._stored = store, stored

    def of_game(self, request: Request) -> object:
        game = self._stored.game(number(request, "id"))
        if GAMES[game.setup.game].outcomes is None:
            raise NotNow(f"{game.summary().title} has no reports")
        lesson = game.setup.lesson
        whole = (
            next(iter(load_classes(self._store, lesson.class_id)), None) if lesson else None
        )  # it may have been lost
        title = say("report.one-game", name=whole.name if whole else game.summary().title)
        return _report(request, title, [(say("report.this-game"), game)], whole)

    def of_class(self, request: Request) -> object:
        whole = load_class(self._store, number(request, "id"))
        listed = reversed(list_games(self._store, class_id=whole.id, most=REPORTED_GAMES))
        games = ((f"{n}. {entry.started}", self._stored.game(entry.id)) for n, entry in enumerate(listed, 1))
        return _report(request, say("report.all-games", name=whole.name), games, whole)


def _report(request: Request, title: str, games: Iterable[tuple[str, Game]], whole: Class | None) -> object:
    from appliance.classroom import export
    from appliance.classroom.report import make_report

    report = make_report(title, games, whole)
    match request.arguments.get("format", "json"):
        case "csv":
            return Download(io.BytesIO(export.as_csv(report)), "text/csv", "report.csv")
        case "xlsx":
            return Download(io.BytesIO(export.as_xlsx(report)), _XLSX, "report.xlsx")
        case "json":
            return report
        case _:
            raise Refused("format: expected csv, xlsx or json")
