"""Checks that slow clients, a drummed card and a long game cost no more than their absence."""

import resource
import socket
from contextlib import ExitStack, closing
from functools import partial
from statistics import median

from bench.figures import report_ratio
from bench.harness import box, in_turns, milliseconds, scratch
from tests.support.table import number
from tests.support.virtual import Page, VirtualBox

DAWDLING, SILENT = 40, 900
PLAYERS = list("ABCDEFGHIJ")
HALF_A_REQUEST = (
    b"POST /admin HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900\r\n\r\np",
    b"GET /api/state HTTP/1.1\r\nHost: localhost\r\nX-Slow: ",
)


def crowded():
    """Measures amid slow clients, and checks that it was over before the box's deadlines dropped any."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4096), most))
    with box() as quiet, box() as besieged, ExitStack() as opened:
        address = ("127.0.0.1", besieged.port)
        lines = [opened.enter_context(socket.create_connection(address)) for _ in range(DAWDLING + SILENT)]
        for n, line in enumerate(lines[:DAWDLING]):
            line.sendall(HALF_A_REQUEST[n % 2])
        usual, crowd = [], []
        for _ in range(4):
            for line in lines[:DAWDLING]:
                line.sendall(b"x")
            turns = in_turns(50, *(partial(milliseconds, each.api, "GET /api/state") for each in (quiet, besieged)))
            usual, crowd = usual + turns[0], crowd + turns[1]
        assert all(map(is_open, lines)), "the machine is too slow: the box dropped them before the end"
    what = f"/api/state beside {DAWDLING} dawdling and {SILENT} silent connections"
    report_ratio(what, median(crowd), median(usual), "with none", 2)


def is_open(line) -> bool:
    try:
        line.recv(1, socket.MSG_DONTWAIT)
    except BlockingIOError:
        return True
    return False


def drum(rig) -> None:
    """Presses each of the ten buttons once, in a tenth of a second."""
    for button in range(10):
        rig.push(button, True).push((button + 5) % 10, False).wait(10)


def drummed_card(rig, seconds: float):
    """Plays a card on which everyone starts too early, and so stays locked out for as long as they keep on."""
    rig.start(number(), players=PLAYERS, clocks={"race": 60_000})
    while rig.box.presenter.view.game.phase != "race":
        drum(rig)
    for _ in range(round(seconds * 10)):
        drum(rig)
    return rig


def drumming():
    first, last = [], []
    with ExitStack() as opened:
        rigs = [watched(opened), watched(opened)]
        for _ in range(5):
            fresh, worn = drummed_card(rigs[0], 0), drummed_card(rigs[1], 29)
            turns = in_turns(10, partial(milliseconds, drum, fresh), partial(milliseconds, drum, worn))
            assert worn.game["phase"] == "race"
            first, last = first + turns[0], last + turns[1]
    report_ratio(
        "A press at the end of a drummed 30 s card", median(last) / 10, median(first) / 10, "at its start", 1.5
    )


def long_panic():
    def move(rig):
        rig.wait(1200)  # in which every hand flips once

    with ExitStack() as opened:
        fresh, old = watched(opened), watched(opened)
        for rig in (fresh, old):
            rig.api("POST /api/game", {"game": "panic", "players": PLAYERS, "seed": 1, "judge": "host"})
        fresh.until("race")
        old.until("race")
        for _ in range(4):  # the host looks in, or the box would ask who is playing
            old.wait(900_000).api("DELETE /api/league")
        old.store.wait()
        first, late = in_turns(100, partial(milliseconds, move, fresh), partial(milliseconds, move, old))
        assert len(old.box.states.game.journal.facts) > 30_000
    report_ratio("Ten flips after an hour of Panic", median(late), median(first), "at its start", 1.5)


def watched(opened: ExitStack) -> VirtualBox:
    """Sets up a whole box on a virtual clock, with a host's page open."""
    rig = opened.enter_context(closing(VirtualBox(opened.enter_context(scratch()))))
    page = Page(rig, host=True).say(type="watch", page="admin")
    page.send = lambda text: None
    return rig


def main():
    crowded()
    drumming()
    long_panic()
