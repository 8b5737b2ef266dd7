"""A game is one folder, and the pages do without it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pages import Link, click, go_to, painted
from tests.support.daemon import AT_ONCE
from tests.support.examples import daemon_of, extended
from tests.support.table import number, penguin

ROOT = Path(__file__).parents[2]
STATIC = ROOT / "web/static"
HOSTED = {"players": ["Ann", "Bo"], "judge": "host", "clocks": {**AT_ONCE, "race": 120_000}}
GAMES = sorted(folder.name for folder in (STATIC / "games").iterdir() if folder.is_dir())


def serve(page, path, source):
    page.route(f"**/static/{path}", lambda route: route.fulfill(body=source, content_type="text/javascript"))


def without_folders(page):
    serve(page, "games/index.js", "export const GAMES = {};")


@pytest.mark.parametrize("game", GAMES)
def test_only_the_list_of_games_names_one(game):
    naming = re.compile(rf'[=!]== "{game}"|\b{game}/|"{game}\.|(games|defaults)\.{game}\b')
    outside = [path for path in STATIC.rglob("*.js") if not {game, "vendor"} & set(path.relative_to(STATIC).parts)]
    found = [path.relative_to(STATIC).as_posix() for path in outside for _ in naming.finditer(path.read_text())]
    # The box knows Everyone as a variant of Penguin Panic, so its folder lists the mode "penguin.everyone".
    assert sorted(found) == ["games/everyone/wording.js"] * (game == "penguin") + ["games/index.js"]


def test_a_game_with_no_folder_is_chosen_played_and_remembered(daemon, visit, join):
    screen, host = (visit(daemon, path, "panel", prepare=without_folders) for path in ("/", "/admin"))
    phone = join(daemon, "Ann", prepare=without_folders)
    expect(screen.locator(".chosen").first).to_have_text("Slow robots")
    click(host, "Start game")
    expect(screen.locator(".seat .name")).to_have_text(["Pip", "Waddle"])

    daemon.api("POST /api/game", {**HOSTED, "buttons": [1000, 0], "deck": [number()]})
    expect(screen.locator(".seat .name")).to_have_text(["Ann", "Bo"])
    expect(screen.get_by_role("heading", name="Go!")).to_be_visible()
    expect(phone.locator("#buzzer")).to_have_text("Watch the screen, then slap")
    painted(screen)
    phone.locator("#buzzer").tap()
    expect(screen.get_by_role("heading", name="Ann")).to_be_visible()
    expect(host.get_by_text("Ann to answer")).to_be_visible()
    click(host, "✓ Right")
    expect(screen.get_by_role("heading", name="Ann wins!")).to_be_visible()
    go_to(host, "History")
    host.get_by_role("button", name="Details").first.click()
    expect(host.get_by_text("Ann and Bo")).to_be_visible()


def test_the_architectures_example_game_is_played_and_hosted_with_no_folder(tmp_path, visit, join, inspect):
    extended("A game", tmp_path)
    with daemon_of(tmp_path) as daemon:
        screen, host, phone = visit(daemon, "/"), visit(daemon, "/admin", "phone"), join(daemon, "Ann")
        host.get_by_role("combobox", name="Game").select_option(label="Snap")
        host.get_by_label("Player 1", exact=True).fill("Ann")
        host.get_by_label("Plays with").first.select_option(label="Ann’s phone")
        click(host, "Start game")
        expect(screen.get_by_role("heading", name="Go!")).to_be_visible()
        inspect(screen, "example-race", "tv", "panel")
        phone.locator("#buzzer").tap()
        expect(screen.get_by_role("heading", name="Ann")).to_be_visible()
        expect(phone.locator("#buzzer")).to_have_text("Yours!")
        click(host, "Pause")
        expect(screen.get_by_role("heading", name="Paused")).to_be_visible()
        expect(phone.locator("#score")).to_have_text("Score 1")
        inspect(host, "example-host")
        click(host, "Undo")
        expect(screen.locator(".seat .score")).to_have_text(["0", "0"])
        click(host, "Resume")
        expect(screen.get_by_role("heading", name="Go!")).to_be_visible()
        inspect(phone, "example-phone", "phone", "sideways")
        click(host, "End")
        expect(screen.locator(".podium")).to_be_visible()


def test_the_example_in_the_docs_is_set_up_shown_and_hosted(tmp_path, visit, inspect):
    line, *files = re.findall(r"```js\n(.*?)```", (ROOT / "docs/development/pages.md").read_text(), re.DOTALL)

    def with_the_example(page):
        serve(page, "games/index.js", f"export const GAMES = {{ {line} }};")
        for source in files:
            serve(page, source.splitlines()[0].removeprefix("// "), source)

    extended("A game with more", tmp_path)
    with daemon_of(tmp_path) as daemon:
        screen, host = (visit(daemon, path, prepare=with_the_example) for path in ("/", "/admin"))
        host.get_by_role("spinbutton", name="Sums").fill("2")
        click(host, "Start game")
        asked = daemon.until("race")["sum"]
        expect(screen.get_by_text(asked)).to_be_visible()
        inspect(screen, "one-view-race", "tv", "panel", "phone")
        painted(screen)
        daemon.press(1)
        expect(host.get_by_text(f"Answer: {sum(map(int, asked.split('+')))}")).to_be_visible()
        inspect(host, "one-view-host")
        click(host, "✓ Right")
        daemon.until("ready")
        inspect(screen, "one-view-result", "tv", "panel")
        click(host, "Pass")
        assert daemon.until("over")["winners"] == [1]


def test_a_new_kind_of_card_needs_only_its_wording(daemon, visit, inspect):
    clue = "a slow river of ice that carves valleys"
    new_kinds = {
        '"kind":"slap"': '"kind":"rhyme"',
        '"kind":"number"': '"kind":"riddle"',
        '"face":"2"': f'"face":"{clue}"',
    }

    def with_new_kinds(page):
        wording = (STATIC / "questions/wording.js").read_text()
        serve(page, "questions/wording.js", wording + 'kinds.rhyme = { name: "Rhyme", instruction: "Say a rhyme." };')
        Link(lambda text: re.sub("|".join(new_kinds), lambda old: new_kinds[old[0]], text)).carry(page)

    screen = visit(daemon, "/", prepare=with_new_kinds)
    daemon.api("POST /api/game", {**HOSTED, "deck": [penguin(), number(2)]})
    expect(screen.locator(".card.picture")).to_have_text("Rhyme")
    expect(screen.locator(".caption")).to_have_text("Say a rhyme.")
    inspect(screen, "new-kind", "tv")
    daemon.do("skip")
    expect(screen.locator(".card")).to_have_text(clue)
    inspect(screen, "new-face", "tv")


def test_a_podium_can_cheer_everyone_and_rank_nobody(daemon, visit, inspect):
    unranked = "export default { podium: () => ({ unranked: true }) };"
    screen = visit(daemon, "/", prepare=lambda page: serve(page, "games/panic/screen.js", unranked))
    names = [f"Player {letter}" for letter in "ABCDEFGHIJ"]
    daemon.api("POST /api/game", {"game": "panic", "players": names})
    daemon.do("end")
    expect(screen.locator(".podium li")).to_have_text(names)
    expect(screen.get_by_role("heading", name="Game over")).to_be_visible()
    inspect(screen, "podium-unranked", "tv", "phone")
