from collections import Counter
from random import Random

import msgspec
import pytest

from engine.games import new_game, read_setup, replay, scenario_of, stored_game
from engine.panic.game import Move
from engine.panic.layout import Spread
from engine.panic.state import Moves
from engine.timing.signals import Press
from engine.timing.timeline import Timeline
from engine.values import MILLISECOND, SECOND, Refused


def deck(row, reserve=(), hand=(), lowest=1):
    """A whole deck with these ranks on top of its three parts, and high cards to fill them up."""
    rest = sorted((Counter(4 * list(range(lowest, 15))) - Counter([*row, *reserve, *hand])).elements(), reverse=True)
    front = [
        *row,
        *(rest.pop(0) for _ in range(5 - len(row))),
        *reserve,
        *(rest.pop(0) for _ in range(12 - len(reserve))),
    ]
    return [*front, *hand, *rest]


def played(moves, *decks, **settings):
    return replay({"game": "panic", "players": ["Ann", "Bo"], "decks": decks, "moves": moves, **settings})


def test_a_row_card_is_replaced_in_place_and_anyone_may_build():
    result = played([[0, "row", 1], [1, "row", 0]], deck([5, 1, 9, 9, 9], [7]), deck([2, 3, 3, 3, 3], [8]))
    assert (result["rows"], result["stacks"], result["left"]) == ([[5, 7, 9, 9, 9], [8, 3, 3, 3, 3]], [2], (55, 55))


def test_the_third_card_of_a_packet_is_exposed_and_playing_it_uncovers_the_second():
    decks = deck([], hand=[9, 8, 1]), deck([])
    assert played([[0, "flip"]], *decks)["waste_tops"] == [1, None]
    assert played([[0, "flip"], [0, "waste"]], *decks)["waste_tops"] == [8, None]


@pytest.mark.parametrize("move", [[0, "row", 0], [0, "row", 9], [0, "row", -4], [0, "waste"]])
def test_a_move_that_is_not_legal_changes_nothing(move):
    decks = deck([5, 1]), deck([])
    assert played([move], *decks) == played([], *decks)


def test_ordinary_cards_start_from_two():
    assert played([[0, "row", 0]], deck([2], lowest=2), deck([], lowest=2), cards="standard")["stacks"] == [2]


def test_a_finished_stack_is_put_aside():
    in_order = [rank for _ in range(4) for rank in range(1, 15)]
    result = played([[0, "row", n % 5] for n in range(15)], in_order, in_order)
    assert result["stacks"] == [1]


def test_the_turned_waste_has_its_top_card_moved_to_the_bottom():
    spread = Spread(range(22))
    for _ in range(3):
        spread.flip()
    assert (spread.waste, spread.hand) == ([18, 19, 20], [21, 17])


def test_the_row_is_refilled_from_the_hand_then_the_waste_and_then_closes_up():
    spread = Spread(range(5))
    spread.hand, spread.waste = [10], [20, 21]
    rows = [(spread.take(1), spread.row[:])[1] for _ in range(4)]
    assert rows == [[0, 10, 2, 3, 4], [0, 21, 2, 3, 4], [0, 20, 2, 3, 4], [0, 2, 3, 4]]


def test_stacks_can_be_made_to_follow_suit():
    decks, moves = (deck([1, 2, 2]), deck([])), [[0, "row", 0], [0, "row", 2]]
    assert (played(moves, *decks)["stacks"], played(moves, *decks, follow_suit=True)["stacks"]) == ([2], [1])


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"decks": [[1] * 56, deck([])]}, r"decks\[0\]"),
        ({"decks": [deck([]), [1, 2]]}, r"decks\[1\]"),
        ({"decks": [deck([])]}, "decks"),
        ({"moves": [[2, "flip"]]}, r"moves\[0\]: unknown seat"),
        ({"moves": [[0, "jump"]]}, r"moves\[0\]"),
        ({"cards": "tarot"}, "cards"),
    ],
)
def test_a_broken_scenario_names_its_field(change, field):
    with pytest.raises(Refused, match=field):
        replay({"game": "panic", "players": ["Ann", "Bo"], **change})


@pytest.mark.parametrize("batch", range(4))
def test_in_thousands_of_games_every_card_is_in_one_place_and_every_game_ends(batch):
    redeals = 0
    for seed in range(batch * 500, batch * 500 + 500):
        chance = Random(seed)
        names = ["P"] * chance.choice((2, 2, 2, 3, 4, 10))
        kind = {"cards": chance.choice(("rook", "standard")), "follow_suit": chance.random() < 0.5}
        setup = read_setup({"game": "panic", "players": names, "seed": seed, **kind})
        moves, whole = Moves(setup), sorted(setup.whole_deck() * len(names))
        moves.deal()
        cards = moves.state
        while not cards.ended:
            assert len(moves.facts) < 20_000
            seat = chance.randrange(len(names))
            if found := moves.playable(seat):
                moves.play(seat, *found)
                piles = [*(spread.cards() for spread in cards.spreads), *cards.centre.places, cards.centre.put_aside]
                assert sorted(card for pile in piles for card in pile) == whole
            else:
                moves.flip(seat)
        assert cards.left[cards.ended.winners[0]] == 0
        redeals += cards.deals - 1
    assert redeals > 0


def live(**setup):
    game = new_game(read_setup({"game": "panic", "players": ["Ann", "Bo"], **setup}))
    timeline = Timeline(game)
    game.start(0)
    timeline.run_to(3100 * MILLISECOND)
    return game, timeline


def test_of_two_cards_for_one_stack_the_earlier_stamp_gets_it_and_the_other_bounces():
    game, timeline = live(decks=[deck([1, 2]), deck([2])], buttons=[1000, 1001])
    for button, ms, slot in ((1000, 4000, 0), (1000, 5001, 1), (1001, 5000, 0)):
        timeline.arbiter.add(Move(button, ms * MILLISECOND, "row", slot, game.state.spreads[button - 1000].row[slot]))
    timeline.run_to(6 * SECOND)
    assert game.state.left == (55, 55)
    assert (game.player_view(1000)["bounced"] // 4, game.player_view(1001)) == (2, None)
    assert game.view(0).players[0].waste == 0


def test_a_tapped_card_is_played_though_the_play_before_has_moved_it():
    game, timeline = live(decks=[deck([1]), deck([])], buttons=[1000, 1001])
    spread, (one, two, three, four) = game.state.spreads[0], (4, 8, 12, 16)
    spread.row, spread.reserve, spread.hand, spread.waste = [one, three, four], [], [], [two]
    # All four taps are made on one picture. The first pulls the waste into the row, and the second closes the row up.
    for ms, (source, slot, card) in enumerate(
        [("row", 0, one), ("waste", 0, two), ("row", 1, three), ("row", 2, four)]
    ):
        timeline.arbiter.add(Move(1000, (4000 + ms) * MILLISECOND, source, slot, card))
    timeline.run_to(5 * SECOND)
    assert [(play.slot, play.card) for play in game.state.plays] == [(0, one), (0, two), (0, three), (0, four)]
    assert game.player_view(1000) is None


def test_a_second_tap_does_not_play_the_card_that_took_its_place():
    game, timeline = live(decks=[deck([1], [2]), deck([])], buttons=[1000, 1001])
    for ms in (4000, 4050):
        timeline.arbiter.add(Move(1000, ms * MILLISECOND, "row", 0, game.state.spreads[0].row[0]))
    timeline.run_to(5 * SECOND)
    assert game.state.left == (55, 56)


def test_with_buttons_hands_flip_themselves_and_a_press_with_no_play_freezes():
    game, timeline = live(decks=[deck([1]), deck([2])])
    for button, ms in ((1, 3200), (0, 3300), (1, 4300)):
        timeline.arbiter.add(Press(button, ms * MILLISECOND))
    timeline.run_to(4150 * MILLISECOND)
    assert (game.state.left, game.view(0).players[1].frozen, game.view(0).players[0].waste) == ((55, 56), True, 0)
    timeline.run_to(4400 * MILLISECOND)
    assert (game.state.left, game.view(0).players[0].waste) == ((55, 55), 3)


def frozen_at(game, timeline, *moments):
    return [timeline.run_to(ms * MILLISECOND) or game.view(0).players[0].frozen for ms in moments]


def test_a_press_while_frozen_starts_the_freeze_again_and_a_wrong_one_soon_after_doubles_it():
    game, timeline = live(decks=[deck([]), deck([1])], flip_ms=10_000)
    for ms in (3200, 4000, 5100, 10_200):
        timeline.arbiter.add(Press(0, ms * MILLISECOND))
    assert frozen_at(game, timeline, 4900, 5050, 7050, 7150, 11_150, 11_250) == [True, False] * 3


def test_a_tap_of_a_card_that_fits_nowhere_freezes_unless_it_was_just_beaten_to_the_stack():
    game, timeline = live(decks=[deck([2]), deck([1, 2])], buttons=[1000, 1001])
    for button, ms, slot in ((1001, 4000, 0), (1001, 5000, 1), (1000, 5800, 0), (1000, 6100, 0)):
        timeline.arbiter.add(Move(button, ms * MILLISECOND, "row", slot))
    assert frozen_at(game, timeline, 5900, 6200) == [False, True]


def test_the_box_still_plays_the_cards_of_someone_who_left_after_a_restart():
    game, timeline = live(decks=[deck([]), deck([1])])
    game.leave(1, timeline.now)
    game = stored_game("panic", msgspec.json.encode(game.setup), map(msgspec.json.encode, game.journal.facts))
    game.resume(0)
    Timeline(game).run_to(7 * SECOND)
    assert (game.state.gone, game.state.left) == ({1}, (56, 55))
    game.join("Bo", 1, 7 * SECOND)
    assert Moves(game.setup, game.journal.facts).state.gone == set()


def test_a_view_does_not_depend_on_face_down_cards():
    one, other = (live(decks=[deck([1], reserve, hand), deck([2])])[0] for reserve, hand in (([3], [4]), ([4], [3])))
    assert one.view(0) == other.view(0)


def test_quick_computers_beat_slow_ones_and_their_games_are_stored_and_replayed():
    wins = Counter()
    for seed in range(20):
        game, timeline = live(computers=["slow", "quick"], seed=seed, follow_suit=True)
        while timeline.step():
            pass
        wins.update(game.summary().winners)
        stored = stored_game("panic", msgspec.json.encode(game.setup), map(msgspec.json.encode, game.journal.facts))
        assert replay(scenario_of(stored))["left"] == game.state.left
    assert wins[1] >= 15
