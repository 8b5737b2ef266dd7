"""Shows past games, takes them up again, and deletes them."""

import io
from dataclasses import dataclass
from typing import TypedDict

import msgspec
from msgspec.structs import replace

from appliance.actions.base import Actions, route
from appliance.actions.erasing import Eraser
from appliance.box.highlights import Spotlight
from appliance.storage.classes import load_class
from appliance.storage.games import PAGE, Listed, best_records, list_games, load_game
from engine.api_types import Download
from engine.game.base import Game
from engine.game.race import RaceGame
from engine.game.views import BestOfDay, PhotoFinish, Summary
from engine.games import GAMES, copy_of, history_of, scenario_of, spec_of
from engine.timing.facts import Raced
from engine.values import Index, NotFound, NotNow, StoredId, Value


class SpotlightForm(Value, frozen=True):
    game: StoredId
    turn: Index


class GameList(TypedDict):
    """A page of history. `on_table` is the running game's id, and `reports` are the kinds of game that have one."""

    games: list[Listed]
    on_table: int
    more: bool
    records: tuple[BestOfDay, ...]
    reports: list[str]


class GameDetails(TypedDict):
    """One game in history. `story` is its own account of itself."""

    kind: str
    variant: str | None
    players: tuple[str, ...]
    summary: Summary
    story: object
    report: bool


@dataclass
class HistoryActions(Actions):
    eraser: Eraser
    spotlight: Spotlight

    def game(self, game_id: int) -> Game:
        """Returns a copy of a game, which this thread may keep. The running one is found even if the disk is full."""
        running = self.loop.run(lambda: (game := self._running(game_id)) and copy_of(game))
        return running or load_game(self.store, game_id)

    @route("GET /api/games")
    def games(self, before: int, class_id: int) -> GameList:
        def look() -> tuple[int, Summary | None]:
            running = self.states.running
            return (running.id, running.game.summary()) if running else (0, None)

        listed, records = list_games(self.store, before, class_id), best_records(self.store)
        running_id, summary = self.loop.run(look)
        return GameList(
            games=[replace(game, summary=summary) if game.id == running_id else game for game in listed],
            on_table=running_id,
            more=len(listed) == PAGE,
            records=records,
            reports=[kind for kind, spec in GAMES.items() if spec.outcomes],
        )

    @route("GET /api/games/<id>")
    def details(self, id: int) -> GameDetails:
        game = self.game(id)
        return GameDetails(
            kind=game.setup.game,
            variant=getattr(game.setup, "variant", None),
            players=game.setup.players,
            summary=game.summary(),
            story=history_of(game),
            report=spec_of(game.setup).outcomes is not None,
        )

    @route("GET /api/games/<id>/scenario")
    def scenario(self, id: int) -> Download:
        content = msgspec.json.encode(scenario_of(self.game(id)))
        return Download(io.BytesIO(content), "application/json", f"game-{id}.json")

    @route("POST /api/games/<id>/take-up")
    def take_up(self, id: int) -> None:
        def start() -> None:
            if self._running(id):
                raise NotNow("that game is already being played")
            self.states.take_up(game, id)
            if whole:
                self.follow_class(whole)

        with self.store.editing:  # or a pupil who is deleted at this moment would be in the game
            game = load_game(self.store, id)
            if game.summary().finished:
                raise NotNow("that game is finished")
            lesson = game.setup.lesson
            whole = load_class(self.store, lesson.class_id) if lesson else None
            self.loop.run(start)
        self.store.wait()

    @route("POST /api/spotlight")
    def show_finish(self, form: SpotlightForm) -> None:
        def find_race() -> tuple[PhotoFinish, bool]:
            game = self.game(form.game)
            raced = next((one for one in game.journal.facts if isinstance(one, Raced) and one.turn == form.turn), None)
            if raced is None or not isinstance(game, RaceGame):
                raise NotFound("turn: that game has no such race")
            return PhotoFinish(race=game.photo_finish(raced), players=game.setup.players), game.setup.has_pupils

        def pause() -> None:
            if (game := self.states.game) and self.is_game_on():
                game.pause("host", self.runtime.clock())

        find_race()  # refuses a wrong race before anything changes
        self.loop.run(pause)  # the picture covers the card; and a pause writes down the last race's late presses
        finish, has_pupils = find_race()
        self.loop.run(lambda: self.spotlight.show(finish, has_pupils))

    @route("DELETE /api/games/<id>")
    def delete(self, id: int) -> None:
        if not self.store.read("SELECT 1 FROM games WHERE id = ?", [id]):
            raise NotFound("there is no such game")
        self.eraser.erase(
            lambda database: database.execute("DELETE FROM games WHERE id = ?", [id]),
            first=lambda: self.states.put_aside() if self._running(id) else None,
            depth="rows",
        )

    @route("DELETE /api/games")
    def delete_all(self) -> None:
        self.eraser.erase(lambda database: database.execute("DELETE FROM games"), first=self.states.put_aside)

    def _running(self, game_id: int) -> Game | None:
        """Returns the running game, if it has this id."""
        running = self.states.running
        return running.game if running and running.id == game_id else None
