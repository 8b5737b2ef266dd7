"""A player whom the host removes, in every game of the lobby's menu."""

import msgspec
import pytest

from engine.games import MENU, replay, scenario_of, stored_game, stored_setup
from tests.support.players import HONEST, Idler, Party
from tests.support.table import Table, number

GAMES = [mode_id for mode_id, mode in MENU.items() if mode.most > 1]


def party_of(mode_id, sides=3):
    return Party(mode_id, sides, HONEST[mode_id], side=0, seed=1)


def remove(party, side):
    for seat in party.game.setup.sides[side]:
        party.players[seat] = Idler(party, seat)
        party.game.remove(seat, party.now)


def winners_elsewhere(game):
    """Gives the winners of the stored game, and of its scenario."""
    stored = stored_game(game.setup.game, stored_setup(game.setup), map(msgspec.json.encode, game.journal.facts))
    return stored.summary().winners, tuple(replay(scenario_of(stored))["winners"])


@pytest.mark.parametrize("sides", [2, 3])
@pytest.mark.parametrize("mode_id", GAMES)
def test_the_best_of_the_rest_wins_when_the_leader_is_removed(mode_id, sides):
    length = len(party_of(mode_id, sides).play().journal.facts)
    party = party_of(mode_id, sides)
    leader = party.play(until=lambda game: len(game.journal.facts) > 0.85 * length)._places().index(1)
    remove(party, leader)
    game = party.play()
    winners = game.summary().winners
    assert (bool(winners), leader in winners, game.view(0).places[leader]) == (True, False, sides)
    assert winners_elsewhere(game) == (winners, winners)


@pytest.mark.parametrize("mode_id", GAMES)
def test_the_runner_up_wins_when_the_winner_is_removed_on_the_podium(mode_id):
    party = party_of(mode_id)
    game = party.play()
    first, second, third = sorted(range(3), key=game.view(0).places.__getitem__)
    remove(party, first)
    winners = game.summary().winners
    assert (second in winners, first in winners, game.view(0).places[first]) == (True, False, 3)
    assert (third in winners) == (game.view(0).places[third] == 1)
    assert winners_elsewhere(game) == (winners, winners)


@pytest.mark.parametrize("judge", ["table", "host"])
@pytest.mark.parametrize("variant", ["classic", "head-to-head", "elimination"])
def test_someone_removed_is_dealt_into_nothing(variant, judge):
    table = Table(*[number()] * 8, players=("Ann", "Bo", "Cy"), variant=variant, judge=judge)
    table.game.remove(0, 0)
    assert [table.until("race").named("playing"), table.wins("Bo").until("race").named("playing")] == [["Bo", "Cy"]] * 2


def test_an_undo_brings_nobody_back():
    table = Table(*[number()] * 4, players=("Ann", "Bo", "Cy")).wins("Bo").wins("Ann").wins("Ann")
    table.game.remove(0, table.timeline.now)
    assert table.host("undo").host("right").host("end").view.winners == (1,)
