from tests.support.table import Table, number, penguin

FOUR = ("Ann", "Bo", "Cy", "Di")
TEAMS = {"variant": "teams", "players": (*FOUR, "Ed"), "teams": [[0, 2, 4], [1, 3]]}


def duel(table):
    roles = {player.role: player.name for player in table.view.players}
    return roles["head"], roles["challenger"]


def test_teams_take_turns_and_only_those_who_are_up_count_or_light():
    table = Table(*[penguin()] * 4, **TEAMS)
    assert table.view.lit == (0, 1)
    table.race(("Cy", 200), ("Bo", 400)).until("ready")
    assert (table.scores, table.named("playing")) == ({"Team 1": 0, "Team 2": 2}, ["Cy", "Di"])
    assert table.wins("Cy").until("ready").named("playing") == ["Bo", "Ed"]


def test_a_shared_button_belongs_to_whoever_is_up():
    table = Table(*[number()] * 3, shared_buttons=True, **TEAMS).wins("Ann")
    assert table.slap("Ann").claimant == "Cy"


def test_after_the_hosts_pick_those_passed_over_come_first():
    table = Table(*[penguin()] * 4, **TEAMS).host("pick", seat=4).wins("Ed").until("ready")
    assert "Ann" in table.named("playing")
    assert "Cy" in table.wins("Ann").until("ready").named("playing")


def test_an_excused_pupil_gets_no_turn():
    table = Table(*[penguin()] * 4, **TEAMS).host("excuse", seats=(2,)).wins("Ann").until("ready")
    assert table.named("playing") == ["Di", "Ed"]


def test_team_mates_have_no_vote():
    table = Table(number(), number(), judge="table", **TEAMS).slap("Ann")
    assert table.hold(("Cy", 900, 700), ("Ed", 900, 700)).until("result").scores["Team 1"] == 1


def test_the_challenge_goes_round_the_table_and_skips_the_head():
    table = Table(*[penguin()] * 9, players=FOUR, variant="head-to-head")
    duels = [duel(table.wins(name)) for name in ("Ann", "Ann", "Ann", "Bo", "Cy", "Di")]
    assert duels == [("Ann", "Cy"), ("Ann", "Di"), ("Ann", "Bo"), ("Bo", "Cy"), ("Cy", "Di"), ("Di", "Ann")]


def test_after_a_card_that_nobody_wins_the_same_two_play_on():
    table = Table(number(), number(), players=FOUR, variant="head-to-head").slap("Cy").until("result")
    assert duel(table) == ("Ann", "Bo")


def test_all_who_tie_play_the_tie_break_at_once():
    table = Table(*[penguin()] * 3, players=FOUR, variant="head-to-head").wins("Ann").wins("Cy").wins("Di")
    assert table.until("ready").named("playing") == ["Ann", "Cy", "Di"]


def test_the_loser_takes_the_penalty_and_is_out_at_nine_or_more():
    table = Table(*[penguin()] * 12, players=FOUR[:3], variant="elimination")
    for _ in range(9):
        table.wins("Ann")
    assert (table.scores, table.named("out"), duel(table)) == ({"Ann": 0, "Bo": 10, "Cy": 8}, ["Bo"], ("Ann", "Cy"))
    assert duel(table.wins("Cy")) == ("Cy", "Ann")
    assert table.wins("Ann").until("over").view.winners == (0,)


def test_elimination_deals_a_fresh_pile():
    assert Table(number(), variant="elimination").wins("Ann").view.left == 100
