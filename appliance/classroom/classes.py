"""Stored classes: their pupils, teams and absences."""

import sqlite3
from collections import Counter
from collections.abc import Collection, Sequence
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from appliance.storage.store import Change, Store
from engine.game.views import Summary
from engine.games import stored_setup
from engine.penguin.setup import PenguinSetup
from engine.values import WIRED_BUTTONS, Name, NotFound, Refused, StoredId, Value

MOST_CLASSES = 200
REMOVED = "Removed"
TEAM_NAMES = (
    "Emperors",
    "Rockhoppers",
    "Kings",
    "Gentoos",
    "Macaronis",
    "Chinstraps",
    "Adélies",
    "Royals",
    "Snares",
    "Fairies",
)
_encode = msgspec.json.encode


class Pupil(Value, frozen=True):
    """`first` is the part of the name that the shared screen shows."""

    id: StoredId
    name: Name
    first: Name
    team: Name | None = None
    absent: bool = False


class Class(Value, frozen=True):
    id: int
    name: str
    pupils: list[Pupil]

    @property
    def present(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if not pupil.absent]


def load_classes(store: Store, class_id: int | None = None) -> list[Class]:
    rows = store.read("SELECT * FROM classes WHERE ?1 IS NULL OR id = ?1 ORDER BY name COLLATE NOCASE", [class_id])
    return [Class(row[0], row[1], msgspec.json.decode(row[2], type=list[Pupil])) for row in rows]


def load_class(store: Store, class_id: int) -> Class:
    if not (found := load_classes(store, class_id)):
        raise NotFound("there is no such class")
    return found[0]


def saving(saved: Class) -> Change:
    row = (saved.id, saved.name, _encode(saved.pupils))
    return lambda database: database.execute("INSERT OR REPLACE INTO classes VALUES (?, ?, ?)", row)


def check_room_for_class(store: Store) -> None:
    if sum(count for (count,) in store.read("SELECT count(*) FROM classes")) >= MOST_CLASSES:
        raise Refused(f"the box keeps at most {MOST_CLASSES} classes: delete one first")


def screen_names(pupils: Sequence[Pupil]) -> list[str]:
    """First names, with as little of the rest as tells two pupils apart."""

    def shown(pupil: Pupil, letters: int) -> str:
        rest = pupil.name.removeprefix(pupil.first).strip()
        return (
            f"{pupil.first} {rest[:letters]}{'.' if len(rest) > letters else ''}" if letters and rest else pupil.first
        )

    names = [shown(pupil, 0) for pupil in pupils]
    for letters in (1, 2, 3):
        full = {name.casefold(): set[str]() for name in names}
        for name, pupil in zip(names, pupils, strict=True):
            full[name.casefold()].add(pupil.name.casefold())
        names = [shown(p, letters) if len(full[n.casefold()]) > 1 else n for n, p in zip(names, pupils, strict=True)]
    totals, so_far = Counter(name.casefold() for name in names), Counter[str]()
    for place, name in enumerate(names):
        so_far[name.casefold()] += 1
        names[place] = f"{name[:70]} {so_far[name.casefold()]}" if totals[name.casefold()] > 1 else name[:80]
    return names


def split_evenly(whole: Class, teams: int, chance: Random) -> Class:
    """Those who are here are dealt out first, so that today's teams differ by one at most."""
    if not 2 <= teams <= min(WIRED_BUTTONS, len(whole.present)):
        raise Refused(
            f"teams: {len(whole.present)} pupils are here, so choose 2 to {min(10, len(whole.present))} teams"
        )
    order = sorted(chance.sample(whole.pupils, len(whole.pupils)), key=lambda pupil: pupil.absent)
    team_of = {pupil.id: TEAM_NAMES[place % teams] for place, pupil in enumerate(order)}
    return replace(whole, pupils=[replace(pupil, team=team_of[pupil.id]) for pupil in whole.pupils])


def seating(whole: Class, buttons: int) -> dict[str, Any]:
    """The part of a game's setup that seats a class: a shared button for each team."""
    here = whole.present
    teams = sorted({pupil.team for pupil in here if pupil.team})
    if len(teams) < 2:
        raise Refused(f"class_id: split {whole.name} into teams first")
    if len(teams) > buttons:
        raise Refused(f"class_id: {whole.name} has {len(teams)} teams, but the box has {buttons} buttons")
    members = [[seat for seat, pupil in enumerate(here) if pupil.team == team] for team in teams]
    for seat in (seat for seat, pupil in enumerate(here) if not pupil.team):
        min(members, key=len).append(seat)
    return {
        "variant": "teams",
        "players": screen_names(here),
        "pupils": [pupil.id for pupil in here],
        "teams": members,
        "team_names": teams,
        "shared_buttons": True,
    }


def without(setup: PenguinSetup, pupils: Collection[int]) -> PenguinSetup:
    seats = list(zip(setup.players, setup.pupils, strict=True))
    return replace(
        setup,
        players=tuple(REMOVED if pupil in pupils else name for name, pupil in seats),
        pupils=tuple(None if pupil in pupils else pupil for _, pupil in seats),
    )


def forgetting(class_id: int, pupils: Collection[int]) -> Change:
    """Takes these pupils out of every stored game. Journals hold only seat numbers, so the scores stay whole."""

    def change(database: sqlite3.Connection) -> None:
        query = "SELECT id, summary, body FROM games JOIN setups ON game = id WHERE class_id = ?"
        for game, summary, body in database.execute(query, (class_id,)).fetchall():
            before = msgspec.json.decode(body, type=PenguinSetup)
            after = without(before, pupils)
            summary = replace(msgspec.json.decode(summary, type=Summary), sides=after.side_names)
            database.execute("UPDATE setups SET body = ? WHERE game = ?", (stored_setup(after), game))
            database.execute("UPDATE games SET summary = ? WHERE id = ?", (_encode(summary), game))
            seats = [(game, seat) for seat, pupil in enumerate(before.pupils) if pupil in pupils]
            database.executemany("DELETE FROM records WHERE game = ? AND seat = ?", seats)

    return change
