"""Cheats against honest players, in every game of the lobby's menu. Each cheat takes each side of each deal in turn."""

from statistics import mean

import pytest

from engine.games import MENU
from tests.support.players import HONEST, Idler, Masher, PacedMasher, Party, PenguinPlayer, SilentSlapper, objector

GAMES = [mode_id for mode_id, mode in MENU.items() if mode.most > 1]
WITH_OBJECTIONS = [mode_id for mode_id in GAMES if HONEST.get(mode_id) is PenguinPlayer]
CHEATS = [Masher, PacedMasher, Idler, SilentSlapper]


def places_behind(mode_id, cheat, sides=3, deals=1, on_phones=False):
    """Gives how far behind the honest sides the cheat finishes, on average."""
    gaps = []
    for seed in range(deals):
        for side in range(sides):
            places = list(Party(mode_id, sides, cheat, side, seed, on_phones).play().view(0).places)
            gaps.append(places.pop(side) - mean(places))
    return mean(gaps)


def test_every_game_has_an_honest_player():
    assert sorted(HONEST) == sorted(GAMES)


@pytest.mark.parametrize("cheat", CHEATS)
@pytest.mark.parametrize("mode_id", GAMES)
def test_a_cheat_finishes_behind(mode_id, cheat):
    is_close = mode_id == "penguin.elimination" or (mode_id, cheat) == ("panic", SilentSlapper)
    assert places_behind(mode_id, cheat, deals=4 if is_close else 1) > 0


@pytest.mark.parametrize("cheat", [Masher, PacedMasher, Idler])
def test_a_cheat_at_panic_finishes_behind_on_a_phone_too(cheat):
    assert places_behind("panic", cheat, on_phones=True) > 0


@pytest.mark.parametrize("cheat", [Masher, PacedMasher, SilentSlapper])
def test_slapping_blind_loses_panic_against_one_player(cheat):
    assert places_behind("panic", cheat, sides=2, deals=4) > 0


@pytest.mark.parametrize("sides", [3, 5])
@pytest.mark.parametrize("mode_id", WITH_OBJECTIONS)
def test_objecting_to_everything_finishes_behind(mode_id, sides):
    deals = 1 if MENU[mode_id].in_teams else 24 // sides
    assert places_behind(mode_id, objector(PenguinPlayer), sides, deals) > 0


@pytest.mark.parametrize("mode_id", WITH_OBJECTIONS)
def test_with_two_sides_objecting_wins_no_card(mode_id):
    plays = Party(mode_id, 2, objector(PenguinPlayer), side=0, seed=0).play().state.plays
    disputed = [play for play in plays if play.round.misses and play.round.misses[0].seat == 1]
    assert {play.settled.winner for play in disputed} == {None}


def test_whoever_never_presses_takes_a_penalty_in_every_duel_of_elimination_until_they_are_out():
    game = Party("penguin.elimination", 3, Idler, side=2, seed=0).play(until=lambda game: game.summary().scores[2] >= 9)
    assert game.summary().scores[2] >= 9 > max(game.summary().scores[:2])
