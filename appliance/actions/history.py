"""Past games: looking at them, taking them up again, and deleting them."""

import io
from typing import TypedDict

import msgspec
from msgspec.structs import replace

from appliance.actions.erasing import Eraser, deleting
from appliance.actions.on_loop import OnLoop
from appliance.actions.requests import OK, form, number
from appliance.actions.stored import StoredGames
from appliance.box.spotlight import Spotlight
from appliance.box.state_machine import StateMachine
from appliance.storage.classes import load_class
from appliance.storage.games import PAGE, Listed, best_records, list_games, load_game
from appliance.storage.store import Store
from engine.api_types import Download, Request
from engine.game.views import BestOfDay, PhotoFinish, Summary
from engine.games import GAMES
from engine.values import Index, NotFound, NotNow, StoredId, Value


class SpotlightForm(Value, frozen=True):
    game: StoredId
    turn: Index


class GameList(TypedDict):
    """`reports` are the kinds of game that have one."""

    games: list[Listed]
    on_table: int
    more: bool
    records: tuple[BestOfDay, ...]
    reports: list[str]


class GameDetails(TypedDict):
    """`story` is the game's own account of itself."""

    kind: str
    players: tuple[str, ...]
    summary: Summary
    story: object
    report: bool


def _json_download(value: object, name: str) -> Download:
    return Download(io.BytesIO(msgspec.json.encode(value)), "application/json", name)


class HistoryActions:
    def __init__(
        self,
        on_loop: OnLoop,
        states: StateMachine,
        store: Store,
        stored: StoredGames,
        eraser: Eraser,
        spotlight: Spotlight,
    ) -> None:
        self._on_loop, self._states, self._store = on_loop, states, store
        self._stored, self._eraser, self._spotlight = stored, eraser, spotlight

    def games(self, request: Request) -> GameList:
        with self._store.one_connection():
            listed = list_games(self._store, number(request, "before"), number(request, "class_id"))
            records = best_records(self._store)
        on_table, summary = self._on_loop.run(self._on_table)
        return GameList(
            games=[replace(game, summary=summary) if game.id == on_table else game for game in listed],
            on_table=on_table,
            more=len(listed) == PAGE,
            records=records,
            reports=[kind for kind, spec in GAMES.items() if spec.outcomes],
        )

    def details(self, request: Request) -> GameDetails:
        game = self._stored.game(number(request, "id"))
        kind, players = game.setup.game, game.setup.players
        report = GAMES[kind].outcomes is not None
        return GameDetails(kind=kind, players=players, summary=game.summary(), story=game.story(), report=report)

    def scenario(self, request: Request) -> Download:
        game_id = number(request, "id")
        return _json_download(self._stored.game(game_id).scenario(), f"game-{game_id}.json")

    def take_up(self, request: Request) -> object:
        game_id = number(request, "id")

        def start() -> None:
            if self._is_on_table(game_id):
                raise NotNow("that game is on the table already")
            self._states.take_up(game, game_id)
            if whole:
                self._states.follow_class(whole)

        with self._store.editing:  # or a pupil who is deleted at this moment would be in the game
            game = load_game(self._store, game_id)
            if game.summary().finished:
                raise NotNow("that game is finished")
            lesson = game.setup.lesson
            whole = load_class(self._store, lesson.class_id) if lesson else None
            self._on_loop.run(start)
        self._store.wait()
        return OK

    def show_finish(self, request: Request) -> object:
        wanted = form(request, SpotlightForm)

        def pause() -> None:
            game = self._states.game
            if game and game.phase not in ("paused", "over"):
                game.pause("host", self._on_loop.clock())

        self._photo_finish(wanted)  # refuses a wrong race before anything changes
        self._on_loop.run(pause)  # the picture covers the card; and a pause writes down the last race's late presses
        finish, has_pupils = self._photo_finish(wanted)
        self._on_loop.run(lambda: self._spotlight.show(finish, has_pupils))
        return OK

    def delete(self, request: Request) -> object:
        game_id = number(request, "id")
        if not self._store.read("SELECT 1 FROM games WHERE id = ?", [game_id]):
            raise NotFound("there is no such game")
        self._eraser.erase(
            deleting(("DELETE FROM games WHERE id = ?", (game_id,))),
            first=lambda: self._states.put_aside() if self._is_on_table(game_id) else None,
            depth="rows",
        )
        return OK

    def delete_all(self, request: Request) -> object:
        self._eraser.erase(deleting(("DELETE FROM games", ())), first=self._states.put_aside)
        return OK

    def _on_table(self) -> tuple[int, Summary | None]:
        running = self._states.running
        return (running.id, running.game.summary()) if running else (0, None)

    def _is_on_table(self, game_id: int) -> bool:
        running = self._states.running
        return running is not None and running.id == game_id

    def _photo_finish(self, wanted: SpotlightForm) -> tuple[PhotoFinish, bool]:
        """Gives the race, and whether its game has pupils."""
        game = self._stored.game(wanted.game)
        if (race := game.race(wanted.turn)) is None:
            raise NotFound("turn: that game has no such race")
        return PhotoFinish(race=race, players=game.setup.players), game.setup.has_pupils
