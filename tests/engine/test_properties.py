"""What must hold in every game, tried on seeded random ones."""

from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.games import replay, scenario_of, stored_game
from engine.questions.cards import worth
from engine.timing.edge_filter import REORDER
from engine.timing.signals import Edge
from engine.values import MICROSECOND
from tests.support import switch
from tests.support.table import Table, number, penguin

VARIANTS = ("classic", "teams", "head-to-head", "elimination")
seeds = st.integers(0, 2**32)


def random_table(seed, variant, **more):
    chance = Random(seed)
    seats = list(range(chance.randint(2, 7)))
    count = chance.randint(2, len(seats))
    teams = {"teams": [seats[n::count] for n in range(count)]} if variant == "teams" else {}
    mix = {"word": 4, "number": 2, "slap": 2, "repeat": 1, "red_blue": 1, "three_words": 1}
    names = [f"P{seat}" for seat in seats]
    return Table(players=names, variant=variant, seed=seed, mix=mix, penalty_limit=4, **teams, **more), chance


def next_ruling(table, chance):
    """Plays on until something has been ruled. Gives how the game stood just before."""
    while table.view.phase != "answer":
        before = table.until("ready", "race").standing
        names = [player.name for player in table.view.players]
        slaps = [(name, chance.choice((-200, 50, 300, 300.05, 450, 700))) for name in names if chance.random() < 0.8]
        table.race(*slaps).wait(300)
        if table.view.phase == "race":
            table.host("skip") if chance.random() < 0.5 else table.until("result")
        if len(table.standing.plays) > len(before.plays):
            return before
    before = table.standing
    verb = chance.choice(("right", "right", "wrong", "skip"))
    table.host(verb, **({} if verb == "skip" else {"words": [f"w{chance.random()}"]}))
    return before


def essence(standing):
    return (
        standing.scores, standing.tie_scores, standing.used, standing.pile, standing.ice_taken, standing.duel,
        standing.turns, standing.round.misses, standing.plays, standing.ended,
    )  # fmt: skip


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=25)
@given(seeds)
def test_no_card_is_lost_or_counted_twice(variant, seed):
    table, chance = random_table(seed, variant)
    while not table.standing.ended:
        next_ruling(table, chance)
        standing = table.standing
        assert [play.card for play in standing.plays] + list(standing.pile) == [
            c for p in standing.piles for c in p.cards
        ]
        won = [play for play in standing.plays if play.settled.winner is not None and not play.tie_break]
        assert sum(standing.scores) == sum(worth(play.card) for play in won)


@settings(max_examples=40)
@given(seeds)
def test_elimination_ends_with_exactly_one_player(seed):
    table, chance = random_table(seed, "elimination")
    while not table.standing.ended:
        assert all(table.standing.scores[seat] < 4 for seat in table.standing.duel)
        next_ruling(table, chance)
    still_in = [seat for seat, score in enumerate(table.standing.scores) if score < 4]
    assert len(still_in) == 1
    assert list(table.standing.ended.winners) == still_in


@settings(max_examples=40)
@given(seeds, st.sampled_from(VARIANTS[2:]))
def test_the_challenger_is_never_the_head(seed, variant):
    table, chance = random_table(seed, variant)
    while not table.standing.ended:
        next_ruling(table, chance)
        assert len(set(table.standing.duel)) == 2


@settings(max_examples=40)
@given(seeds)
def test_every_team_member_gets_a_turn_before_anyone_gets_another(seed):
    table, chance = random_table(seed, "teams")
    while not table.standing.ended:
        next_ruling(table, chance)
        for team in table.game.setup.teams:
            turns = [table.standing.turns[seat] for seat in team]
            assert max(turns) - min(turns) <= 1
    assert min(table.standing.turns) >= 1


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=20)
@given(seeds)
def test_undo_after_any_ruling_gives_back_the_state_before_it(variant, seed):
    table, chance = random_table(seed, variant)
    history = []
    while not table.standing.ended:
        history.append(next_ruling(table, chance))
    for before in reversed(history):
        assert essence(table.host("undo").standing) == essence(before)
    assert not table.game.journal.last_ruling


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=40)
@given(seeds)
def test_any_game_is_stored_whole_and_replays_from_its_scenario(variant, seed):
    table, chance = random_table(seed, variant)
    for _ in range(chance.choice((3, 10, 100))):
        if table.standing.ended:
            break
        next_ruling(table, chance)
        mishap = chance.random()
        if mishap < 0.1:
            table.host("undo")
        elif mishap < 0.2 and table.view.phase == "result":
            table.host("give", seat=chance.choice((None, *table.standing.plays[-1].settled.playing)))
        elif mishap < 0.3 and variant == "teams" and table.view.phase == "result" and not table.standing.ended:
            table.host("pick", seat=chance.randrange(len(table.view.players)))
        elif mishap > 0.98 and not table.standing.ended:
            table.host("end")
    game, standing = table.game, table.standing
    stored = stored_game("penguin", msgspec.json.encode(game.setup), map(msgspec.json.encode, game.journal.facts))
    assert essence(stored.state) == essence(standing)
    assert replay(msgspec.json.decode(msgspec.json.encode(scenario_of(stored)))) == {
        "won_by": [play.settled.winner for play in standing.plays],
        "scores": tuple(standing.scores),
        "finished": bool(standing.ended),
        "winners": standing.ended.winners if standing.ended else (),
    }


def slap_scenario(chance, seats=4):
    def race():
        starts = [chance.choice((300_000, 300_050, 300_150, 302_000, 50_000)) for _ in range(seats)]
        return [
            [seat, at, int(closed)] for seat, start in enumerate(starts) for at, closed in switch.slap(chance, start)
        ]

    return {"players": list("ABCD"), "deck": [penguin()] * 5, "races": [{"edges": race()} for _ in range(12)]}


def claims(edges, lateness):
    """Who is first in one race, when each edge reaches the box `lateness(seat)` microseconds after its stamp."""
    table = Table(number(), players="ABCD")
    timeline, flip = table.timeline, table.game.step.race.flip
    arrivals, latest = [], dict.fromkeys(range(4), 0)
    for seat, us, level in sorted(edges, key=lambda edge: edge[1]):
        latest[seat] = max(latest[seat], us + lateness(seat))  # one line's edges stay in order
        arrivals.append((flip + latest[seat] * MICROSECOND, Edge(seat, flip + us * MICROSECOND, bool(level))))
    for arrival, edge in sorted(arrivals, key=lambda pair: pair[0]):
        timeline.run_to(arrival - 1)
        timeline.arbiter.feed(edge)
    races = table.wait(100).standing.round.races
    return races[0].first if races else ()


@settings(max_examples=100)
@given(seeds)
def test_the_order_of_arrival_never_changes_a_winner(seed):
    chance, most = Random(seed), REORDER // MICROSECOND - 1
    edges = slap_scenario(chance)["races"][0]["edges"]
    slow = chance.randrange(4)
    on_time = claims(edges, lambda seat: 0)
    assert claims(edges, lambda seat: most * (seat == slow)) == on_time
    assert claims(edges, lambda seat: chance.randint(0, most)) == on_time


@settings(max_examples=40)
@given(seeds, st.permutations(range(4)))
def test_renumbering_the_seats_only_renumbers_the_result(seed, new):
    scenario = slap_scenario(Random(seed))
    moved = [{"edges": [[new[seat], *rest] for seat, *rest in race["edges"]]} for race in scenario["races"]]
    before, after = replay(scenario), replay({**scenario, "races": moved})
    assert after["won_by"] == [None if seat is None else new[seat] for seat in before["won_by"]]
    assert [after["scores"][new[seat]] for seat in range(4)] == list(before["scores"])
    assert set(after["winners"]) == {new[seat] for seat in before["winners"]}
