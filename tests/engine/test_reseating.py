"""Pupils who come, go and change teams in mid-lesson, and what the record keeps of each."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from engine.games import new_game, read_command, read_setup
from engine.timing.signals import Press
from engine.timing.timeline import Timeline
from engine.values import MILLISECOND, Refused
from tests.support.everyone import outcomes, reopened, replayed
from tests.support.table import Table, number

NAMES = ("Ann", "Bo", "Cy", "Di")
TEAMS = {"players": NAMES, "variant": "teams", "teams": [[0, 2], [1, 3]], "shared_buttons": True}
CARDS = [number(2)] * 6


def ups(table):
    return [None if side.up is None else table.view.players[side.up].name for side in table.view.sides]


def regrouped(setup, teams, *newcomers):
    sides = {seat: side for side, team in enumerate(teams) for seat in team}
    players = (*setup.players, *newcomers)
    return replace(setup, players=players, teams=teams, buttons=tuple(sides[seat] for seat in range(len(players))))


@pytest.mark.parametrize("phase", ["ready", "race", "result", "paused"])
def test_a_pupil_who_is_marked_absent_is_at_once_not_up(phase):
    table = Table(*CARDS, **TEAMS)
    table.host("pause") if phase == "paused" else table.until(phase)
    assert (ups(table.host("excuse", seats=(0,))), table.named("away")) == (["Cy", "Bo"], ["Ann"])


def test_the_teams_button_then_claims_for_the_one_who_is_here():
    table = Table(*CARDS, **TEAMS).until("race").host("excuse", seats=(0,))
    assert table.slap("Ann").claimant == "Cy"


def test_a_team_that_has_missed_gets_no_second_try_by_losing_its_player():
    table = Table(*CARDS, **TEAMS).slap("Ann").host("wrong").host("excuse", seats=(0,))
    assert table.named("playing") == ["Bo"]


def test_a_team_that_is_all_away_has_nobody_up_and_an_undo_does_not_bring_it_back():
    table = Table(*CARDS, **TEAMS).wins("Bo").host("excuse", seats=(0, 2)).host("undo")
    assert ups(table) == [None, "Bo"]


def test_a_pupil_who_comes_back_does_not_catch_up_on_turns():
    table = Table(*CARDS, **TEAMS).host("excuse", seats=(0,)).wins("Bo").wins("Bo").wins("Bo").host("excuse")
    assert [ups(table.until("ready"))[0], ups(table.wins("Bo").until("ready"))[0]] == ["Ann", "Cy"]


def test_points_stay_with_the_team_when_its_pupils_move():
    table = Table(*CARDS, **TEAMS).wins("Ann")
    table.game.reseat(regrouped(table.game.setup, ((), (0, 1, 2, 3), (4,)), "Ed"), (), table.timeline.now)
    assert table.wins("Ed").scores == {"Team 1": 1, "Team 2": 0, "Team 3": 1}
    assert reopened(table.game).summary().scores == replayed(table.game)["scores"] == (1, 0, 1)


def test_after_give_the_claim_stays_with_who_slapped():
    table = Table(*CARDS).slap("Ann").says("tiger").host("give", seat=1)
    (outcome,) = outcomes(table.game)
    assert (outcome.claims, outcome.won.seat, outcome.won.words) == ((0,), 1, ())


def test_a_typed_word_survives_wrong_undo_right():
    table = Table(*CARDS).slap("Ann").host("wrong", words=("tiger",)).host("undo").host("right")
    assert (outcomes(table.game)[0].won.words, table.standing.used) == (("tiger",), {"tiger"})


def test_forgetting_a_pupil_takes_their_words_even_from_cards_that_were_given_away():
    table = (
        Table(*CARDS).slap("Ann").says("zebra").slap("Bo").says("top").slap("Ann").says("tiger").host("give", seat=1)
    )
    table.slap("Ann").host("say", words=("tzatz",)).host("give", seat=1)
    table.game.forget_answers({0})
    journal = msgspec.json.encode(table.game.journal.facts).decode()
    assert [word for word in ("zebra", "top", "tiger", "tzatz") if word in journal] == ["top"]
    assert table.scores == {"Ann": 0, "Bo": 3}


@pytest.mark.parametrize(
    ("settings", "title"),
    [
        ({}, "Teams"),
        ({"class_id": 1}, "Teams: Penguin Panic"),
        ({"class_id": 1, "letters": "t, s"}, "Teams: letters S, T"),
        ({"sounds": "SH -ing"}, "Teams: sh, -ing"),
        ({"variant": "everyone", "judge": "typed", "topic": "Rivers"}, "Everyone: Rivers"),
        ({"variant": "everyone", "phonics": "rhymes"}, "Slates: First rhymes"),
    ],
)
def test_history_says_what_a_lesson_was(settings, title):
    assert new_game(read_setup({**TEAMS, "judge": "host", **settings})).summary().title == title


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("kind", ["penguin", "buzzer"])
def test_whoever_comes_and_goes_a_lesson_reopens_and_replays_to_the_same_scores(kind, seed):
    chance = Random(seed)
    cards = {"length": 12} if kind == "penguin" else {"penalty": 1}
    game = new_game(read_setup({**TEAMS, "game": kind, "judge": "host", "seed": seed, **cards}))
    timeline, away = Timeline(game), ()
    game.start(0)
    for _ in range(120):
        step = chance.random()
        try:
            if step < 0.35:
                timeline.arbiter.add(Press(chance.randrange(3), timeline.now))
            elif step < 0.85:
                verb = chance.choice(["right", "wrong", "wrong", "flip", "flip", "undo", "skip", "give"])
                game.handle_command(
                    read_command({"do": verb, **({"seat": chance.randrange(4)} if verb == "give" else {})}, game),
                    timeline.now,
                )
            else:
                newcomers = ["New"] * (chance.random() < 0.2)
                seats, count = (
                    range(len(game.buttons) + len(newcomers)),
                    max(len(game.setup.teams), chance.randint(2, 3)),
                )
                sides = [chance.randrange(count) for _ in seats]
                teams = tuple(tuple(seat for seat in seats if sides[seat] == side) for side in range(count))
                away = tuple(chance.sample(seats, chance.randrange(3)))
                game.reseat(regrouped(game.setup, teams, *newcomers), away, timeline.now)
        except Refused:
            pass
        timeline.run_to(timeline.now + chance.choice([30, 700, 2500]) * MILLISECOND)
        view = game.view(timeline.now)
        assert game.summary().finished or not any(view.players[seat].state == "playing" for seat in away)
    assert reopened(game).summary() == game.summary()
    assert replayed(game)["scores"] == game.summary().scores
