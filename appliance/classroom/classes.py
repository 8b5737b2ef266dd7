"""Makes a class into the players and teams of a game."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from appliance.storage.classes import Class, Pupil
from engine.game.setup import Lesson
from engine.values import WIRED_BUTTONS, Refused, Seat
from engine.wording import say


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
    names = say("name.class-teams").split()
    team_of = {pupil.id: names[place % teams] for place, pupil in enumerate(order)}
    return replace(whole, pupils=[replace(pupil, team=team_of[pupil.id]) for pupil in whole.pupils])


def seats_and_teams(whole: Class, buttons: int) -> dict[str, Any]:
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
        "players": screen_names(here),
        "pupils": [pupil.id for pupil in here],
        "teams": members,
        "team_names": teams,
        "shared_buttons": True,
    }


def seats_away(whole: Class, lesson: Lesson) -> tuple[Seat, ...]:
    here = {pupil.id for pupil in whole.present}
    return tuple(seat for seat, pupil in enumerate(lesson.pupils) if pupil not in here)
