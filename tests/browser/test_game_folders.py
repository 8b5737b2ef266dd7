"""A game is one folder, and the pages do without it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, go_to
from tests.support.daemon import AT_ONCE
from tests.support.table import number

STATIC = Path(__file__).parents[2] / "web/static"
GAMES = sorted(folder.name for folder in (STATIC / "games").iterdir() if folder.is_dir())


def without_folders(page):
    page.route("**/games/index.js", lambda route: route.fulfill(body=NO_GAMES, content_type="text/javascript"))


NO_GAMES = "export const GAMES = {};"


@pytest.mark.parametrize("game", GAMES)
def test_only_the_list_of_games_names_one(game):
    naming = re.compile(rf'[=!]== "{game}"|\b{game}/|"{game}\.|(games|defaults)\.{game}\b')
    outside = [path for path in STATIC.rglob("*.js") if not {game, "vendor"} & set(path.relative_to(STATIC).parts)]
    found = [path.relative_to(STATIC).as_posix() for path in outside for _ in naming.finditer(path.read_text())]
    assert found == ["games/index.js"]


def test_a_game_with_no_folder_is_chosen_played_and_remembered(daemon, visit, join):
    screen, host = (visit(daemon, path, "panel", prepare=without_folders) for path in ("/", "/admin"))
    phone = join(daemon, "Ann", prepare=without_folders)
    expect(screen.locator(".chosen").first).to_have_text("Penguin Panic")
    click(host, "Start game")
    expect(screen.locator(".seat .name")).to_have_text(["Pip", "Waddle"])

    clocks = {**AT_ONCE, "race": 120_000}
    setup = {"players": ["Ann", "Bo"], "buttons": [1000, 0], "judge": "host", "deck": [number()], "clocks": clocks}
    daemon.api("POST /api/game", setup)
    expect(screen.locator(".seat .name")).to_have_text(["Ann", "Bo"])
    expect(screen.get_by_role("heading", name="Go!")).to_be_visible()
    expect(phone.locator("#buzzer")).to_have_text("Slap!")
    phone.locator("#buzzer").tap()
    expect(screen.get_by_role("heading", name="Ann")).to_be_visible()
    expect(host.get_by_text("Ann is answering")).to_be_visible()
    daemon.do("right")
    expect(screen.get_by_role("heading", name="Ann wins!")).to_be_visible()
    go_to(host, "History")
    host.get_by_role("button", name="Details").first.click()
    expect(host.get_by_text("Ann and Bo")).to_be_visible()
