"""What the base does for every game, tried on the smallest one."""

import msgspec
import pytest

from engine.facts import Ended, Ruling
from engine.game.base import Game
from engine.game.commands import End, Pause, Resume, Undo
from engine.game.journal import Journal, State
from engine.game.race import RaceFact, RaceGame
from engine.game.steps import Result
from engine.game.teams import TeamSetup
from engine.games import GAMES, new_game, read_command, read_setup, read_stored_setup, spec_of, stored_setup
from engine.timing.signals import Press
from engine.timing.timeline import Timeline
from engine.values import MILLISECOND, SECOND, NotNow, Refused
from engine.wording import CATALOGUE


class Won(Ruling, frozen=True):
    side: int


class Points(State):
    def apply(self, fact):
        super().apply(fact)
        if isinstance(fact, Won):
            self.scores[fact.side] += 1


class Snap(RaceGame):
    def _read(self, facts):
        return Journal(Points(scores=[0] * len(self.setup.sides)), facts)

    def _claimed(self, seat, race, now):
        self.journal.record(Won(seat))
        if max(self.state.scores) == 2:
            self.journal.record(Ended(self._leaders(), "rules"))
        self._enter(Result(now + SECOND))


class Playing:
    def __init__(self):
        self.game = Snap(TeamSetup(game="snap", players=("Ann", "Bo", "Cy"), seed=1))
        self.timeline = Timeline(self.game)
        self.game.start(0)

    def until(self, phase):
        while self.game.phase != phase:
            assert self.timeline.step()
        return self.game.view(self.timeline.now)

    def race(self, *buttons, ms=300):
        """Has these buttons pressed at one instant, so long after the next opening."""
        self.until("ready")
        race = self.game.race
        for button in buttons:
            self.timeline.arbiter.add(Press(button, race.flip + ms * MILLISECOND))
        self.timeline.run_to(race.flip + 510 * MILLISECOND)

    def host(self, command):
        self.game.handle_command(command, self.timeline.now)

    def events(self):
        return [(event.name, event.seat) for event in self.game.events.read()]


@pytest.fixture
def snap(monkeypatch):
    monkeypatch.setitem(CATALOGUE, "snap.title", "Snap")
    return Playing()


def test_a_game_has_at_most_twenty_public_members(snap):
    class Bare(Game):
        _read, _go_on, _play = Snap._read, None, None

    members = [name for name in dir(Bare(snap.game.setup)) if not name.startswith("_")]
    assert len(members) <= 20, members


def test_only_those_in_a_dead_heat_race_again(snap):
    snap.race(0, 2)
    assert snap.game.race.playing == (0, 2)
    snap.race(2)
    snap.until("ready")
    assert snap.game.race.playing == (0, 1, 2)
    assert snap.events() == [("game-start", None), ("open", None), ("dead-heat", None), ("open", None), ("claim", 2)]


def test_a_press_in_the_wait_is_a_false_start(snap):
    snap.race(1, ms=-200)
    assert snap.events()[1] == ("false-start", 1)
    assert snap.game.phase == "race"


def test_undo_takes_back_the_winning_point_and_the_ending_with_it(snap):
    snap.race(1), snap.race(1)
    assert snap.until("over").winners == (1,)
    snap.host(Undo())
    assert (snap.game.phase, snap.game.state.scores) == ("ready", [0, 1, 0])


def test_undo_keeps_a_latecomer_and_someone_who_left_as_they_are(snap):
    snap.race(0)
    snap.game.join("Di", 3, snap.timeline.now)
    snap.game.leave(1, snap.timeline.now)
    snap.host(Undo())
    assert (snap.game.state.scores, snap.game.race.playing) == ([0, 0, 0, 0], (0, 2, 3))


def test_a_stored_game_waits_paused_and_can_still_undo(snap):
    snap.race(2)
    decode = msgspec.json.Decoder(RaceFact | Won).decode
    stored = Snap(snap.game.setup, [decode(msgspec.json.encode(fact)) for fact in snap.game.journal.facts])
    stored.start(0)
    assert (stored.phase, stored.turn, stored.summary().scores) == ("paused", 1, (0, 0, 1))
    stored.handle_command(Undo(), 0)
    assert (stored.phase, stored.summary().scores) == ("paused", (0, 0, 0))


def test_the_clock_of_play_stops_in_a_pause(snap):
    snap.timeline.run_to(SECOND)
    snap.host(Pause())
    snap.timeline.run_to(60 * SECOND)
    snap.host(Resume())
    assert snap.game.time_played(62 * SECOND) == 3 * SECOND


def test_the_best_of_the_rest_wins_when_the_winner_is_removed(snap):
    snap.race(0), snap.race(1), snap.race(1)
    snap.until("over")
    snap.game.remove(1, snap.timeline.now)
    view = snap.game.view(0)
    assert (view.winners, view.places) == ((0,), (1, 3, 2))


@pytest.mark.parametrize("name", GAMES)
def test_every_game_has_the_common_commands_and_says_when_it_starts_and_ends(name):
    game = new_game(read_setup({"game": name, "players": ["Ann", "Bo"], "judge": "host"}))
    game.start(0)
    phases = []
    for command in (Pause(), Resume(), End(), Undo()):
        game.handle_command(command, 0)
        phases.append(game.phase)
    assert (phases[0], phases[1], phases[2], phases[3] != "over") == ("paused", "ready", "over", True)
    assert [event.name for event in game.events.read()][:2] == ["game-start", "game-over"]


def test_a_game_refuses_another_games_command_and_passes_over_another_commands_field():
    game = new_game(read_setup({"game": "buzzer", "players": ["Ann", "Bo"]}))
    assert read_command({"do": "pause", "words": ["x"]}, game) == Pause()
    with pytest.raises(NotNow, match='"accept" does nothing in this game'):
        read_command({"do": "accept"}, game)
    with pytest.raises(Refused, match="unknown field `wrods`"):
        read_command({"do": "right", "wrods": []}, game)


def test_everyone_is_the_same_game_by_its_own_name_or_as_a_variant():
    by_name, as_variant = (read_setup({key: "everyone", "players": ["Ann"]}) for key in ("game", "variant"))
    assert by_name == as_variant == read_stored_setup("penguin", stored_setup(by_name))
    assert (spec_of(by_name), by_name.game) == (GAMES["everyone"], "penguin")
