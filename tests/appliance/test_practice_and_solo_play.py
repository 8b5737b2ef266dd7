"""The practice, playing alone, and choosing who to be."""

import pytest

from engine.games import replay
from tests.support.party import KIOSK, asked, from_lobby, names, seated, settled, takes
from tests.support.virtual import Page

pytestmark = pytest.mark.usefixtures("seeded_deals")


def test_the_practice_card_shows_its_letter_waits_and_scores_nothing(rig):
    from_lobby(rig, 0, 1, skips=False).tap(0)
    assert (rig.game["practice"], rig.game["phase"], rig.game["demand"]["starts"]) == (True, "ready", "t")
    assert (rig.wait(600_000).tap(0, ms=1600).game["practice"], rig.game["phase"]) == (True, "race")  # "Carry on"
    assert rig.tap(1).game["claimant"] == 1
    game = rig.until("result").until("ready").game
    assert (game["practice"], game["left"], game["played"], rig.scores) == (False, 100, 0, [0, 0])


def test_a_hold_skips_it_and_a_rematch_has_none(rig):
    assert not from_lobby(rig, 0, 1).game["practice"]
    assert not rig.do("end").wait(3100).tap(0).game["practice"]


@pytest.mark.parametrize("slaps", [0, 4])
@pytest.mark.parametrize("later_ms", [200, 1400, 1600, 3000])
def test_when_two_hold_to_start_the_second_hold_does_not_skip_the_practice(rig, slaps, later_ms):
    for button in (0, 1, *[0] * slaps):
        rig.tap(button)
    rig.push(0, True).wait(later_ms).push(1, True).wait(2000).push(0, False).push(1, False).wait(100)
    assert (rig.game["game"], rig.game["practice"]) == ("panic" if slaps else "penguin", True)


def test_under_the_typed_judge_the_practice_wants_a_good_word(make_box):
    rig = make_box('[game]\njudge = "typed"')
    ann = rig.phone("Ann")
    rig.tap(0, ms=1600).until("race")
    ann.touch("typed", words=["wolf"])
    assert (rig.wait(1200).game["phase"], ann.last("you")["whisper"]["reason"]) == ("race", "letter")
    ann.touch("typed", words=["tiger"])
    assert rig.wait(200).game["phase"] == "result"


def test_panics_practice_lasts_until_someone_builds_on_a_stack(rig):
    rig.tap(0).tap(1).tap(0).tap(0).tap(0).tap(0).tap(1, ms=1600)
    assert (rig.game["game"], rig.wait(10_000).tap(0).game["practice"]) == ("panic", True)
    assert [card // 4 for card in rig.game["stacks"]] == [1]
    assert (rig.tap(1).game["practice"], rig.game["stacks"], rig.scores) == (False, [], [0, 0])


def alone(rig, slaps):
    for _ in range(1 + slaps):
        rig.tap(0)
    return rig.tap(0, ms=1600).wait(2000).tap(0, ms=1600)


def test_leaning_on_the_button_that_took_the_first_seat_starts_nothing(rig):
    assert (rig.tap(0, ms=4000).game, rig.state["lobby"]["mode"]) == (None, "Slow robots")
    assert rig.tap(1).state["lobby"]["mode"] == "Penguin Panic"


@pytest.mark.parametrize(("slaps", "level", "wins"), [(0, "slow", True), (2, "quick", False)])
def test_someone_who_takes_five_seconds_beats_slow_robots_and_loses_to_quick_ones(make_box, slaps, level, wins):
    rig = alone(make_box(KIOSK), slaps)
    assert [player.get("computer") for player in rig.game["players"]] == [None, level, level]
    while rig.wait(30_000, lambda: rig.game["phase"] in ("race", "over")).game["phase"] == "race":
        stage = rig.state["stage"]
        rig.wait(5000, lambda: rig.game["phase"] != "race").tap(0)
        rig.wait(30_000, lambda: rig.state["stage"] != stage or rig.game["phase"] == "over")  # noqa: B023
    assert (rig.game["winners"] == [0]) == wins
    assert {record["seat"] for record in rig.game["records"]} <= {0}
    told = rig.api(f"GET /api/games/{rig.box.states.running.id}/scenario")
    assert list(replay(told)["scores"]) == rig.scores


def test_a_robot_says_a_word_that_fits(rig):
    alone(rig, 2).wait(60_000, lambda: rig.game["used"])
    assert (rig.game["demand"].get("starts") or rig.game["demand"]["contains"]) in rig.game["used"][0]


def test_someone_alone_may_own_up(make_box):
    rig = alone(make_box("[game.mix]\nslap = 0"), 0)
    assert asked(rig.claim(0)).game["answer"]["alone"]
    assert names(rig.tap(0, ms=600), "missed") == ["Pip"]


def test_a_run_against_the_clock_ends_after_two_minutes_and_replays(rig):
    began = alone(rig, 3).now
    while rig.wait(30_000, lambda: rig.game["phase"] in ("race", "over")).game["phase"] == "race":
        settled(rig.claim(0))
    assert (120 <= (rig.now - began) / 1e9 <= 132, names(rig), rig.state["league"]) == (True, ["Pip"], [])
    assert list(replay(rig.api(f"GET /api/games/{rig.box.states.running.id}/scenario"))["scores"]) == rig.scores


def looks(rig):
    return [seat["look"] for seat in rig.state["lobby"]["seats"] if seat["seated"]]


def test_ten_people_have_ten_colours_and_a_crowd_a_look_each(rig):
    for n in range(6):
        rig.phone(f"P{n}")
    assert len({look % 10 for look in looks(rig.tap(0).tap(1).tap(2).tap(3))}) == 10
    for n in range(6, 20):
        rig.phone(f"P{n}")
    assert len(set(looks(rig))) == 24


def test_a_short_hold_picks_a_name_and_a_penguin_that_last_into_the_game_and_over_a_restart(make_box):
    rig = make_box().tap(0).tap(1).tap(2).tap(0, ms=900).tap(1, ms=900).tap(2)
    assert looks(rig) == [13, 14, 15]
    rig.tap(0, ms=1600).close()
    assert (names(back := make_box()), back.game["looks"]) == (["Biscuit", "Comet", "Flip"], [13, 14, 15])


def test_a_phone_changes_its_penguin_and_only_a_chooser_the_game(rig):
    ann, _, cy = (rig.phone(name) for name in ("Ann", "Bo", "Cy"))
    before = cy.last("you")["look"]
    cy.say(type="look").say(type="choose", mode="panic")
    assert (cy.last("you")["look"] != before, rig.state["lobby"]["mode_id"]) == (True, "penguin.classic")
    assert (
        ann.say(type="choose", mode="panic", length=7) and rig.state["lobby"]["mode_id"],
        rig.state["lobby"]["length"],
    ) == ("panic", 100)


def test_only_the_boxs_own_screen_works_the_menu_by_touch(rig):
    rig.tap(0).tap(1)
    assert Page(rig).say(type="watch", page="screen").say(type="choose", start=True).closed
    Page(rig, local=True).say(type="watch", page="screen").say(type="choose", length=50, start=True)
    assert rig.game["left"] == 50


def test_a_claim_is_the_claimants_own_call(rig):
    heard = []
    rig.box.presenter.outputs.append(lambda view, event: heard.append(event))
    from_lobby(rig, 1, 3).claim(3)
    assert [(event.button, event.call) for event in heard if event and event.event == "claim"] == [(3, 3)]
    assert len({rig.api(f"GET /sounds/call-{look}.wav") for look in range(10)}) == 10


def test_a_configured_length_stays_in_the_menu(make_box):
    rig = make_box("[game]\nlength = 30").tap(0).tap(1)
    assert [rig.tap(1).state["lobby"]["length"] for _ in range(4)] == [50, 100, 20, 30]


def test_the_lobby_shows_the_teams_that_will_play(rig):
    rig.tap(0).tap(1).tap(2).tap(0)
    shown = [seat["team"] for seat in rig.state["lobby"]["seats"] if seat["seated"]]
    assert shown == [player["side"] for player in rig.tap(0, ms=1600).game["players"]] == [0, 1, 0]


def test_panic_is_offered_on_leds_only_with_a_screen(make_box):
    rig = make_box("[matrix]").tap(0).tap(1)
    assert "panic" not in rig.state["lobby"]["mode_ids"]
    Page(rig, local=True).say(type="watch", page="screen")
    assert "panic" in rig.state["lobby"]["mode_ids"]


@pytest.mark.parametrize(
    ("settings", "is_on"), [(KIOSK, True), (f"{KIOSK}\n[game]\nfamily = false", False), ("", True)]
)
def test_the_family_filter_is_on_unless_it_is_switched_off(make_box, settings, is_on):
    rig = make_box(settings)
    assert bool(rig.phone("Sh1t").last("refused")) == ("family = false" not in settings)
    assert from_lobby(rig, 0, 1).box.states.game.setup.family == is_on


def test_a_phone_left_on_the_table_does_not_keep_the_menu(rig):
    rig.phone("Ann")
    takes(from_lobby(rig, 0, 1), 0).do("end").wait(3100).tap(1, ms=1600).tap(0)
    assert (seated(rig), rig.state["lobby"]["choosers"]) == ([0, 1, 1000], [1, 0])
