import msgspec

from engine.penguin.scenario import Scenario
from engine.penguin.setup import PenguinSetup
from engine.questions.dealer import Dealer
from engine.words.demand import Demand
from engine.words.dictionary import common_answers


def drawn(kind, seed):
    setup = msgspec.convert({"game": "penguin", "players": ["A", "B"], "seed": seed}, kind)
    return [ice.red + ice.blue for ice in Dealer(setup).ice(setup.chance("ice", 0))]


def test_a_scenario_keeps_its_ice_breakers_and_a_game_loses_only_the_thin_ones():
    assert " ".join(drawn(Scenario, 1)) == "ir po nr ug dp br sf ga sa bc"
    assert " ".join(drawn(PenguinSetup, 1)) == "ir po nr oe dp br sf ga sa bc"


def test_every_ice_breaker_has_plenty_of_common_answers_each_way_round():
    pairs = {pair for seed in range(100) for pair in drawn(PenguinSetup, seed)}
    assert len(pairs) > 200
    assert pairs.isdisjoint({"nu", "mf", "bz"})
    demands = [Demand(*way) for pair in pairs for way in (pair, pair[::-1])]
    assert [demand for demand in demands if len(list(common_answers(demand))) < 80] == []
