"""What the base does for every game, tried on the smallest one."""

import pytest

from engine.facts import Ended, Scored
from engine.game.base import Game
from engine.game.commands import End, Pause, Resume, Right, Undo, Wrong
from engine.game.judged import HostedSetup, JudgedGame
from engine.game.race import RaceGame
from engine.game.steps import Result, Step
from engine.game.teams import TeamSetup
from engine.games import GAMES, new_game, read_command, read_setup, read_stored_setup, spec_of, stored_setup
from engine.timing.signals import Press
from engine.timing.timeline import Timeline
from engine.values import HOST_RIGHT, MILLISECOND, SECOND, NotNow, Refused
from engine.wording import CATALOGUE


class Snap(RaceGame):
    def _claimed(self, seat, race, now):
        self.journal.record(Scored(seat))
        if max(self.state.scores) == 2:
            self.journal.record(Ended(self._leaders(), "rules"))
        self._enter(Result(now + SECOND))


class Sums(JudgedGame):
    def _ruled(self, seat, is_right, now):
        self.journal.record(Scored(seat, int(is_right)))
        self.resume(now)


class Drum(Game):
    def _go_on(self, now):
        self._enter(Step())

    def _play(self, signal):
        self.journal.record(Scored(self.buttons.index(signal.button)))
        if max(self.state.scores) == 2:
            self.journal.record(Ended(self._leaders(), "rules"))


class Playing:
    def __init__(self, game=Snap, setup=TeamSetup):
        self.game = game(setup(game="snap", players=("Ann", "Bo", "Cy"), seed=1))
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
        _go_on = _play = None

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
    stored = Snap(snap.game.setup, snap.game.journal.facts)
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


def test_a_claim_outlasts_a_pause_an_undo_and_a_restart(snap):
    sums = Playing(Sums, HostedSetup)
    sums.race(1)
    sums.host(Pause()), sums.host(Resume())
    assert sums.until("answer").claimant == 1
    sums.host(Wrong())
    sums.race(2)
    sums.game.take(Press(HOST_RIGHT, sums.timeline.now))
    assert (sums.game.state.scores, sums.game.news.points) == ([0, 0, 1], 1)
    sums.host(Undo()), sums.host(Undo())
    stored = Sums(sums.game.setup, sums.game.journal.facts)
    stored.handle_command(Right(), 0)
    assert (sums.game.view(0).claimant, stored.phase, stored.state.scores) == (1, "paused", [0, 1, 0])


def test_a_ruling_in_a_pause_says_nothing_of_resuming(snap):
    sums = Playing(Sums, HostedSetup)
    sums.race(1)
    sums.host(Pause()), sums.host(Right())
    assert (sums.events()[-2:], sums.game.phase) == ([("pause", None), ("right", 1)], "paused")


def test_a_game_with_no_race_hears_only_its_players_and_stops_when_it_has_ended(snap):
    game = Playing(Drum).game
    for button in (7, 1, 1):
        game.take(Press(button, 0))
    assert (game.phase, game.summary().scores) == ("over", (0, 2, 0))


@pytest.mark.parametrize("name", GAMES)
def test_every_game_has_the_common_commands_and_says_when_it_starts_and_ends(name):
    game = new_game(read_setup({"game": name, "players": ["Ann", "Bo"], "judge": "host"}))
    game.start(0)
    phases = []
    for command in (Pause(), Resume(), End(), Undo()):
        game.handle_command(command, 0)
        phases.append(game.phase)
    assert (phases[0], phases[1], phases[2], phases[3] != "over") == ("paused", "ready", "over", True)
    assert [event.name for event in game.events.read()][:4] == ["game-start", "pause", "resume", "game-over"]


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
