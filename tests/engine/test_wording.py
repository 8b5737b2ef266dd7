import re
from pathlib import Path

from engine.game.spec import mode_title
from engine.games import GAMES, MENU
from engine.questions.cards import KINDS
from engine.wording import CATALOGUE

PROJECT = Path(__file__).parents[2]


def test_every_id_that_the_code_says_is_in_the_catalogue():
    asked = set()
    for path in (path for top in ("appliance", "engine", "hardware", "web") for path in (PROJECT / top).rglob("*.py")):
        text = path.read_text("utf-8")
        folder = re.search(r"from engine\.(\w+)\.wording import say", text)
        own = (PROJECT / "engine" / folder[1] / "wording.py").read_text("utf-8") if folder else ""
        section = re.search(r'add_section\(\s*"([\w.]+)"', own)
        asked |= {f"{section[1]}.{key}" if section else key for key in re.findall(r'\bsay\("([\w.-]+)"', text)}
    assert len(asked) > 40
    assert asked - CATALOGUE.keys() == set()


def test_every_mode_and_kind_of_card_has_a_name_of_its_own():
    titles = [mode_title(mode_id) for mode_id in MENU]
    kinds = [CATALOGUE[f"cards.card.{kind.__struct_config__.tag}"] for kind in KINDS]
    assert (len(set(titles)), len(set(kinds))) == (len(MENU), len(KINDS))
    assert {mode_id.partition(".")[0] for mode_id in MENU} == {spec.variant_of or name for name, spec in GAMES.items()}


def test_a_translation_changes_what_is_shown_and_not_what_is_chosen(rig, monkeypatch):
    monkeypatch.setitem(CATALOGUE, "penguin.teams.title", "Équipes")
    lobby = rig.tap(0).tap(1).tap(0).state["lobby"]
    assert (lobby["mode"], lobby["mode_id"]) == ("Équipes", "penguin.teams")
    assert (rig.tap(0, ms=1600).game["title"], rig.game["variant"]) == ("Équipes", "teams")
