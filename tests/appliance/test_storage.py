"""What survives a restart or a failing disk; the formats, history and backups."""

import json
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from appliance.storage import database
from appliance.storage.games import MOST_UNSAVED
from appliance.storage.store import Store
from engine.games import replay
from engine.values import Refused
from tests.support.classes import add_class, begin, shown
from tests.support.disk import on_disk
from tests.support.table import number, penguin, word
from tests.support.virtual import Page

DECK = (number(2), word("glacier"), number(40), penguin())
FIXTURE = Path(__file__).parents[1] / "fixtures/format-1.db"
FIXTURE_GAMES = [
    ("Penguin Panic", [1, 0]),
    ("Teams", [1, 0]),
    ("Panic", [9, 2]),
    ("Penguin Panic", [1, 0]),
    ("Elimination", [0, 4]),
    ("Head to Head", [2, 0, 2]),
    ("Penguin Panic", [5, 3]),
]


def test_a_restart_brings_the_game_back_paused_with_the_seen_card_replaced(make_box):
    rig = make_box()
    rig.start(*DECK)
    rig.wins(0, "tiger").claim(1).close()
    rig = make_box()
    assert (rig.game["phase"], rig.scores, rig.game["used"], rig.game["left"]) == ("paused", [1, 0], ["tiger"], 3)
    assert rig.do("resume").until("race").game["card"]["word"] != "glacier"
    assert rig.wins(1).until("race").game["card"]["number"] == 40


def test_a_stored_game_keeps_the_defaults_that_it_was_played_with(rig):
    rig.start(*DECK)
    stored = json.loads(rig.box.store.read("SELECT body FROM setups")[0][0])
    assert (stored["penalty_limit"], stored["clocks"]["lockout"], stored["mix"]["word"]) == (9, 500, 70)


def test_a_card_that_nobody_had_seen_is_kept(make_box):
    rig = make_box()
    rig.start(*DECK)
    rig.wins(0).until("ready").close()
    assert make_box().tap(1, ms=1600).until("race").game["card"]["word"] == "glacier"


def test_undo_goes_back_any_number_of_times_across_restarts(make_box):
    rig = make_box()
    rig.start(*DECK)
    rig.wins(0).wins(1).wins(1).wins(0).until("over")
    for scores in ([1, 2], [1, 1], [1, 0], [0, 0]):
        rig.close()
        rig = make_box()
        assert rig.do("undo").scores == scores
    assert rig.request("POST /api/commands", {"do": "undo"}).status_code == 409


def test_panic_comes_back_with_every_card_where_it_was(make_box):
    rig = make_box()
    rig.api("POST /api/game", {"game": "panic", "players": ["A", "B"], "computers": ["quick", "slow"], "seed": 3})
    before = rig.wait(20_000).game
    rig.do("pause").close()
    after = make_box().do("resume").until("race").game
    assert (after["players"], after["stacks"]) == (before["players"], before["stacks"])
    assert before["stacks"]


def test_a_claim_is_shown_while_the_disk_hangs_and_a_score_only_once_it_is_stored(rig):
    screen, disk = Page(rig), threading.Event()
    rig.start(penguin(), number())
    rig.until("race").wait(300).store.write(lambda _: disk.wait())
    rig.push(1, True)
    rig.now += 3_000_000
    rig.post(lambda: None)
    shown = screen.last("state")["game"]
    disk.set()
    assert (shown["claimant"], shown["players"][1]["score"]) == (1, 0)
    assert rig.wait(1).scores == [0, 2]


@pytest.mark.parametrize(("pragma", "cause"), [("query_only = ON", "read-only"), ("max_page_count = 1", "full")])
def test_a_full_or_read_only_disk_does_not_stop_the_game(make_box, monkeypatch, pragma, cause):
    rig = make_box()

    def hampered(path):
        opened = database.open_database(path)
        opened.execute(f"PRAGMA {pragma}")
        return opened

    with monkeypatch.context() as patched:
        patched.setattr("appliance.storage.writer.open_database", hampered)
        rig.store.between_writes(lambda opened: opened.execute(f"PRAGMA {pragma}"))
        assert (
            rig.request("POST /api/game", {"players": ["A", "B"], "deck": DECK * 90, "judge": "host"}).status_code
            == 507
        )
        reply = rig.claim(1).request("POST /api/commands", {"do": "right"})
        assert (reply.status_code, rig.wait(1).scores) == (507, [0, 1])
        assert f"not stored. Games are not being saved: the disk is {cause}" in reply.json["error"]
        assert cause in rig.state["faults"][0]
    assert rig.wins(0).state["faults"] == []
    rig.close()
    assert make_box().scores == [1, 1]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"junk" * 999, lambda data: data[:6000], lambda data: data[:8192] + b"\xff" * (len(data) - 8192)],
)
def test_a_damaged_database_is_set_aside_and_never_overwritten(make_box, damage):
    rig = make_box()
    rig.start()
    rig.close()
    broken = damage(rig.store.path.read_bytes())
    for count in (1, 2):
        rig.store.path.write_bytes(broken)
        rig = make_box()
        notice = rig.box.runtime.faults.all["database"]
        assert notice.startswith(f"The database was damaged, and is kept as panicbox.db.damaged-{count}.")
        rig.start()
        rig.close()
    assert [path.read_bytes() for path in rig.data.glob("*.damaged-?")] == [broken, broken]


def test_damage_found_in_mid_game_loses_nothing_of_that_game(make_box):
    rig = make_box()
    rig.box.snapshots.stop()  # or the snapshot's thread may be the one that finds it
    rig.start(*DECK)
    rig.wins(1).store.between_writes(lambda opened: opened.execute("PRAGMA wal_checkpoint(TRUNCATE)"))
    rig.store.path.write_bytes(b"junk" * 9999)
    assert rig.request("GET /api/games").status_code == 503
    rig.wins(1).close()
    assert make_box().scores == [0, 2]


def edited(source, target, statement):
    shutil.copy(source, target)
    with closing(sqlite3.connect(target, isolation_level=None)) as opened:
        opened.execute(statement)
    return target.read_bytes()


def test_a_database_from_a_newer_release_is_refused_and_left_alone(tmp_path):
    content = edited(FIXTURE, tmp_path / database.FILE, "PRAGMA user_version = 99")
    with pytest.raises(Refused, match="newer release"):
        Store(tmp_path)
    assert (tmp_path / database.FILE).read_bytes() == content


def test_a_migration_is_all_or_nothing(tmp_path, monkeypatch):
    shutil.copy(FIXTURE, path := tmp_path / database.FILE)
    shipped = database.MIGRATIONS
    monkeypatch.setattr(database, "MIGRATIONS", [*shipped, "ALTER TABLE games ADD mood; SELECT broken;"])
    with pytest.raises(sqlite3.OperationalError):
        database.open_database(path)
    monkeypatch.setattr(database, "MIGRATIONS", [*shipped, "ALTER TABLE games ADD mood;"])
    with closing(database.open_database(path)) as opened:
        assert database.format_of(opened, "") == len(shipped) + 1
        assert opened.execute("SELECT count(*), count(mood) FROM games").fetchone() == (7, 0)


def test_a_database_of_format_1_opens_whole(make_box, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(FIXTURE, tmp_path / "data" / database.FILE)
    rig = make_box()
    listed = rig.api("GET /api/games")["games"]
    assert [(game["summary"]["title"], game["summary"]["scores"]) for game in listed] == FIXTURE_GAMES
    for game in listed:
        assert rig.api(f"GET /api/games/{game['id']}")["summary"]["scores"] == game["summary"]["scores"]
        assert replay(rig.api(f"GET /api/games/{game['id']}/scenario"))["finished"] == game["summary"]["finished"]
    assert (rig.game["phase"], rig.game["used"], rig.box.name_of(0), rig.box.name_of(1000)) == (
        "paused",
        ["tiger"],
        "Zoë",
        "Fay",
    )
    [stored] = rig.api("GET /api/classes")["classes"]
    assert [line["label"] for line in rig.api(f"GET /api/classes/{stored['id']}/report")["pupils"]] == [
        "Ann Lee",
        "Bo Diaz",
    ]
    assert rig.api("GET /api/lists")["lists"][-1]["name"] == "Week 1"


def test_a_database_of_format_3_keeps_its_clues_and_what_each_pupil_answered(rig):
    rig.api("POST /api/restore", FIXTURE.with_name("format-3.db").read_bytes())
    cold = rig.api(f"GET /api/lists/{rig.api('GET /api/lists')['lists'][-1]['id']}")
    assert cold["entries"][-2:] == [{"entry": "der Fuß", "clue": "foot"}, {"entry": "ice cream", "clue": ""}]
    [stored] = rig.api("GET /api/classes")["classes"]
    report = rig.api(f"GET /api/classes/{stored['id']}/report")
    assert list(report["missed"]) == ["crevasse", "glacier", "tundra"]
    assert [line["right"] for line in report["pupils"]] == [8, 9, 6, 5, 6, 2]


def test_history_is_in_order_of_play_whatever_the_clock_said_and_comes_in_pages(rig):
    ids = [rig.start(number()) for _ in range(27)]
    rig.store.wait(rig.store.write(lambda opened: opened.execute("UPDATE games SET started = 3000 - seq")))
    first = rig.api("GET /api/games")
    second = rig.api(f"GET /api/games?before={first['games'][-1]['seq']}")
    assert [game["id"] for game in first["games"] + second["games"]] == ids[::-1]
    assert (first["more"], second["more"]) == (True, False)


def test_a_lesson_that_was_put_aside_is_offered_however_many_games_follow(rig):
    whole = add_class(rig)
    put_aside, _ = begin(rig, whole), begin(rig, whole)
    rig.do("end")
    for _ in range(26):
        rig.start(number())
    begin(rig, whole)
    assert [game["id"] for game in shown(rig)["unfinished"]] == [put_aside]


def test_history_has_each_cards_race_and_verdict_and_the_records(rig):
    game = rig.start(number())
    rig.claim(0).do("wrong", words=["zebra"]).claim(1, ms=321).do("right", words=["Tiger"]).until("over")
    [card] = rig.api(f"GET /api/games/{game}")["story"]
    assert (card["winner"], card["words"], card["misses"][0]["words"]) == (1, ["tiger"], ["zebra"])
    assert card["races"][1]["timings"] == [[1, 321_000, "fair", 100]]
    assert rig.api("GET /api/games")["records"][0] == {"kind": "fastest", "name": "Bo", "amount": 321_000}
    rig.api(f"DELETE /api/games/{game}")
    assert (rig.api("GET /api/games")["records"], rig.game) == ([], None)
    assert rig.request(f"DELETE /api/games/{game}").status_code == 404


def test_history_names_a_games_variant_so_that_the_page_can_draw_it(rig):
    game_id = rig.start(number(), variant="everyone", judge="typed")
    details = rig.api(f"GET /api/games/{game_id}")
    assert (details["kind"], details["variant"]) == ("penguin", "everyone")


def test_a_backup_restores_what_was_deleted(rig):
    rig.start(*DECK, players=["Zebedee", "Bo"])
    backup = rig.wins(0).api("GET /api/backup")
    rig.api("DELETE /api/everything")
    assert not on_disk(rig, "Zebedee")
    rig.api("POST /api/restore", backup)
    assert (rig.game["phase"], rig.scores) == ("paused", [1, 0])
    assert rig.do("resume").wins(1).scores == [1, 1]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (b"", "empty"),
        (b"hello" * 400, "not a usable"),
        (20_000, "not a usable"),
        ("PRAGMA user_version = 99", "newer release"),
        ("PRAGMA application_id = 1", "not a panicbox database"),
        ("DROP TABLE classes", "tables"),
        ("UPDATE facts SET body = x'7b7d' WHERE place = 3", "not a usable"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_backup_is_refused_by_cause_and_changes_nothing(rig, tmp_path, spoil, cause):
    game = rig.start()
    rig.do("pause")
    if not isinstance(spoil, bytes):
        spoil = FIXTURE.read_bytes()[:spoil] if isinstance(spoil, int) else edited(FIXTURE, tmp_path / "bad.db", spoil)
    reply = rig.request("POST /api/restore", spoil)
    assert (reply.status_code, cause in reply.json["error"]) == (400, True)
    assert rig.api("GET /api/games")["on_table"] == game


def test_flips_in_an_idle_game_of_panic_do_not_pile_up(rig):
    rig.api("POST /api/game", {"game": "panic", "players": list("ABCDEFGHIJ"), "judge": "host"})
    running = rig.wait(120_000).box.states.running
    assert (len(running.game.journal.facts) > 900, len(running.unsaved()) < MOST_UNSAVED) == (True, True)
