"""Renews the pictures in docs/pictures, by following each guide's steps on a simulated box in Chromium.

Run it with `make screenshots`, or as `python -m scripts.screenshots [GUIDE ...]`.
"""

import argparse
import io
import json
import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Locator, Page, Route, expect, sync_playwright

from tests.browser.pages import Link, click, go_to, painted, phase, room_code, wait_for
from tests.support.crowd import SocketPupil
from tests.support.daemon import Daemon, panicbox

PICTURES = Path(__file__).parent.parent / "docs/pictures"
SEED = 7
HOME_ADDRESS = "192.168.1.23:8080"
"""The address that the pictures show, in place of a loopback port that differs at each run."""

TELEVISION, TABLET, PHONE = (1120, 630), (720, 900), (340, 480)
PATIENCE_MS = 60_000

PUPILS = {
    "Amara": "Okafor",
    "Ben": "Reid",
    "Chloé": "Martin",
    "Dev": "Patel",
    "Elif": "Kaya",
    "Finn": "Byrne",
    "Grace": "Chen",
    "Hugo": "Silva",
}
RIVERS = {
    "a slow river of ice": "glacier",
    "where a river meets the sea": "estuary",
    "where a river begins": "source",
    "a bend in a river": "meander",
}
MISTAKES = {
    "estuary": {"Ben": "estury", "Finn": "estury", "Hugo": "delta"},
    "source": {"Ben": "sorce", "Elif": "sorce"},
}


class Room:
    """A simulated box, and the devices that are open on it."""

    def __init__(self, browser: Browser, stack: ExitStack) -> None:
        self._browser, self._stack = browser, stack
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

    def start(self, settings: str = "") -> Daemon:
        """Starts the box with these lines in its settings file."""
        (self.folder / "box.toml").write_text(settings)
        self.box = self._stack.enter_context(Daemon(self.folder / "data", "--config", self.folder / "box.toml"))
        return self.box

    def open(self, path: str, size: tuple[int, int]) -> Page:
        context = self._browser.new_context(viewport={"width": size[0], "height": size[1]}, has_touch=size == PHONE)
        self._stack.callback(context.close)
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("dialog", lambda dialog: dialog.accept())
        page.route("**/api/game", _add_seed)
        Link(lambda text: text.replace(f"127.0.0.1:{self.box.port}", HOME_ADDRESS)).carry(page)
        page.goto(self.box.url + path)
        return page

    def screen(self) -> Page:
        return self.open("/?kiosk", TELEVISION)

    def host(self) -> Page:
        page = self.open("/admin", TABLET)
        page.get_by_label("PIN").fill(self.box.pin)
        click(page, "Log in")
        see(page, "New game")
        return page

    def phone(self) -> Page:
        return self.open(f"/play#{room_code(self.box)}", PHONE)

    def pupil(self, name: str) -> SocketPupil:
        return self._stack.enter_context(closing(SocketPupil(self.box.port, room_code(self.box), name)))

    def claim(self, screen: Page, seat: int) -> None:
        """Wins the open race for a seat, after as long as a person would take."""
        phase(screen, "race")
        painted(screen)
        screen.wait_for_timeout(700)
        self.box.press(seat)
        wait_for(screen, lambda: self.box.game["phase"] != "race")


def _add_seed(route: Route) -> None:
    """Gives a seed to a game that the host starts, since the forms have no field for one."""
    route.continue_(post_data=json.dumps({**route.request.post_data_json, "seed": SEED}))


def see(page: Page, text: str) -> None:
    expect(page.get_by_text(text).filter(visible=True).first).to_be_visible(timeout=PATIENCE_MS)


def panel(page: Page, heading: str) -> Locator:
    """Finds the part of the host's page that has this heading."""
    return page.get_by_role("heading", name=heading, exact=True).locator("..")


def keep(name: str, part: Page | Locator) -> None:
    """Saves a picture once things have stopped moving into place. A palette makes the file a third of the size."""
    page = part if isinstance(part, Page) else part.page
    page.evaluate("document.activeElement.blur()")
    page.wait_for_timeout(900)
    picture = Image.open(io.BytesIO(part.screenshot())).convert("RGB")
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURES / f"{name}.png", optimize=True)
    print(f"{name}.png")


def party(room: Room) -> None:
    box = room.start(
        '[box]\nnames = ["Ann", "Bo", "Cy", "Dee"]\n[pins]\nbuttons = [17, 27, 22, 23]\n[game]\nlength = 20'
    )
    screen = room.screen()
    see(screen, "Slap your button to join!")
    for key in "123":
        screen.keyboard.press(key, delay=50)
    see(screen, "Hold your button to start!")
    keep("party-lobby", screen)

    # The clocks are long, so that a slow machine misses no moment.
    clocks = {"race": 60_000, "challenge": 15_000, "vote": 8000}
    players = ["Ann", "Bo", "Cy", "Dee"]
    setup = {"preset": "party", "practice": False, "players": players, "seed": SEED, "length": 8, "clocks": clocks}
    box.api("POST /api/game", setup)
    for played, winner in enumerate([0, 1, 1, 2, 0, 1, 3, 1]):
        wait_for(screen, lambda played=played: box.game["played"] == played and box.game["phase"] == "race")
        if played == 4:
            # The README and the party guide both talk this card through.
            assert (box.game["card"]["word"], box.game["circle"]) == ("net", "blue"), "the seed deals another card"
            keep("card", screen)
        room.claim(screen, winner)
        if played == 4:
            see(screen, "If not, hold your button")
            box.press(2, hold_ms=700)
            see(screen, "Vote!")
            box.press(1)
            box.press(3)
            keep("party-vote", screen)
        elif box.game["phase"] == "answer":
            box.do("right")
    see(screen, "Slap to play again")
    screen.wait_for_timeout(3000)
    keep("party-podium", screen)


def _paste(host: Page, tab: str, lines: list[str], kind: str, name: str) -> None:
    go_to(host, tab)
    host.get_by_label("Or paste it here").fill("\n".join(lines))
    click(host, "Preview pasted list")
    host.get_by_label(f"Name of the {kind}").fill(name)
    click(host, f"Store this {kind}")
    see(host, "is stored.")
    expect(host.get_by_text("is stored.")).to_be_hidden()


def teacher(room: Room) -> None:
    box = room.start()
    host = room.host()
    _paste(host, "Words", [f"{answer} - {clue}" for clue, answer in RIVERS.items()], "list", "Rivers")
    _paste(host, "Class", [f"{first} {last}" for first, last in PUPILS.items()], "class", "4B")
    for choice in ("Everyone, alone", "Clues"):
        host.get_by_role("radio", name=choice).check()
    host.get_by_label("List with clues").select_option(label="Rivers (4)")
    host.get_by_label("Seconds for each card").fill("60")
    keep("teacher-form", panel(host, "Lesson"))
    click(host, "Start the lesson")
    see(host, "0 of 8 are in.")

    screen = room.screen()
    pupils = {name: room.pupil(name) for name in list(PUPILS)[:5]}
    see(host, "5 of 8 are in.")
    keep("teacher-gathering", screen)
    phone = room.phone()
    see(phone, "Tap your name")
    keep("teacher-names", phone)
    phone.close()
    pupils |= {name: room.pupil(name) for name in list(PUPILS)[5:]}
    see(host, "8 of 8 are in.")
    click(host, "Start the first card")

    while (game := wait_for(host, lambda: box.game["phase"] in ("race", "over") and box.game))["phase"] == "race":
        answer = RIVERS[game["card"]["clue"]]
        mistakes = MISTAKES.get(answer, {})
        host.wait_for_timeout(1500)
        for name, pupil in pupils.items():
            pupil.types(mistakes.get(name, answer))
        if mistakes:
            see(screen, "8 of 8 have answered")
            if answer == "estuary":
                keep("teacher-hosting", panel(host, "Now playing"))
            click(host, "Time’s up")
        wait_for(host, lambda: box.game["played"] > game["played"])

    host.get_by_role("link", name="Report").click()
    see(host, "What to teach next")
    host.set_viewport_size({"width": TABLET[0], "height": 640})
    keep("teacher-report", host)


def quiz_host(room: Room) -> None:
    box = room.start()
    screen, host = room.screen(), room.host()
    host.get_by_role("combobox", name="Game").select_option(label="Buzzer")
    click(host, "Add a player")
    for number, name in enumerate(["Owls", "Foxes", "Otters"], 1):
        host.get_by_role("textbox", name=f"Player {number}").fill(name)
    host.get_by_label("Points for a right answer").fill("10")
    host.get_by_label("Penalty for a wrong one").fill("5")
    keep("quiz-form", panel(host, "New game"))
    click(host, "Start game")

    click(host, "Open the buttons")
    room.claim(screen, 0)
    click(host, "✗ Wrong")
    room.claim(screen, 1)
    click(host, "✓ Right")
    click(host, "Open the buttons")
    room.claim(screen, 2)
    box.press(0)
    box.press(1)
    see(screen, "First!")
    keep("quiz-screen", screen)
    keep("quiz-hosting", panel(host, "Now playing"))


def venue(room: Room) -> None:
    box = room.start("[box]\nkiosk = true\n[pins]\nbuttons = [17, 27, 22, 23]")
    screen = room.screen()
    see(screen, "Slap any button to play!")
    keep("venue-waiting", screen)
    for key in "12":
        screen.keyboard.press(key, delay=50)
    see(screen, "Hold your button to start!")
    box.press(0, hold_ms=2000)
    see(screen, "Practice")
    box.api("POST /api/sim/press", {"button": 3, "hold_ms": 5500})
    see(screen, "Same players?")
    keep("venue-same-players", screen)


def builder(room: Room) -> None:
    panicbox("pin", "--forget-owner", "--data", room.folder / "data")
    box = room.start()
    screen = room.screen()
    see(screen, "Hello! Slap a button.")
    for key in "123":
        screen.keyboard.press(key, delay=50)
    see(screen, "3 penguins")
    keep("builder-buttons", screen)
    for next_step in ("Can you hear the fanfare?", "Scan the code", "are you alone?"):
        box.press(0, hold_ms=2000)
        see(screen, next_step)
        screen.wait_for_timeout(1500)
    see(screen, "to show the PIN")
    keep("builder-pin", screen)


def programmer(room: Room) -> None:
    box = room.start()
    screen = room.screen()
    box.api("POST /api/game", {"game": "buzzer", "players": ["Ann", "Bo"], "judge": "host", "points": 10})
    box.do("flip")
    room.claim(screen, 1)
    see(screen, "First!")
    keep("programmer-screen", screen)
    overlay = room.open("/overlay", TELEVISION)
    see(overlay, "Ann")
    overlay.evaluate("document.documentElement.style.background = 'grey'")
    keep("programmer-overlay", overlay)


GUIDES: dict[str, Callable[[Room], None]] = {
    "party": party,
    "teacher": teacher,
    "quiz-host": quiz_host,
    "venue": venue,
    "builder": builder,
    "programmer": programmer,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("guides", nargs="*", metavar="GUIDE", help=f"any of {', '.join(GUIDES)}; all by default")
    names = parser.parse_args().guides or list(GUIDES)
    if unknown := set(names) - GUIDES.keys():
        parser.error(f"there is no guide called {min(unknown)}")

    PICTURES.mkdir(exist_ok=True)
    expect.set_options(timeout=PATIENCE_MS)
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        options = {"executable_path": program} if program else {"channel": "chrome"}
        # As on the box's own screen, sound needs no click, so the page does not ask for one.
        flags = ["--no-proxy-server", "--autoplay-policy=no-user-gesture-required", "--mute-audio"]
        browser = playwright.chromium.launch(args=flags, **options)
        for name in names:
            with ExitStack() as stack:
                GUIDES[name](Room(browser, stack))


if __name__ == "__main__":
    main()
