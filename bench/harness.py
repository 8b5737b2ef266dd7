"""Starting programs, and timing a press on a real daemon."""

import json
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from websockets.sync.client import connect

from tests.support.daemon import AS_HOST, AT_ONCE, PANICBOX, Client, Daemon

WORDS_ONLY = {"word": 1000, "number": 0, "slap": 0, "repeat": 0, "red_blue": 0, "three_words": 0}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def scratch():
    """On the project's own disk, since /tmp may be memory."""
    Path(".cache").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=".cache") as folder:
        yield Path(folder).absolute()


@contextmanager
def box(config: str = ""):
    with scratch() as folder:
        (folder / "box.toml").write_text(config)
        with Daemon(folder / "data", "--config", folder / "box.toml") as daemon:
            yield daemon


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


def seconds_to_ready(command) -> float:
    port, began = free_port(), time.perf_counter()
    with subprocess.Popen(command(port), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as program:
        while program.poll() is None:
            with suppress(OSError):
                if Client(port).request("GET /healthz")[0] == 200:
                    took = time.perf_counter() - began
                    program.terminate()
                    return took
            time.sleep(0.002)
    raise RuntimeError(f"{command(port)} ended before it was ready")


def live(daemon):
    return connect(f"ws://127.0.0.1:{daemon.port}/live", proxy=None, additional_headers=AS_HOST)


def phase_on(screen, phase):
    while (json.loads(text := screen.recv(30)).get("game") or {}).get("phase") != phase:
        pass
    return text


def press_to_screen(daemon, count=300, judge="host", before_press=lambda: None) -> list[float]:
    """Milliseconds from sending a key to the claim's arrival, less the filter's 2 ms and the key's 8 ms window."""
    setup = {"players": list("ABCDEFGHIJ"), "judge": judge, "clocks": AT_ONCE, "mix": WORDS_ONLY}
    daemon.api("POST /api/game", setup)
    times = []
    with live(daemon) as screen:
        for n in range(count):
            phase_on(screen, "race")
            before_press()
            time.sleep(0.02)
            began = time.perf_counter()
            screen.send(json.dumps({"type": "key", "button": n % 10, "down": True}))
            phase_on(screen, "answer")
            times.append((time.perf_counter() - began) * 1000 - 10)
            screen.send(json.dumps({"type": "key", "button": n % 10, "down": False}))
            daemon.do("right")
    return times
