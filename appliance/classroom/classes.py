"""Makes a class into the players and teams of a game."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count
from random import Random
from typing import Any

from msgspec.structs import replace

from appliance.storage.classes import Class, Pupil
from engine.game.teams import MOST_TEAM_PLAYERS
from engine.values import WIRED_BUTTONS, Refused, Seat
from engine.wording import say

_SURNAME_FIRST = re.compile("[\u3040-\u9fff\uac00-\ud7af]")
"""Matches Chinese, Japanese and Korean, in which one character is often a whole surname."""
_WORD = re.compile(r"[^\s,.]+")
_LONGEST_STEM = 74
"""A first name is cut to this length, which leaves room for an initial or a number."""


def given_name(name: str) -> str:
    """Returns the word of a whole name that the screen shows, until somebody chooses another."""
    surname, _, rest = name.partition(",")
    if rest.split() and rest.strip(" .").casefold() not in ("jr", "sr", "ii", "iii", "iv"):
        return rest.split()[0]
    words = surname.split() or [name]
    return words[-1] if _SURNAME_FIRST.match(words[0]) else words[0]


def screen_names(pupils: Sequence[Pupil]) -> list[str]:
    """Returns first names, with an initial where that tells two apart, and otherwise a number.

    No surname is ever given away. Each name depends on the others, so this takes a whole class, absent or not.
    """
    firsts = Counter(pupil.first.casefold() for pupil in pupils)
    names = [pupil.first if firsts[pupil.first.casefold()] == 1 else _with_initial(pupil) for pupil in pupils]
    taken = Counter(name.casefold() for name in names)
    numbers = defaultdict[str, "count[int]"](lambda: count(1))
    for place, pupil in enumerate(pupils):
        if taken[names[place].casefold()] > 1 or (names[place] == pupil.first and firsts[pupil.first.casefold()] > 1):
            stem = pupil.first[:_LONGEST_STEM]
            numbered = (f"{stem} {number}" for number in numbers[stem.casefold()])
            names[place] = next(name for name in numbered if name.casefold() not in taken)
    return names


def screen_names_by_id(whole: Class) -> dict[int, str]:
    return dict(zip((pupil.id for pupil in whole.pupils), screen_names(whole.pupils), strict=True))


def _with_initial(pupil: Pupil) -> str:
    """Returns the first name and an initial, or just the name if there is none or it would be a whole surname."""
    words, called = _WORD.findall(pupil.name), _WORD.findall(pupil.first.casefold())
    rest = [word for word in words if word.casefold() not in called]
    if rest == words:  # a nickname stands for the given name
        rest = [word for word in words if word not in _WORD.findall(given_name(pupil.name))]
    letters = ["".join(filter(str.isalpha, word)) for word in rest]
    initial = "".join(letters)[:1]
    if not initial or _SURNAME_FIRST.match(initial) or initial.casefold() in map(str.casefold, letters):
        return pupil.first
    return f"{pupil.first[:_LONGEST_STEM]} {initial}."


def split_evenly(whole: Class, teams: int, chance: Random) -> Class:
    """Splits a class into teams. Those who are here are dealt first, so that today's differ by one at most."""
    if not 2 <= teams <= min(WIRED_BUTTONS, len(whole.present)):
        here = len(whole.present)
        advice = f"{here} pupils are here, so choose 2 to {min(WIRED_BUTTONS, here)} teams"
        raise Refused(f"teams: {advice if here > 1 else 'at least two pupils must be here to make teams'}")
    order = sorted(chance.sample(whole.pupils, len(whole.pupils)), key=lambda pupil: pupil.absent)
    names = say("name.class-teams").split()
    team_of = {pupil.id: names[place % teams] for place, pupil in enumerate(order)}
    return replace(whole, pupils=[replace(pupil, team=team_of[pupil.id]) for pupil in whole.pupils])


def spare_team_name(whole: Class) -> str | None:
    taken = {pupil.team for pupil in whole.pupils}
    return next((name for name in say("name.class-teams").split() if name not in taken), None)


def teams_of(whole: Class) -> dict[str, list[Seat]]:
    """Returns the teams that have anyone here, in the order of their buttons. Pupils in none join the smallest."""
    here = whole.present
    teams: dict[str, list[Seat]] = {team: [] for team in sorted({pupil.team for pupil in here if pupil.team})}
    for seat, pupil in sorted(enumerate(here), key=lambda seated: not seated[1].team) if teams else ():
        (teams[pupil.team] if pupil.team else min(teams.values(), key=len)).append(seat)
    return teams


def seats_alone(whole: Class) -> dict[str, Any]:
    """Returns the part of a game's setup that seats those who are here."""
    here = whole.present
    if not 0 < len(here) <= MOST_TEAM_PLAYERS:
        raise Refused(
            f"class_id: a lesson takes 1 to {MOST_TEAM_PLAYERS} pupils, and {len(here)} of {whole.name} are here"
        )
    names, ids = screen_names_by_id(whole), [pupil.id for pupil in here]
    return {"players": [names[pupil] for pupil in ids], "pupils": ids, "teams": [], "team_names": []}


def seats_and_teams(whole: Class, buttons: int | None) -> dict[str, Any]:
    """Seats those who are here in their teams, each sharing one of so many buttons. With None, they need none."""
    seats, teams = seats_alone(whole), teams_of(whole)
    if len(teams) < 2:
        raise Refused(f"class_id: split {whole.name} into teams first")
    if len(teams) > min(buttons or WIRED_BUTTONS, WIRED_BUTTONS):
        is_short = buttons and buttons <= WIRED_BUTTONS
        limit = f"the box has {buttons} buttons" if is_short else f"a lesson takes at most {WIRED_BUTTONS}"
        raise Refused(f"class_id: {whole.name} has {len(teams)} teams, but {limit}. Split it into fewer")
    return seats | {"teams": list(teams.values()), "team_names": list(teams), "shared_buttons": bool(buttons)}
