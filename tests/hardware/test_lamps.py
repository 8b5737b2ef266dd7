import importlib
import queue
import sys
from types import SimpleNamespace

import fake_rpi
import pytest
from msgspec.structs import replace

from engine.game.events import EventView
from engine.game.views import BoxView
from hardware.fault import HardwareFault
from hardware.lamps import Lamps, Piezo
from hardware.lighting import Lighting
from hardware.sound.speaker import Speaker
from hardware.sound.tunes import wav
from hardware.worker import Worker
from tests.support.table import Table, number


@pytest.fixture
def board(monkeypatch):
    """gpiozero's RPi.GPIO back end over fake-rpi, with a record of what it writes."""
    fake_rpi.toggle_print(False)
    gpio, writes = fake_rpi.RPi.GPIO, queue.SimpleQueue()
    monkeypatch.setitem(sys.modules, "RPi", fake_rpi.RPi)
    monkeypatch.setitem(sys.modules, "RPi.GPIO", gpio)
    monkeypatch.setattr(gpio, "output", lambda pin, level: (writes.put((pin, bool(level))), gpio.set_input(pin, level)))
    back_end = importlib.import_module("gpiozero.pins.rpigpio").RPiGPIOFactory
    monkeypatch.setattr(back_end, "_get_revision", lambda _: 0xA02082)
    return SimpleNamespace(factory=back_end(), gpio=gpio, writes=writes)


def seen(table, **more):
    return BoxView(game=table.view, **{"volume": 80, **more})


def test_lamps_light_for_those_who_may_press_and_then_for_the_claimant(board):
    lamps, table = Lamps([4, 13, 19], board.factory), Table(number(), players="ABC", variant="head-to-head")
    levels = []
    for step in (lambda: table, lambda: table.slap("B")):
        lamps.show(seen(step()), None)
        levels.append([bool(board.gpio.input(pin)) for pin in (4, 13, 19)])
    lamps.close()
    assert levels == [[True, True, False], [False, True, False]]


def test_the_piezo_beeps_at_a_slap_unless_the_box_is_silent(board, monkeypatch):
    monkeypatch.setattr("hardware.lamps.time", SimpleNamespace(sleep=board.writes.put))
    piezo, table = Piezo(12, board.factory), Table(number())
    piezo.show(seen(table), None)
    piezo.show(seen(table.until("race"), volume=0), EventView("open", sound="turn"))
    assert (12, True) not in [board.writes.get() for _ in range(board.writes.qsize())]
    piezo.show(seen(table.slap("Ann")), EventView("claim", sound="slap"))
    assert [board.writes.get(timeout=20) for _ in range(3)] == [(12, True), 0.15, (12, False)]
    piezo.close()


@pytest.fixture
def aplay(tmp_path, monkeypatch):
    script = tmp_path / "aplay"
    script.write_text(
        f'#!/bin/sh\n[ "$2" = --device=default ] || {{ echo no such card >&2; exit 1; }}\n/bin/cat > {tmp_path}/out'
    )
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path / "out"


def test_the_speaker_plays_what_no_screen_does(aplay):
    speaker, view = Speaker(), seen(Table(number()), volume=50)
    for sound, on_screen in [("turn", False), ("slap", False), ("win", True)]:
        speaker.show(replace(view, screen_sound=on_screen), EventView("check", sound=sound))
    assert aplay.read_bytes() == wav("slap", 50) != wav("slap", 100)
    with pytest.raises(HardwareFault, match="no such card"):
        Speaker("hw:9")


def test_an_output_that_is_missing_or_dies_is_reported_and_tried_again():
    reports, shown = queue.SimpleQueue(), []
    lives = iter([HardwareFault("Plug it in."), OSError("bus error"), None])

    def open_output():
        if isinstance(fate := next(lives), HardwareFault):
            raise fate

        def show(value, event):
            if fate:
                raise fate
            shown.append(value)

        return SimpleNamespace(show=show, close=lambda: None)

    worker = Worker("matrix", open_output, reports.put, retry_seconds=0, first="frame")
    said = [reports.get(timeout=20) for _ in range(3)]
    worker.close()
    assert (said[0], "bus error" in said[1], said[2], shown) == ("Plug it in.", True, None, ["frame"])


def test_a_claimants_lamp_blinks_their_own_rhythm_and_then_stays_lit(board):
    def blinks(look):
        now = 0
        lamps, game = Lamps([4, 13], board.factory, lambda: now), Table(number()).slap("Bo").view
        view, spells, event = BoxView(game=game), [], EventView("claim", button=1, sound="slap", call=look)
        while (again := lamps.show(view, None if spells else event)) is not None:
            spells.append((bool(board.gpio.input(13)), round(again, 2)))
            now += again + 1e-6
        assert (bool(board.gpio.input(4)), bool(board.gpio.input(13))) == (False, True)
        lamps.close()
        return tuple(spells)

    assert blinks(0) == ((True, 0.16), (False, 0.1), (True, 0.32), (False, 0.1))
    assert len({blinks(look) for look in range(10)}) == 10


def test_a_busy_output_is_given_only_the_latest_event_and_that_once():
    given, may_go_on = queue.SimpleQueue(), queue.SimpleQueue()

    def show(value, event):
        given.put((value, event))
        may_go_on.get(timeout=20)

    worker = Worker("speaker", lambda: SimpleNamespace(show=show, close=lambda: None), lambda fault: None, "first")
    seen = [given.get(timeout=20)]
    for news in ([("race", "open"), ("answer", "claim"), ("again", None)], [("last", None)]):
        for view, event in news:
            worker.show(view, event)
        may_go_on.put(True)
        seen.append(given.get(timeout=20))
    may_go_on.put(True)
    worker.close()
    assert seen == [("first", None), ("again", "claim"), ("last", None)]


def test_a_lamp_does_not_blink_in_a_calm_game():
    view, claim = BoxView(game=Table(number()).slap("Bo").view), EventView("claim", button=1, call=1, calm=True)
    assert Lighting(lambda: 0).lit(view, claim) == ({1}, None)
