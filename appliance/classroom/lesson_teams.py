"""Keeps a lesson's seats, teams and buttons in step with its class, as pupils come, go and change teams."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import cast

from msgspec.structs import replace

from appliance.classroom.classes import screen_names_by_id
from appliance.storage.classes import Class, Pupil
from engine.game.base import Game
from engine.game.protocols import PlayedByClass
from engine.game.teams import MOST_TEAM_PLAYERS, TeamSetup
from engine.values import WIRED_BUTTONS, Button, Nanos, NotNow, Seat, is_phone


def follow_class(game: Game, whole: Class, wired: Sequence[Button], now: Nanos) -> None:
    """Brings a lesson up to date with its class. One that is over only learns the names."""
    if game.phase == "over":
        game.setup = renamed(lesson_setup(game), whole)
    elif isinstance(game, PlayedByClass):
        setup, here = reseated(lesson_setup(game), whole, wired), {pupil.id for pupil in whole.present}
        game.reseat(setup, tuple(seat for seat, pupil in enumerate(setup.pupils) if pupil not in here), now)


def lesson_setup(game: Game) -> TeamSetup:
    """Returns a lesson's setup as a `TeamSetup`, which is the only kind that can name a class."""
    return cast(TeamSetup, game.setup)


def renamed(setup: TeamSetup, whole: Class) -> TeamSetup:
    """Returns a setup with the names that its pupils have now."""
    names = screen_names_by_id(whole)
    seats = zip(setup.pupils, setup.players, strict=True)
    return replace(setup, players=tuple(old if pupil is None else names.get(pupil, old) for pupil, old in seats))


def reseated(setup: TeamSetup, whole: Class, wired: Sequence[Button]) -> TeamSetup:
    """Seats those who are here and had no seat. Nobody loses theirs, and a team keeps its button."""
    seated = set(setup.pupils)
    newcomers = [pupil for pupil in whole.present if pupil.id not in seated]
    if len(setup.players) + len(newcomers) > MOST_TEAM_PLAYERS:
        raise NotNow(f"the lesson is full: it has room for {MOST_TEAM_PLAYERS} pupils")
    grown = setup
    for pupil in newcomers:
        grown = grown.with_player(pupil.first, 0)
    grown = replace(  # their teams and buttons are not known yet
        grown,
        teams=setup.teams,
        pupils=(*setup.pupils, *(pupil.id for pupil in newcomers)),
        buttons=(*setup.seat_buttons(), *(None for _ in newcomers)),
    )
    if setup.teams:
        grown = _Teams(grown, whole, wired if setup.inputs == "buttons" else None).arranged()
    return renamed(grown, whole)


def wired_button(setup: TeamSetup, seats: Collection[Seat]) -> Button | None:
    """Returns the button on the box that these seats share."""
    buttons = setup.seat_buttons()
    return next((b for seat in seats if (b := buttons[seat]) is not None and not is_phone(b)), None)


class _Teams:
    """Moves a lesson's pupils into the teams that their class now has.

    `wired` are the box's buttons, if each team needs one. A pupil whose team cannot play, for want of a button, stays
    where they were or joins the smallest.
    """

    def __init__(self, setup: TeamSetup, whole: Class, wired: Sequence[Button] | None) -> None:
        self._setup, self._wired = setup, wired
        by_id: dict[int | None, Pupil] = {pupil.id: pupil for pupil in whole.pupils}
        self._pupils = {seat: by_id[pupil] for seat, pupil in enumerate(setup.pupils) if pupil in by_id}
        self._in_the_class = {pupil.team for pupil in whole.pupils}
        self._names = list(setup.side_names)
        self._shared = [wired_button(setup, team) for team in setup.teams]
        self._side_of = {seat: side for side, team in enumerate(setup.teams) for seat in team}

    def arranged(self) -> TeamSetup:
        setup, before = self._setup, dict(self._side_of)
        here = {seat: pupil for seat, pupil in self._pupils.items() if not pupil.absent}
        wanted = sorted({pupil.team for pupil in here.values() if pupil.team})
        sides = {team: side for team in wanted if (side := self._side_for(team)) is not None}
        for seat, pupil in self._pupils.items():
            if pupil.team in sides:
                self._side_of[seat] = sides[pupil.team]
        for seat in (seat for seat in here if seat not in self._side_of):
            playing = Counter(side for other, side in self._side_of.items() if other in here)
            self._side_of[seat] = min(sorted(playing or self._side_of.values()), key=playing.__getitem__)

        def button(seat: Seat, own: Button | None) -> Button | None:
            keeps = self._wired is None or before.get(seat) == self._side_of[seat] or is_phone(own)
            return own if keeps else self._shared[self._side_of[seat]]

        seats = sorted(self._side_of)
        return replace(
            setup,
            teams=tuple(tuple(s for s in seats if self._side_of[s] == side) for side in range(len(self._names))),
            team_names=tuple(self._names),
            buttons=tuple(button(seat, own) for seat, own in enumerate(setup.seat_buttons())),
        )

    def _side_for(self, team: str) -> int | None:
        """Returns a team's side. A new team takes over the score and button of one that the class no longer has."""
        names = self._names
        dissolved = [side for side, name in enumerate(names) if name not in self._in_the_class]
        in_use = [side for side in dissolved if side in self._side_of.values()]
        side = names.index(team) if team in names else [*in_use, *dissolved, len(names)][0]
        button = self._shared[side] if side < len(names) else None
        if self._wired is not None and button is None:
            button = next((free for free in self._wired if free not in self._shared), None)
            if button is None:
                return None
        if side == WIRED_BUTTONS:
            return None
        names[side : side + 1], self._shared[side : side + 1] = [team], [button]
        return side
