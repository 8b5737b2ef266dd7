"""kill -9 at 220 seeded points, on the real daemon."""

import sqlite3
import time
from contextlib import closing
from random import Random

import pytest

from appliance.storage.database import FILE
from engine.games import stored_game
from tests.browser.pages import room_code
from tests.support.crowd import SocketPupil
from tests.support.daemon import AS_HOST, AT_ONCE, eventually
from tests.support.everyone import clue

KILLS = 40
TEAMS = {"teams": [[0, 2], [1, 3]]}


def ledger(daemon, game_id):
    """What a player would swear to: each card's winner and words, and the misses on the card in hand."""
    story = daemon.api(f"GET /api/games/{game_id}")["story"]
    # A restart replaces the card, and frees those who missed it to play again, so only the journal still tells.
    with closing(sqlite3.connect(f"file:{daemon.data / FILE}?mode=ro", uri=True)) as stored:
        [[setup]] = stored.execute("SELECT body FROM setups")
        facts = [body for [body] in stored.execute("SELECT body FROM facts ORDER BY place")]
    so_far = stored_game("penguin", setup, facts).state.round
    missed = sorted(miss.seat for miss in so_far.earlier_misses + so_far.misses)
    return [(card["winner"], card["words"], card["points"]) for card in story], missed


@pytest.mark.parametrize("variant", ["classic", "teams", "head-to-head", "elimination"])
def test_nothing_that_got_a_2xx_is_lost_or_doubled(make_daemon, variant):
    chance, daemon = Random(variant), make_daemon()
    setup = {"players": list("ABCD"), "variant": variant, "judge": "host", "seed": 5, "penalty_limit": 30}
    mix = {"word": 150, "number": 30, "slap": 0}
    game_id = daemon.api(
        "POST /api/game", {**setup, "mix": mix, "clocks": AT_ONCE, **(TEAMS if variant == "teams" else {})}
    )["id"]
    states = [ledger(daemon, game_id)]
    for kill in range(KILLS):
        for last in (*[False] * chance.randrange(2), True):
            game = daemon.until("race", "answer")
            if game["phase"] == "race":
                daemon.press(
                    chance.choice([s for s, p in enumerate(game["players"]) if p["state"] == "playing"]), hold_ms=2
                )
            claimant = daemon.until("answer")["claimant"]
            verb = chance.choice(["right", "right", "wrong", "skip", *["undo"] * (len(states) > 1)])
            command = {"do": verb, "words": [f"word{kill}{last}".lower()]}
            reply = daemon.send("POST /api/commands", command)
            acknowledged = not last or chance.random() < 0.4
            if acknowledged:
                assert reply.getresponse().status == 200
            else:
                time.sleep(chance.uniform(0, 0.003))  # where in the write the kill lands
            if last:
                daemon.kill()
                daemon = make_daemon()
            reply.close()
            (cards, missed), (cards_before, missed_before) = now, before = ledger(daemon, game_id), states[-1]
            if now == before:
                assert not acknowledged
            elif verb == "undo":
                states.pop()
                assert now == states[-1]
            else:
                states.append(now)
                if verb == "wrong" and missed:
                    assert (cards, missed) == (cards_before, sorted([*missed_before, claimant]))
                else:
                    won = (claimant, command["words"]) if verb == "right" else (None, [])
                    assert (cards[:-1], cards[-1][:2]) == (cards_before, won)
        game = daemon.game
        assert (game["phase"], game["played"] + game["left"]) == ("paused", 187)
        assert sum(side["score"] for side in game["sides"]) == sum(points for _, _, points in cards)
        daemon.do("resume")


def test_panic_loses_no_play_that_was_acknowledged(make_daemon):
    chance, daemon = Random(0), make_daemon()
    in_order = [rank for _ in range(4) for rank in range(1, 15)]
    setup = {"game": "panic", "players": ["A", "B"], "decks": [in_order] * 2, "countdown_ms": 0, "freeze_ms": 0}
    daemon.api("POST /api/game", setup)
    for kill in range(KILLS):
        daemon.until("race")
        daemon.press(kill % 2, hold_ms=2)
        daemon.do("pause")
        before = [player["left"] for player in daemon.game["players"]]
        daemon.do("resume")
        pending = daemon.send("POST /api/sim/press", {"seat": chance.randrange(2)})
        time.sleep(chance.uniform(0, 0.008))
        daemon.kill()
        pending.close()
        daemon = make_daemon()
        players = daemon.game["players"]
        assert [was - player["left"] for was, player in zip(before, players, strict=True)] in ([0, 0], [0, 1], [1, 0])
        daemon.do("resume")
    assert sum(player["score"] for player in players) >= KILLS // 2


def test_an_answer_that_was_marked_a_second_ago_outlasts_a_kill_on_an_open_card(make_daemon):
    chance, daemon = Random(0), make_daemon()
    names = [f"Pupil{n}" for n in range(30)]
    whole = daemon.api("POST /api/classes", {"name": "4B", "pupils": [{"name": name} for name in names]})
    rules = {"variant": "everyone", "deck": [clue()] * 2, "clocks": AT_ONCE | {"race": 120_000}}
    daemon.api("POST /api/game", {"class_id": whole["id"], **rules})
    code, told_right = room_code(daemon), set()
    daemon.do("flip")
    for first in range(0, 20, 2):
        pupils = {seat: SocketPupil(daemon.port, code, names[seat]) for seat in (20 + first // 2, first, first + 1)}
        for seat, pupil in pupils.items():
            eventually(lambda pupil=pupil: pupil.last("you") and pupil.last("state")["game"]["phase"] == "race")
            if seat >= 20:
                continue  # somebody who is still thinking keeps the card open
            pupil.types("glacier")
            eventually(lambda pupil=pupil: pupil.last("you")["whisper"]["state"] == "right")
            if seat == first:
                told_right.add(seat)
                time.sleep(1)  # the promise is in real seconds
        time.sleep(chance.uniform(0, 0.9))  # the second answer may be lost, and must harm nothing
        daemon.kill()
        for pupil in pupils.values():
            pupil.close()
        daemon = make_daemon()
        daemon.do("resume")
    daemon.until("race")
    daemon.do("reveal")
    scores = [player["score"] for player in daemon.game["players"]]
    assert (told_right - {seat for seat, score in enumerate(scores) if score}, sum(scores) <= 21) == (set(), True)


def test_a_change_that_is_sent_again_after_a_kill_at_any_moment_counts_once(make_daemon):
    chance, daemon = Random(0), make_daemon()
    daemon.api("POST /api/game", {"game": "buzzer", "players": ["A", "B"], "judge": "host"})
    for kill in range(1, 11):
        request = "POST /api/commands", {"do": "correct", "side": 0, "points": 5}
        keyed = {**AS_HOST, "Idempotency-Key": str(kill)}
        pending = daemon.send(*request, keyed)
        time.sleep(chance.uniform(0, 0.012))
        daemon.kill()
        pending.close()
        daemon = make_daemon()
        assert (daemon.request(*request, keyed)[0], daemon.game["sides"][0]["score"]) == (200, 5 * kill)
