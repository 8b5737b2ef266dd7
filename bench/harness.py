"""Starts programs, lets measures take turns, and times a press on a real daemon."""

import compileall
import json
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import islice
from pathlib import Path

from websockets.sync.client import connect

from tests.support.daemon import AS_HOST, AT_ONCE, PANICBOX, WORDS_ONLY, Client, Daemon


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def scratch():
    """Makes a temporary folder on the project's own disk, since /tmp may be memory."""
    Path(".cache").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=".cache") as folder:
        yield Path(folder).absolute()


@cache
def compile_box() -> None:
    """Compiles the product, as an install does, so that no figure includes compiling."""
    for package in ("appliance", "engine", "hardware", "web"):
        compileall.compile_dir(package, quiet=1)


@contextmanager
def box(config: str = ""):
    compile_box()
    with scratch() as folder:
        (folder / "box.toml").write_text(config)
        with Daemon(folder / "data", "--config", folder / "box.toml") as daemon:
            yield daemon


def in_turns(rounds: int, *measures) -> list[list]:
    """Returns each measure's results. They take turns, and change places, so that a busy spell falls on all alike."""
    turns = [(measure, []) for measure in measures]
    for n in range(rounds):
        for measure, results in reversed(turns) if n % 2 else turns:
            results.append(measure())
    return [results for _, results in turns]


def milliseconds(work, *arguments, **options) -> float:
    began = time.perf_counter()
    work(*arguments, **options)
    return (time.perf_counter() - began) * 1000


@contextmanager
def bare_websockets():
    port = free_port()
    with subprocess.Popen(
        [sys.executable, "-m", "bench.peers", "websockets", str(port)], stdout=subprocess.PIPE
    ) as peer:
        peer.stdout.readline()
        try:
            yield f"ws://127.0.0.1:{port}"
        finally:
            peer.kill()


def serve_command(data: Path):
    return lambda port: [*PANICBOX, "serve", "--sim", "--host", "127.0.0.1", "--data", str(data), "--port", str(port)]


def ms_to_ready(command) -> float:
    compile_box()
    port = free_port()
    began = time.perf_counter()
    with subprocess.Popen(command(port), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as program:
        while program.poll() is None:
            with suppress(OSError):
                if Client(port).request("GET /healthz")[0] == 200:
                    took = time.perf_counter() - began
                    program.terminate()
                    return took * 1000
            time.sleep(0.002)
    raise RuntimeError(f"{command(port)} ended before it was ready")


def live(daemon):
    return connect(f"ws://127.0.0.1:{daemon.port}/live", proxy=None, additional_headers=AS_HOST)


def phase_on(screen, phase):
    while (json.loads(text := screen.recv(30)).get("game") or {}).get("phase") != phase:
        pass
    return text


def overhead_of_key(screen, button: int) -> float:
    """Returns the milliseconds from sending a key to the claim's arrival, less the waits that the rules ask for.

    Those are the arbiter's 2 ms and the key's 8 ms window. No browser or display is in it.
    """
    time.sleep(0.02)
    began = time.perf_counter()
    screen.send(json.dumps({"type": "key", "button": button, "down": True}))
    phase_on(screen, "answer")
    took = (time.perf_counter() - began) * 1000 - 10
    screen.send(json.dumps({"type": "key", "button": button, "down": False}))
    return took


def overheads(daemon, judge="host", before_press=lambda: None):
    """Yields the daemon's overhead on one press after another, in a game of ten."""
    setup = {"players": list("ABCDEFGHIJ"), "judge": judge, "clocks": AT_ONCE, "mix": WORDS_ONLY}
    while True:
        daemon.api("POST /api/game", setup)
        with live(daemon) as screen:
            for n in range(sum(WORDS_ONLY.values())):  # a tie-break would follow, which not all play
                phase_on(screen, "race")
                before_press()
                took = overhead_of_key(screen, n % 10)
                daemon.do("right")
                yield took


def press_overhead(daemon, count=300, judge="host", before_press=lambda: None) -> list[float]:
    with closing(overheads(daemon, judge, before_press)) as presses:
        return list(islice(presses, count))
