import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from engine.game.led import Page
from engine.game.views import BoxView
from hardware.display import frames
from hardware.display.matrix import Matrix, SpiPort
from hardware.display.pages import pages_of
from hardware.display.panel import Panel
from hardware.fault import HardwareFault
from tests.support.party import asked, from_lobby, settled, unhosted
from tests.support.table import Table, number, penguin, word


def picture(image):
    return ["".join("#" if image.getpixel((x, y)) else "." for x in range(image.width)) for y in range(image.height)]


def racing(*deck):
    return BoxView(game=Table(*deck).until("race").view)


def displayed(panel, view):
    transfers, images = [], []
    port = SimpleNamespace(data=lambda values: transfers.append(bytes(values)), cleanup=lambda: None)
    matrix = Matrix(panel, port, lambda _, image: images.append(image))
    transfers.clear()
    again = matrix.show(view)
    sent = transfers[:]
    matrix.close()
    return sent, images[0], again


def test_a_race_that_waits_for_a_phone_says_so_in_one_still_frame():
    waiting = BoxView(game=racing(number(2)).game, checking=True)
    assert pages_of(waiting, Panel().columns) == [Page("CHECKING")]


def test_a_race_card_is_one_still_frame_with_red_and_blue_told_by_shape():
    _, image, again = displayed(Panel(), racing(word("planet", 1, 4), word(back="red")))
    assert again is None
    assert picture(image) == [
        ".###.#....#...##.###.###........",
        ".#.#.#...#.#.#.#.#....#......#..",
        ".###.#...###.#.#.##...#......#..",
        ".#...#...#.#.#.#.#....#.....###.",
        ".#...###.#.#.#.#.###..#.....###.",
        "...........................#####",
        "......#..........###.......#####",
        ".....###.........###............",
    ]


@pytest.mark.parametrize(
    "card", [word("planet", 0, 5), number(88), *map(penguin, ["slap", "repeat", "red-blue", "three-words"])]
)
def test_every_card_fits_whole_on_the_smallest_display(card):
    [page] = pages_of(racing(card), 8)
    assert len(page.text) <= Panel().longest_word
    lit = [picture(frames.one_colour(frames.draw(page, Panel(width=width)))) for width in (32, 64)]
    assert "".join(lit[0]).count("#") == "".join(lit[1]).count("#")


def test_no_two_letters_or_digits_look_alike():
    glyphs = [
        tuple(picture(frames.one_colour(frames.draw(Page(c), Panel())))) for c in "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
    ]
    assert len(set(glyphs)) == 36


def test_a_whole_game_can_be_followed_on_it(make_box):
    rig = make_box("[matrix]")

    def says():
        return [page.text for page in pages_of(rig.box.presenter.view, 8)]

    assert says() == ["PENGUIN", "PANIC", "SLAP TO", "JOIN"]
    rig.tap(0).tap(1)
    assert says() == ["WADDLE", "2 IN", "PENGUIN", "PANIC", "100", "CARDS", "HOLD TO", "START", "SLAP TO", "CHANGE"]
    rig.tap(0, ms=1600)
    assert max(len(card.word) for card in rig.box.states.game.state.pile if card.kind == "word") == 6
    rig.start(number(), players=["Zoë", "Bo"], ice=[{"red": "s", "blue": "t"}])
    assert says() == ["ICE S T"]
    rig.claim(0)
    assert says() == ["ZOE"]
    rig.do("right")
    assert says() == ["ZOE", "ZOE 1"]
    rig.until("over")
    assert says()[:4] == ["ZOE", "WINS!", "ZOE 1", "BO 0"]
    assert (
        "room for 6 letters" in rig.request("POST /api/game", {"players": ["A", "B"], "deck": [word("glacier")]}).text
    )


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("orientation", [0, 90, -90, 180])
def test_the_bytes_sent_to_a_max7219_chain_are_the_frame(orientation, reverse):
    panel = Panel(width=40, block_orientation=orientation, reverse_blocks=reverse)
    sent, image, _ = displayed(panel, racing(word("planet", 1, 4)))
    assert [set(transfer[0::2]) for transfer in sent] == [{digit} for digit in range(1, 9)]
    for block in range(5):
        place = block if reverse else 4 - block  # the first bytes travel to the far end of the chain
        expected = picture(image.crop((block * 8, 0, block * 8 + 8, 8)).rotate(orientation))
        assert ["".join(".#"[sent[x][place * 2 + 1] >> y & 1] for x in range(8)) for y in range(8)] == expected


def test_the_bytes_sent_to_a_ws2812_panel_are_the_frame_in_grb_along_a_zigzag():
    [sent], image, _ = displayed(Panel(kind="ws2812", brightness=100), racing(word("planet", 1, 4), word(back="blue")))
    bits = "".join(f"{byte:08b}" for byte in sent[1 : 1 + 256 * 9])
    assert (set(bits[0::3]), set(bits[2::3]), set(sent[1 + 256 * 9 :])) == ({"1"}, {"0"}, {0})
    levels = int(bits[1::3], 2).to_bytes(256 * 3)
    expected = [image.getpixel((x, 7 - y if x % 2 else y)) for x in range(32) for y in range(8)]
    assert list(zip(levels[1::3], levels[0::3], levels[2::3], strict=True)) == expected
    assert {(255, 0, 0), (0, 80, 255)} < set(expected)


def test_the_spi_port_sets_its_speed_and_writes_each_transfer(tmp_path, monkeypatch):
    with pytest.raises(HardwareFault, match="Turn SPI on"):
        SpiPort(str(device := tmp_path / "spidev0.0"), 1)
    device.touch()
    with pytest.raises(HardwareFault, match="not an SPI device"):
        SpiPort(str(device), 1)
    controls = []
    monkeypatch.setattr("fcntl.ioctl", lambda _, request, value: controls.append((request, value)))
    (port := SpiPort(str(device), 2_000_000)).data([1, 255])
    port.cleanup()
    assert (controls, device.read_bytes()) == ([(0x40046B04, (2_000_000).to_bytes(4, "little"))], b"\x01\xff")


def texts(rig):
    return [page.text for page in pages_of(rig.box.presenter.view, 8)]


def test_the_lobby_shows_first_whatever_has_just_changed(make_box):
    rig = make_box("[matrix]")
    firsts = [texts(rig.tap(button))[0] for button in (0, 1, 0, 1)]
    assert firsts == ["PIP", "WADDLE", "TEAMS", "20 CARDS"]
    assert texts(rig)[-2:] == ["PIP T1", "WADDL T2"]
    assert [texts(rig.push(0, True).wait(300))[0], texts(rig.wait(300))[0]] == ["20 CARDS", "HOLD..."]


def test_a_party_can_learn_vote_and_be_asked_by_it(make_box):
    rig = from_lobby(make_box("[matrix]"), 0, 1, skips=False).until("race")
    assert " ".join(texts(rig)).startswith("WINTER CIRCLE IS BLUE WINTER BLUE LETTER IS T WINTER SLAP AND SAY A T WORD")
    assert texts(asked(unhosted(rig, players=3).claim(0))) == ["SAID T?", "NO:HOLD"]
    assert texts(rig.tap(1, ms=600).tap(2))[:2] == ["YES:SLAP", "NO:HOLD"]
    assert texts(settled(rig.until("ready").claim(2)))[0] == "CY 1"
    assert texts(rig.wait(46_000))[:2] == ["CARRY", "ON?"]


def test_a_new_group_is_told_how_the_first_card_of_a_kind_works(rig):
    unhosted(rig, deck=[penguin("three-words")] * 2, practice=True).do("skip").until("race")
    assert texts(rig) == ["3W S T", "3W S T", "SAY 3", "WORDS", "3W S T"]
    assert texts(rig.do("skip").until("race")) == ["3W S T"]


@pytest.mark.parametrize(("text", "width"), [("PLANET", 46), ("HUMMINGBIRD", 43)])
def test_a_tall_panel_has_large_letters(text, width):
    left, top, right, bottom = frames.draw(Page(text), Panel(width=64, height=16)).getbbox()
    assert (right - left, bottom - top) == (width, 10)


def test_a_name_has_the_colour_that_it_has_on_the_pages():
    art = (Path(__file__).parents[2] / "web/static/lib/art.js").read_text()
    on_pages = re.findall(r'"(#\w{6})"', art)
    shown = [
        max(frames.draw(Page("A", look=look), Panel()).getcolors(), key=lambda pair: pair[1])[1] for look in range(10)
    ]
    assert ["#" + bytes(colour).hex() for colour in shown] == on_pages
