"""Stored games: writing the one on the table, and reading history."""

import secrets
import sqlite3
from concurrent.futures import Future
from datetime import date, datetime

import msgspec

from appliance.storage.store import Store, Unreadable
from engine.game.base import Game
from engine.game.views import BestOfDay, Summary
from engine.games import stored_game, stored_setup
from engine.journal import Fact
from engine.values import NotFound, Value

PAGE = 25
RECORD_KINDS = ("fastest", "closest", "streak")
_encode = msgspec.json.encode


def new_id() -> int:
    """Made without the database, which may be out of reach. It fits in a JavaScript number."""
    return secrets.randbits(52) + 1


class Listed(Value, frozen=True):
    """History is ordered by `seq`. `started` is only a label, since a Pi has no clock battery."""

    seq: int
    id: int
    kind: str
    class_id: int | None
    started: str
    summary: Summary


class RunningGame:
    """A game on the table, and how much of its journal has been handed to the store."""

    def __init__(self, store: Store, game: Game, stored_id: int | None = None) -> None:
        self.game = game
        self.id = stored_id or new_id()
        self.class_id = game.setup.lesson.class_id if game.setup.lesson else None
        self._store = store
        self._saved = len(game.journal) if stored_id else None
        self._finished = bool(stored_id) and game.summary().finished
        self._left_out = not stored_id and store.overflowing

    def unsaved(self) -> list[Fact]:
        return list(self.game.journal[self._saved or 0 :])

    def forget_saved(self) -> None:
        """The database is new, so everything must be written again."""
        self._saved = None

    def save(self, with_summary: bool = False) -> Future[bool] | None:
        """Hands over all that is new as one change, so that a crash cannot part a ruling from what follows from it."""
        facts, first, game_id, setup = self.unsaved(), self._saved or 0, self.id, self.game.setup
        is_new, self._saved = self._saved is None, len(self.game.journal)
        if self._left_out or not (facts or with_summary):
            return None
        summary = self.game.summary() if is_new or with_summary or any(fact.scores for fact in facts) else None
        if summary and not (is_new or with_summary or summary.finished or self._finished):
            summary = None  # each write wears the card, and history asks the table for the running game's
        self._finished = summary.finished if summary else self._finished
        started = datetime.now().isoformat(" ", "minutes")
        public_on = None if self.class_id or setup.calm else started[:10]

        def change(database: sqlite3.Connection) -> None:
            if is_new:
                row = (game_id, setup.game, self.class_id, started, _encode(summary))
                database.execute("INSERT OR IGNORE INTO games VALUES (NULL, ?, ?, ?, ?, ?)", row)
            if is_new or with_summary:
                database.execute("INSERT OR REPLACE INTO setups VALUES (?, ?)", (game_id, stored_setup(setup)))
            rows = [(game_id, place, _encode(fact)) for place, fact in enumerate(facts, first)]
            database.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", rows)
            if summary:
                database.execute("UPDATE games SET summary = ? WHERE id = ?", (_encode(summary), game_id))
                database.execute("DELETE FROM records WHERE game = ?", (game_id,))
                for best in summary.records:
                    rank = -best.amount if best.kind == "streak" else best.amount
                    record = (game_id, best.kind, rank, best.seat, setup.players[best.seat], public_on)
                    database.execute("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?)", record)

        return self._store.write(change)


def load_game(store: Store, game_id: int) -> Game:
    rows = store.read("SELECT kind, body FROM games JOIN setups ON game = id WHERE id = ?", [game_id])
    if not rows:
        raise NotFound("there is no such game")
    facts = store.read("SELECT place, body FROM facts WHERE game = ? ORDER BY place", [game_id])
    try:
        if not facts or facts[-1][0] != len(facts) - 1:
            raise ValueError("part of its journal is missing")
        return stored_game(rows[0][0], rows[0][1], (body for _, body in facts))
    except (ValueError, LookupError, TypeError, msgspec.MsgspecError) as error:
        raise Unreadable(f"that game is damaged: {error}") from None


def list_games(store: Store, before: int | None = None, class_id: int | None = None, most: int = PAGE) -> list[Listed]:
    """Newest first."""
    where, values = ("AND class_id = ?", [class_id]) if class_id else ("", [])
    query = f"SELECT * FROM games WHERE seq < ? {where} ORDER BY seq DESC LIMIT ?"
    rows = store.read(query, [before or 2**62, *values, most])
    try:
        return [Listed(*row[:5], msgspec.json.decode(row[5], type=Summary)) for row in rows]  # type: ignore[call-arg]
    except msgspec.MsgspecError as error:
        raise Unreadable(f"the list of games is damaged: {error}") from None


def best_records(store: Store, day: date | None = None) -> tuple[BestOfDay, ...]:
    """Of all time, or of one day. A day's are shown in public, so they leave out lessons and calm games."""
    where, values = ("AND public_on = ?", [day.isoformat()]) if day else ("", [])
    best = f"SELECT * FROM (SELECT kind, name, abs(rank) FROM records WHERE kind = ? {where} ORDER BY rank LIMIT 1)"
    rows = store.read(" UNION ALL ".join([best] * len(RECORD_KINDS)), [v for k in RECORD_KINDS for v in (k, *values)])
    return tuple(BestOfDay(*row) for row in rows)
