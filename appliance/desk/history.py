"""Past games: looking at them, taking them up again, deleting them, and backups."""

import sqlite3
from contextlib import suppress
from datetime import date
from functools import partial

from msgspec.structs import replace

from appliance.classroom.classes import load_class
from appliance.desk.call import OK, Call, json_download
from appliance.preferences import Preferences
from appliance.storage.backup import checked_backup, make_backup
from appliance.storage.games import PAGE, best_records, list_games, load_game
from appliance.storage.notes import read_note
from appliance.storage.store import NotStored
from engine.game.commands import Command
from engine.game.spec import Game
from engine.games import GAMES
from engine.penguin.facts import Raced
from engine.penguin.game import PenguinGame
from engine.penguin.story import race_told
from engine.ports import Download
from engine.values import SECOND, Index, NotFound, NotNow, StoredId, Value

SPOTLIGHT = 15 * SECOND


class Spotlight(Value, frozen=True):
    game: StoredId
    turn: Index


def game_of(call: Call, game_id: int) -> Game:
    """A copy of the game, which this thread may keep. The one on the table is there even if the disk is full."""

    def copy() -> Game | None:
        sitting = call.box.floor.sitting
        if sitting is None or sitting.id != game_id:
            return None
        return GAMES[sitting.game.setup.game].open(sitting.game.setup, list(sitting.game.journal))

    return call.on_loop(copy) or load_game(call.store, game_id)


def games(call: Call) -> object:
    listed = list_games(call.store, call.number("before"), call.number("class_id"))
    floor = call.box.floor
    on_table, summary = call.on_loop(
        lambda: (floor.sitting.id, floor.sitting.game.summary()) if floor.sitting else (0, None)
    )
    return {
        "games": [replace(game, summary=summary) if game.id == on_table else game for game in listed],
        "on_table": on_table,
        "more": len(listed) == PAGE,
        "records": best_records(call.store),
    }


def one_game(call: Call) -> object:
    game = game_of(call, call.number("id"))
    return {"kind": game.setup.game, "players": game.setup.players, "summary": game.summary(), "story": game.story()}


def scenario(call: Call) -> object:
    return json_download(game_of(call, call.number("id")).scenario(), f"game-{call.number('id')}.json")


def take_up(call: Call) -> object:
    game_id = call.number("id")
    call.store.wait()
    game = load_game(call.store, game_id)
    if game.summary().finished:
        raise NotNow("that game is finished")
    if isinstance(game, PenguinGame) and game.setup.class_id:
        here = {pupil.id for pupil in load_class(call.store, game.setup.class_id).present}
        away = tuple(seat for seat, pupil in enumerate(game.setup.pupils) if pupil not in here)
    else:
        away = None

    def seat() -> None:
        if call.box.floor.sitting and call.box.floor.sitting.id == game_id:
            raise NotNow("that game is on the table already")
        call.box.lifecycle.seat(game, game_id)
        if away is not None:
            game.command(Command("excuse", seats=away), call.box.clock())

    call.change(seat)
    return OK


def spotlight(call: Call) -> object:
    box, wanted = call.box, call.json(Spotlight)

    def finish() -> object:
        game = game_of(call, wanted.game)
        raced = next((fact for fact in game.journal if isinstance(fact, Raced) and fact.turn == wanted.turn), None)
        if raced is None or not isinstance(game, PenguinGame):
            raise NotFound("turn: that game has no such race")
        return {"race": race_told(raced, game.setup, game.table.ledger), "players": game.setup.players}

    def pause() -> None:
        if box.floor.sitting and box.view.game and box.view.game.phase not in ("paused", "over"):
            box.floor.sitting.game.pause("host", box.clock())

    def show(what: object) -> None:
        box.spotlight = what
        if what:
            box.agenda.at(box.clock() + SPOTLIGHT, "spotlight", lambda: show(None))
        box.touch()

    finish()  # refuses a wrong race before anything changes
    call.on_loop(pause)  # the picture covers the card; and a pause writes down the last race's late presses
    call.on_loop(partial(show, finish()))
    return OK


def erase(call: Call, *statements: tuple[str, tuple[object, ...]]) -> object:
    """Deletes rows, and leaves no copy of them in the write-ahead log."""
    call.write(lambda database: [database.execute(*statement) for statement in statements])
    call.store.alone(lambda database: database.execute("PRAGMA wal_checkpoint(TRUNCATE)"))
    call.on_loop(call.box.refresh_records)
    return OK


def delete_game(call: Call) -> object:
    box, game_id = call.box, call.number("id")
    call.on_loop(lambda: box.lifecycle.put_aside() if box.floor.sitting and box.floor.sitting.id == game_id else None)
    with suppress(NotStored):
        call.store.wait()
        if not call.store.read("SELECT 1 FROM games WHERE id = ?", [game_id]):
            raise NotFound("there is no such game")
    return erase(call, ("DELETE FROM games WHERE id = ?", (game_id,)))


def delete_games(call: Call) -> object:
    call.on_loop(call.box.lifecycle.put_aside)
    return erase(call, ("DELETE FROM games", ()))


def delete_everything(call: Call) -> object:
    """The wiring and the sound stay: they describe the box, not people."""
    box = call.box

    def forget_people() -> None:
        box.lifecycle.put_aside()
        for button in list(box.room.register.members):
            box.audience.phones.remove(button)
        box.prefer(replace(box.preferences, names=None))

    call.on_loop(forget_people)
    return erase(call, *((f"DELETE FROM {table}", ()) for table in ("games", "classes", "word_lists")))


def backup(call: Call) -> object:
    with suppress(NotStored):
        call.change(lambda: call.box.floor.sitting and call.box.floor.sitting.save(with_summary=True))
    return Download(make_backup(call.store), "application/vnd.sqlite3", f"panicbox-{date.today()}.db")


def restore(call: Call) -> object:
    box = call.box

    def clear_table() -> None:
        if box.view.game and box.view.game.phase not in ("over", "paused"):
            raise NotNow("pause or end the game before restoring a backup")
        box.lifecycle.put_aside()

    def copy_in(database: sqlite3.Connection) -> None:
        source.backup(database)
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def take_in() -> None:
        box.floor.sitting = None
        box.room.save()
        box.prefer(replace(preferences, pins=box.preferences.pins, file_pins=box.preferences.file_pins))
        box.lifecycle.recover()
        box.refresh_records()

    with checked_backup(call.store, call.body) as source:
        call.on_loop(clear_table)
        call.store.alone(copy_in)
    preferences = read_note(call.store, "preferences", Preferences())
    call.change(take_in)
    return OK
