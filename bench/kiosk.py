"""The matrix's cost, the screen's frame rate, and a thousand games with nobody watching."""

import shutil
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.figures import percentile, proc_number, report, resident_mb, spread
from bench.harness import box, press_to_screen
from tests.support.daemon import AT_ONCE

COUNT_FRAMES = """() => {
  window.frameTimes = [];
  const tick = (time) => { frameTimes.push(time); requestAnimationFrame(tick); };
  requestAnimationFrame(tick);
}"""


def matrix_cost():
    times = {"": [], "[matrix]\nkind = 'ws2812'": []}
    for _ in range(2):
        for config, found in times.items():
            with box(config) as daemon:
                found += press_to_screen(daemon)
    without, with_matrix = times.values()
    moved = percentile(with_matrix, 0.99) - percentile(without, 0.99)
    report("Press to verdict with a matrix", f"{spread(with_matrix)}; p99 moves {moved:+.2f} ms", "1 ms", moved < 1)


def frame_rate(page, devtools, daemon):
    names = [f"Player {n}" for n in range(10)]

    def penguin():
        clocks = {"shortest_wait": 300, "longest_wait": 300, "result": 600}
        daemon.api("POST /api/game", {"players": names, "judge": "host", "clocks": clocks, "seed": 1})
        for card in range(8):
            while daemon.game["phase"] != "race":
                time.sleep(0.1)
            time.sleep(0.5)
            daemon.press(card)
            time.sleep(0.5)
            daemon.request("POST /api/commands", {"do": "right"})
        daemon.do("end")
        time.sleep(3)

    def panic():
        daemon.api(
            "POST /api/game", {"game": "panic", "players": names, "computers": ["quick"] * 10, "countdown_ms": 0}
        )
        time.sleep(15)

    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 6})
    page.evaluate(COUNT_FRAMES)
    for scene in (penguin, panic):
        page.evaluate("frameTimes.length = 0")
        scene()
        times = page.evaluate("frameTimes")
        rate = len(times) / (times[-1] - times[0]) * 1000
        worst = min(sum(start <= at < start + 1000 for at in times) for start in times if start + 1000 < times[-1])
        report(
            f"Frames a second, {scene.__name__}, CPU slowed 6 times",
            f"{rate:.0f}; worst second {worst}",
            "30",
            worst >= 30,
        )
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    page.reload()


def browser_mb(browser):
    """Proportional set size, so that what its processes share counts once."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return sum(proc_number(Path(f"/proc/{one['id']}/smaps_rollup"), "Pss:") for one in processes) / 1024


def unattended(browser, page, devtools, daemon):
    def play(games):
        for _ in range(games):
            daemon.api(
                "POST /api/game",
                {"players": list("ABCD"), "judge": "host", "clocks": {**AT_ONCE, "lockout": 0}, "length": 2},
            )
            while (game := daemon.game)["phase"] != "over":
                time.sleep(0.02)
                daemon.do("right") if game["phase"] == "answer" else daemon.press(0, hold_ms=2)
            daemon.api("POST /api/game/put-aside")
        page.wait_for_timeout(500)
        devtools.send("HeapProfiler.collectGarbage")
        heap = devtools.send("Runtime.getHeapUsage")
        return resident_mb(daemon.process.pid), (heap["usedSize"] + heap.get("embedderHeapUsedSize", 0)) / 2**20

    before, after = play(100), play(1000)
    for what, first, last in zip(("daemon", "page's heap"), before, after, strict=True):
        report(
            f"The {what} over 1,000 games", f"{first:.1f} MB, then {last / first - 1:+.1%}", "10%", last < first * 1.1
        )
    report("All of Chromium at 1080p", f"{browser_mb(browser):.0f} MB")


def main():
    matrix_cost()
    with box("[box]\nkiosk = true") as daemon, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        page.goto(f"{daemon.url}/?kiosk")
        devtools = page.context.new_cdp_session(page)
        frame_rate(page, devtools, daemon)
        unattended(browser, page, devtools, daemon)
