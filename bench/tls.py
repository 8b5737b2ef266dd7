"""Checks that a TLS handshake does not delay a press."""

import os
import socket
import subprocess
import sys
import time
from contextlib import closing

from bench.figures import p99, report, spread
from bench.harness import in_turns, overheads, scratch
from tests.support.daemon import Daemon, past_the_warning

PRESSES = 1000
MOST_ADDED_MS = 1
SHAKING_SECONDS = 0.04
"""A press is sent 20 ms after its turn begins, and is settled 10 ms later."""


def shake_hands(port: int) -> None:
    """Makes whole new handshakes for a while after each line that it reads, and prints how many.

    It is a process of its own, so that it does not hold up the clock that times the press.
    """
    os.nice(19)  # it stands for another device, which would use none of this one's cores
    context = past_the_warning()
    for _ in sys.stdin:
        count, end = 0, time.monotonic() + SHAKING_SECONDS
        while time.monotonic() < end:
            context.wrap_socket(socket.create_connection(("127.0.0.1", port))).close()
            count += 1
        print(count, flush=True)


def main(presses: int = PRESSES) -> None:
    with scratch() as folder, Daemon(folder / "data", "--https-port", 0) as daemon:
        daemon.https.api("GET /healthz")  # so the certificate has been made
        command = [sys.executable, "-m", "bench.tls", str(daemon.https.port)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as visitor:
            quiet, busy, handshakes = in_turns_with(visitor, daemon, presses)
    added = p99(busy) - p99(quiet)
    report("A press with no handshake", spread(quiet))
    report(f"A press amid {handshakes / presses / SHAKING_SECONDS:.0f} handshakes a second", spread(busy))
    report("Handshakes add to the p99", f"{added:.2f} ms", f"under {MOST_ADDED_MS} ms", added < MOST_ADDED_MS)


def in_turns_with(visitor: subprocess.Popen, daemon: Daemon, presses: int) -> tuple[list[float], list[float], int]:
    """Returns the overheads of presses alone and amid handshakes, and how many handshakes there were."""
    cue, counts = [], []
    with closing(overheads(daemon, before_press=lambda: cue and visitor.stdin.write(cue.pop()))) as pressing:

        def amid_handshakes() -> float:
            cue.append(b"\n")
            took = next(pressing)
            counts.append(int(visitor.stdout.readline()))
            return took

        amid_handshakes()  # the visitor may still be starting
        quiet, busy = in_turns(presses, pressing.__next__, amid_handshakes)
    return quiet, busy, sum(counts[1:])


if __name__ == "__main__":
    shake_hands(int(sys.argv[1]))
