"""Keeps the evening's league: a point for each game, and one more for each side that you finished ahead of."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from appliance.runtime import Runtime
from appliance.storage.games import RunningGame
from appliance.storage.key_values import read_value, write_value
from appliance.storage.store import Store
from engine.game.characters import Characters
from engine.game.views import LeagueRow
from engine.values import SECOND, Nanos
from engine.wording import say

EVENING_ENDS_SECONDS = 6 * 3600
"""After this long with no game, the next one starts a new league."""
ROWS_SHOWN, _ROWS_KEPT = 8, 500


class _Standings(Struct):
    """The stored league. `last` is what the game `last_id` added to `rows`, since its ending can still be undone.

    `at` is when that was, in seconds since 1970, or 0 if the box did not know.
    """

    at: float = 0
    games: int = 0
    rows: list[LeagueRow] = []
    last_id: int = 0
    last: list[LeagueRow] = []
    knows_pupils: bool = False
    cleared_at: int = 0
    """The id of the last game before the host cleared the league. Its podium may still be on show."""


class League:
    """The league of the evening's games.

    Pupils are known by their ids, and others by their names. Lessons, calm games and games alone do not count.
    """

    def __init__(self, store: Store, runtime: Runtime, characters: Characters) -> None:
        self._store, self._clock, self._calendar = store, runtime.clock, runtime.calendar
        self._characters = characters
        self._standings = read_value(store, "league", _Standings())
        self._played: Nanos | None = None
        self._resumed: Nanos | None = None

    def begin(self, running: RunningGame | None) -> None:
        """Takes the game that the start found. With no date, only an unfinished one shows that the evening goes on."""
        if running and running.game.phase != "over":
            self._resumed = self._clock()

    @property
    def games(self) -> int:
        return self._standings.games if self._is_tonight else 0

    @property
    def leaders(self) -> tuple[LeagueRow, ...]:
        return tuple(self._standings.rows[:ROWS_SHOWN]) if self._is_tonight else ()

    @property
    def pupils(self) -> set[int]:
        return {row.pupil for row in (*self._standings.rows, *self._standings.last) if row.pupil}

    def follow(self, running: RunningGame | None) -> None:
        """Counts a game that is over, and takes back one whose ending has been undone."""
        if running is None or running.id == self._standings.cleared_at:
            return
        results, standings = _results(running, self._characters), self._standings
        if running.id == standings.last_id and results != standings.last:
            self._add(standings.last, -1)
        elif running.id != standings.last_id and results:
            self._standings = standings if self._is_tonight else _Standings()
        else:
            return
        self._add(results, 1)
        self._played, now = self._clock(), self._calendar.now()
        self._standings.at, self._standings.last_id, self._standings.last = (
            now.timestamp() if now else 0,
            running.id,
            results,
        )
        self.save()

    def rename(self, old: str, new: str | None, pupil: int | None = None) -> None:
        """Renames a player, or with no new name strikes them off."""
        self._rename(lambda row: new if (row.name, row.pupil) == (old, pupil) else row.name)

    def recognise(self, pupils: Mapping[str, int]) -> None:
        """Notes which rows of a format 3 league are pupils', by their names."""
        if not self._standings.knows_pupils:
            for rows in (self._standings.rows, self._standings.last):
                rows[:] = [replace(row, pupil=pupils.get(row.name)) for row in rows]

    def rename_pupils(self, names: Mapping[int, str | None]) -> None:
        self._rename(lambda row: names.get(row.pupil or 0, row.name))

    def clear(self) -> None:
        self._standings = _Standings(cleared_at=self._standings.last_id or self._standings.cleared_at)
        self.save()

    def save(self) -> None:
        self._standings.knows_pupils = True
        write_value(self._store, "league", self._standings)

    @property
    def _is_tonight(self) -> bool:
        if self._played is None and self._standings.at and (now := self._calendar.now()):
            return now.timestamp() - self._standings.at < EVENING_ENDS_SECONDS
        since = self._resumed if self._played is None else self._played
        return since is not None and self._clock() - since < EVENING_ENDS_SECONDS * SECOND

    def _rename(self, name_of: Callable[[LeagueRow], str | None]) -> None:
        for rows in (self._standings.rows, self._standings.last):
            rows[:] = [replace(row, name=name) for row in rows if (name := name_of(row))]
        self.save()

    def _add(self, results: list[LeagueRow], times: int) -> None:
        standings = self._standings
        rows = {row.pupil or row.name.casefold(): row for row in standings.rows}
        for new in results:
            old = rows.get(who := new.pupil or new.name.casefold(), replace(new, points=0, wins=0))
            rows[who] = replace(new, points=old.points + times * new.points, wins=old.wins + times * new.wins)
        ranked = sorted((row for row in rows.values() if row.points > 0), key=lambda row: (-row.points, -row.wins))
        standings.rows, standings.games = ranked[:_ROWS_KEPT], max(0, standings.games + times * bool(results))


def _results(running: RunningGame, characters: Characters) -> list[LeagueRow]:
    game, setup = running.game, running.game.setup
    if game.phase != "over" or running.class_id or setup.calm:
        return []
    summary, places, looks = game.summary(), game.view(0).places, characters.looks_by_seat(game.buttons)
    people = [side for side, seats in enumerate(setup.sides) if any(game.buttons[seat] is not None for seat in seats)]
    if len(people) < 2 or not summary.scored or not (any(summary.scores) or len(summary.winners) == 1):
        return []
    points = {side: 1 + sum(places[side] < places[other] for other in people) for side in people}
    pupils = dict(enumerate(setup.pupils))
    return [
        LeagueRow(setup.players[seat], looks[seat], points[side], int(side in summary.winners), pupils.get(seat))
        for side in people
        for seat in setup.sides[side]
        if setup.players[seat] != say("name.removed")
    ]
