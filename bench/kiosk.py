"""Measures the matrix's cost, the screen's speed, and a thousand games with nobody watching."""

import shutil
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from bench.figures import percentile, report, spread
from bench.harness import bare_websockets, box, press_overhead
from tests.support.daemon import AT_ONCE, WORDS_ONLY
from tests.support.processes import proc_number, resident_mb

SLOWED = 6
NAMES = [f"Player {n}" for n in range(10)]
PRESSES = 60
FRESH_PAGES = 5
ARBITER_WAIT_MS = 10
"""The edge filter's 2 ms and a key's dead-heat window of 8 ms are rules and not overhead."""

BARE_PAGE = """<style>
  div { width: 200px; height: 200px; background: teal; }
  .moving { animation: move 1s linear infinite alternate; }
  @keyframes move { to { transform: translateX(1500px); } }
</style><div></div>"""

COUNT_FRAMES = """() => {
  window.frameTimes = [];
  const tick = (time) => { frameTimes.push(time); requestAnimationFrame(tick); };
  requestAnimationFrame(tick);
}"""

# Milliseconds from `act` to the end of the first frame in which `isShown`. A task queued in a frame runs after it.
TIME_TO_PAINT = """(act, isShown) => new Promise((done) => {
  const began = performance.now();
  const look = () => isShown() ? setTimeout(() => done(performance.now() - began)) : requestAnimationFrame(look);
  act();
  requestAnimationFrame(look);
})"""
PRESS_TO_PAINT = f"""async (code) => {{
  const key = (type) => dispatchEvent(new KeyboardEvent(type, {{ code }}));
  const took = await ({TIME_TO_PAINT})(() => key("keydown"), () => document.querySelector(".claim"));
  key("keyup");
  return took;
}}"""
OPEN_ECHO = """(url) => new Promise((open) => {
  window.echo = new WebSocket(url);
  echo.onopen = open;
  echo.onmessage = (event) => { document.querySelector("div").textContent = event.data; };
})"""
ECHO_TO_PAINT = f"""(text) =>
  ({TIME_TO_PAINT})(() => echo.send(text), () => document.querySelector("div").textContent === text)"""


def matrix_cost():
    times = {"": [], "[matrix]\nkind = 'ws2812'": []}
    for _ in range(2):
        for config, found in times.items():
            with box(config) as daemon:
                found += press_overhead(daemon)
    without, with_matrix = (percentile(found, 0.99) for found in times.values())
    report(
        "The daemon's overhead on a press, with a matrix",
        f"p99 {with_matrix:.2f} ms; without one {without:.2f} ms",
        "2 times",
        with_matrix <= 2 * without,
    )


def open_page(browser, url=None):
    """Opens the page at this address, or else the bare one."""
    page = browser.new_page(viewport={"width": 1920, "height": 1080})
    if url:
        page.goto(url)
        page.wait_for_load_state("networkidle")
    else:
        page.set_content(BARE_PAGE)
    return page


def slowed_frames(page, scene):
    """Counts the frames a second while `scene` runs with the CPU slowed: on average, and in the worst second."""
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    page.evaluate(COUNT_FRAMES)
    scene()
    times = page.evaluate("frameTimes")
    page.close()
    seconds = [sum(start < at <= start + 1000 for at in times) for start in times if start + 1000 < times[-1]]
    return len(times) / (times[-1] - times[0]) * 1000, min(seconds)


def play_penguin(daemon):
    clocks = {"shortest_wait": 300, "longest_wait": 300, "result": 600}
    daemon.api("POST /api/game", {"players": NAMES, "judge": "host", "clocks": clocks, "seed": 1})
    for card in range(8):
        while daemon.game["phase"] != "race":
            time.sleep(0.1)
        time.sleep(0.5)
        daemon.press(card)
        time.sleep(0.5)
        daemon.request("POST /api/commands", {"do": "right"})
    daemon.do("end")
    time.sleep(3)


def play_panic(daemon):
    daemon.api("POST /api/game", {"game": "panic", "players": NAMES, "computers": ["quick"] * 10, "countdown_ms": 0})
    time.sleep(15)


def frame_rate(browser, daemon):
    """Measures each game's frame rate on a page that has only just loaded, which is when it is slowest."""
    bare = open_page(browser)
    bare.evaluate("document.querySelector('div').className = 'moving'")
    bare_rate, _ = slowed_frames(bare, lambda: time.sleep(10))
    for title, play in {"Penguin Panic": play_penguin, "Panic": play_panic}.items():
        runs = []
        for _ in range(FRESH_PAGES):
            runs.append(slowed_frames(open_page(browser, f"{daemon.url}/?kiosk"), lambda play=play: play(daemon)))
            daemon.api("POST /api/game/put-aside")
        rates, worsts = zip(*runs, strict=True)
        rate, worst = median(rates), median(worsts)
        report(
            f"Frames a second, {title}, CPU slowed {SLOWED} times",
            f"{rate:.0f}, and {worst} in the worst second ({min(worsts)} to {max(worsts)});"
            f" a bare page {bare_rate:.0f}",
            "half, in the worst second",
            worst >= bare_rate / 2,
        )


def rest(press):
    """Lets the last animation end, and puts each press at another moment of a frame."""
    time.sleep(0.3 + press % 17 / 1000)


def press_to_paint(browser, daemon):
    with bare_websockets() as url, open_page(browser) as bare:
        bare.evaluate(OPEN_ECHO, url)
        echoes = []
        for press in range(PRESSES):
            rest(press)
            echoes.append(bare.evaluate(ECHO_TO_PAINT, str(press)))
    with open_page(browser, f"{daemon.url}/?kiosk") as page:
        daemon.api("POST /api/game", {"players": NAMES, "judge": "host", "clocks": AT_ONCE, "mix": WORDS_ONLY})
        claims = []
        for press in range(PRESSES):
            page.wait_for_selector("[data-phase=race] .card.word")
            rest(press)
            claims.append(page.evaluate(PRESS_TO_PAINT, f"Digit{press % 10}"))
            daemon.do("right")
    daemon.api("POST /api/game/put-aside")
    report(
        "Press to the painted claim",
        f"{spread(claims)}; a bare page's echo {spread(echoes)}",
        f"3 times the median, after the arbiter's {ARBITER_WAIT_MS} ms",
        percentile(claims, 0.5) - ARBITER_WAIT_MS <= 3 * percentile(echoes, 0.5),
    )


def browser_mb(browser):
    """Returns the browser's proportional set size, so that what its processes share counts once."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return sum(proc_number(Path(f"/proc/{one['id']}/smaps_rollup"), "Pss:") for one in processes) / 1024


def unattended(browser, daemon):
    page = open_page(browser, f"{daemon.url}/?kiosk")
    devtools = page.context.new_cdp_session(page)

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
        for measure in (frame_rate, press_to_paint, unattended):
            with playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
                measure(browser, daemon)
