"""Writes the running game as it goes, and reads past games and their records."""

import sqlite3
from collections.abc import Sequence
from concurrent.futures import Future

import msgspec

from appliance.clock import Calendar
from appliance.storage.checksums import Row, checked, insert
from appliance.storage.commits import Uncounted
from appliance.storage.database import new_id
from appliance.storage.rows import UNREADABLE, read_rows, setting_aside
from appliance.storage.store import Store, Unreadable
from engine.facts import Fact
from engine.game.base import Game
from engine.game.views import BestOfDay, Summary
from engine.games import stored_game, stored_setup
from engine.values import NotFound, Value
from engine.wording import say

PAGE = 25
MOST_UNSAVED = 200
"""Facts that can wait are written by themselves once there are this many."""
RECORD_KINDS = ("fastest", "closest", "streak")
_encode = msgspec.json.encode


class Listed(Value, frozen=True):
    """A game's line in history, which is ordered by `seq`. `started` is only a label, and is empty with no date."""

    seq: int
    id: int
    kind: str
    class_id: int | None
    started: str
    summary: Summary


class RunningGame:
    """The game that is running, and how much of its journal has been handed to the store."""

    def __init__(self, store: Store, calendar: Calendar, game: Game, stored_id: int | None = None) -> None:
        self.game = game
        self.id = stored_id or new_id()
        self.class_id = game.setup.lesson.class_id if game.setup.lesson else None
        self._store, self._calendar = store, calendar
        self._saved = len(game.journal.facts) if stored_id else None
        self._can_wait_until = 0
        self._finished = bool(stored_id) and game.summary().finished
        self._left_out = not stored_id and store.overflowing

    def unsaved(self) -> list[Fact]:
        return list(self.game.journal.facts[self._saved or 0 :])

    @property
    def has_unsaved_score(self) -> bool:
        return any(fact.scores for fact in self._urgent_facts())

    @property
    def has_unsaved_answer(self) -> bool:
        return any(fact.is_acknowledged for fact in self.unsaved())

    @property
    def wants_saving(self) -> bool:
        return bool(self._urgent_facts()) or len(self.game.journal.facts) - (self._saved or 0) >= MOST_UNSAVED

    def _urgent_facts(self) -> Sequence[Fact]:
        """Returns the unsaved facts from the first that cannot wait. Those before it are looked at only once."""
        journal, start = self.game.journal.facts, max(self._can_wait_until, self._saved or 0)
        self._can_wait_until = next((n for n in range(start, len(journal)) if not journal[n].can_wait), len(journal))
        return journal[self._can_wait_until :]

    def save_again(self) -> None:
        """Writes the whole game, because the database is new or the journal has been rewritten."""
        self._saved = None
        self.save()

    def save(self, with_summary: bool = False) -> Future[bool] | None:
        """Hands over all that is new as one change, so that a crash cannot part a ruling from what follows from it."""
        facts, first, game_id, setup = self.unsaved(), self._saved or 0, self.id, self.game.setup
        is_new, self._saved = self._saved is None, len(self.game.journal.facts)
        if self._left_out or not (facts or with_summary):
            return None
        summary = self.game.summary() if is_new or with_summary or any(fact.scores for fact in facts) else None
        if summary and not (is_new or with_summary or summary.finished or self._finished):
            summary = None  # each write wears the card, and history asks the running game for its own
        self._finished = summary.finished if summary else self._finished
        started, today = (self._calendar.label(), self._calendar.day()) if summary else ("", "")

        def change(database: sqlite3.Connection) -> None:
            if is_new:
                row = (None, game_id, setup.game, self.class_id, started, _encode(summary))
                insert(database, "games", row, conflict="IGNORE")
            if is_new or with_summary:
                insert(database, "setups", (game_id, stored_setup(setup)))
            insert(database, "facts", *((game_id, place, _encode(fact)) for place, fact in enumerate(facts, first)))
            if summary:
                database.execute("UPDATE games SET summary = ? WHERE id = ?", (_encode(summary), game_id))
                database.execute("DELETE FROM records WHERE game = ?", (game_id,))
                for best in summary.records:
                    rank, name = -best.amount if best.kind == "streak" else best.amount, setup.players[best.seat]
                    is_private = setup.calm or self.class_id or any(setup.pupils[best.seat : best.seat + 1])
                    if name != say("name.removed"):
                        day = None if is_private else today
                        insert(database, "records", (game_id, best.kind, rank, best.seat, name, day))

        if summary:
            return self._store.edit(change)
        return self._store.write(Uncounted(change) if all(fact.is_acknowledged for fact in facts) else change)


def game_from(row: Row, setups: Sequence[Row], facts: Sequence[Row]) -> Game:
    """Makes a game of its rows. Raises one of `UNREADABLE` unless they are the whole of it."""
    listed = listed_of(*checked("games", row))
    if not setups or not facts or [fact[1] for fact in facts] != list(range(len(facts))):
        raise ValueError("part of its journal is missing")
    game = stored_game(listed.kind, checked("setups", setups[0])[1], (checked("facts", fact)[2] for fact in facts))
    if listed.summary.finished and not game.summary().finished:
        raise ValueError("the end of its journal is missing")
    return game


def load_game(store: Store, game_id: int) -> Game:
    """Reads a stored game, and sets it aside if it proves damaged."""
    # A write in between would pair the summary of one moment with the journal of another.
    while True:
        rows = store.read("SELECT * FROM games WHERE id = ?", [game_id])
        if not rows:
            raise NotFound("there is no such game")
        setups = store.read("SELECT * FROM setups WHERE game = ?", [game_id])
        facts = _journal(store, game_id)
        if rows == store.read("SELECT * FROM games WHERE id = ?", [game_id]):
            break
    try:
        return game_from(rows[0], setups, facts)
    except UNREADABLE as error:
        store.report_damage(*setting_aside("games", rows[0]))
        raise Unreadable(f"that game is damaged: {error}") from None


def _journal(store: Store, game_id: int) -> list[Row]:
    """Reads a journal. The rows that wait are read first, so that none can slip from memory to the disk unseen."""
    query = "SELECT * FROM facts WHERE game = ? ORDER BY place"
    latest = store.read(query, [game_id])
    if latest and latest[0][1] == 0 and not store.waiting():
        return latest
    return list({row[1]: row for row in (*store.read_disk(query, [game_id]), *latest)}.values())


def listed_of(seq: int, game_id: int, kind: str, class_id: int | None, started: str, summary: bytes) -> Listed:
    return Listed(seq, game_id, kind, class_id, started, msgspec.json.decode(summary, type=Summary))


def list_games(store: Store, before: int | None = None, class_id: int | None = None, most: int = PAGE) -> list[Listed]:
    """Returns a page of history, newest first."""
    where, values = ("AND class_id = ?", [class_id]) if class_id else ("", [])
    rest = f"WHERE seq < ? {where} ORDER BY seq DESC LIMIT ?"
    while True:  # again if one was set aside, or a short page would be taken for the last
        notice = store.notice
        listed = read_rows(store, "games", rest, [before or 2**62, *values, most], listed_of)
        if store.notice == notice:
            return listed


def unfinished_lessons(store: Store) -> list[Listed]:
    """Returns every class's unfinished lessons, newest first."""
    rest = """WHERE class_id IS NOT NULL AND instr(summary, CAST('"finished":false' AS BLOB)) ORDER BY seq DESC"""
    return read_rows(store, "games", rest, [], listed_of)


def best_records(store: Store, day: str | None = None) -> tuple[BestOfDay, ...]:
    """Returns the records of all time, or of one day. A day's are public, so they leave out pupils and calm games."""
    where, values = ("AND public_on = ?", [day]) if day else ("", [])
    # As a list of (game, kind) pairs, this would scan the whole table.
    best = f"(kind = ? AND game = (SELECT game FROM records WHERE kind = ? {where} ORDER BY rank LIMIT 1))"
    rest = f"WHERE {' OR '.join([best] * len(RECORD_KINDS))}"
    found = read_rows(store, "records", rest, [v for kind in RECORD_KINDS for v in (kind, kind, *values)], _best_of)
    return tuple(sorted(found, key=lambda record: RECORD_KINDS.index(record.kind)))


def _best_of(game: int, kind: str, rank: int, seat: int, name: str, public_on: str | None) -> BestOfDay:
    return BestOfDay(kind, name, abs(rank))
