"""A class as the teacher's page shows it: with its teams as they would play, or as they are playing."""

from collections.abc import Sequence

from appliance.classroom.classes import screen_names_by_id, spare_team_name, teams_of
from appliance.classroom.lesson_teams import wired_button
from appliance.storage.classes import Class
from appliance.storage.games import Listed
from appliance.storage.lessons import LastLesson
from appliance.storage.versions import version_of
from engine.game.teams import TeamSetup
from engine.values import Button, Value


class TeamView(Value, frozen=True):
    """`members` are those who are here. It has no `button` if the box has too few, or if the lesson uses none."""

    name: str
    button: Button | None
    members: list[str]


class LessonOnTable(Value, frozen=True):
    """It has no `teams` if each pupil plays alone."""

    on_buttons: bool
    teams: list[TeamView]


class ClassView(Class, frozen=True):
    """`teams` are those of a lesson that began now, and `spare_team` is a name for one more.

    `screen_names` are in the order of `pupils`.
    `untried` are the buttons that a team may be given, though their pins may have nothing on them.
    """

    screen_names: list[str]
    version: int
    teams: list[TeamView]
    spare_team: str | None
    on_table: LessonOnTable | None
    last_lesson: LastLesson | None
    untried: tuple[Button, ...] = ()
    unfinished: tuple[Listed, ...] = ()
    """Its lessons that have been put aside, newest first."""


def class_view(whole: Class, wired: Sequence[Button], playing: TeamSetup | None, last: LastLesson | None) -> ClassView:
    """`playing` is the lesson on the table, whichever class's it is."""
    names, here = screen_names_by_id(whole), whole.present
    teams = [
        TeamView(team, wired[side] if side < len(wired) else None, [names[here[seat].id] for seat in seats])
        for side, (team, seats) in enumerate(teams_of(whole).items())
    ]
    on_table = _on_table(playing, whole) if playing and playing.class_id == whole.id else None
    shown, spare = list(names.values()), spare_team_name(whole)
    return ClassView(whole.id, whole.name, whole.pupils, shown, version_of(whole), teams, spare, on_table, last)


def _on_table(setup: TeamSetup, whole: Class) -> LessonOnTable:
    here, on_buttons = {pupil.id for pupil in whole.present}, setup.inputs == "buttons"
    teams = [
        TeamView(name, wired_button(setup, seats) if on_buttons else None, members)
        for name, seats in zip(setup.side_names, setup.teams, strict=False)
        if (members := [setup.players[seat] for seat in seats if setup.pupils[seat] in here])
    ]
    return LessonOnTable(on_buttons, sorted(teams, key=lambda team: team.button or 0))
