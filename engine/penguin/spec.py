"""What Penguin Panic declares to the box."""

from functools import partial
from typing import Any, get_args

from engine.game.commands import Excuse, Flip, Right, Skip, Wrong
from engine.game.limits import Limit
from engine.game.setup import Speed
from engine.game.spec import GameSpec, Mode
from engine.game.teams import MOST_TEAM_PLAYERS, teams_for
from engine.penguin import history, scenario
from engine.penguin.commands import Give, Pick, Say
from engine.penguin.led import led_pages
from engine.penguin.setup import PenguinSetup, Variant
from engine.penguin.typed import RejectedAnswer
from engine.penguin.views import PenguinHostView, PenguinView, PenguinWithViews
from engine.penguin.wording import say
from engine.questions.spec import CARD_LIMITS, CLUE_LISTS, PRESETS, WORD_LISTS, house_settings, warnings
from engine.values import WIRED_BUTTONS, Button

_LONGEST_ALONE = 20
"""The most cards against robots, since one button cannot work a second line of the menu."""
_RUN_MINUTES, _MORE_THAN_A_RUN = 2, 100
_VOTING = ("objections", "result_in_wait", "clocks.objection", "clocks.challenge", "clocks.vote")
_TYPING = ("clocks.typing_penalty", "clocks.unknown_word")

_LIMITS = (
    Limit({"variant": ("elimination",)}, ("length", "tie_cards"), "Elimination goes on until one player is left"),
    Limit({"variant": ("classic", "teams", "head-to-head")}, ("penalty_limit",), "only Elimination has penalties"),
    Limit({"judge": ("host",)}, (*_VOTING, "practice"), "the host rules on every answer"),
    Limit({"flip": ("host",)}, ("practice",), "a game with a host has no practice"),
    Limit({"judge": ("table", "host", "voice")}, _TYPING, "answers are typed only for the typed judge"),
    Limit({"judge": ("table", "host", "typed")}, ("clocks.overrule",), "only the voice judge is overruled"),
    Limit({"objections": ("half",)}, ("clocks.challenge",), "no vote is called when half must object"),
    Limit(
        {"objections": ("half",), "judge": ("table", "typed")},
        ("clocks.vote",),
        "no vote is called when half must object",
    ),
    Limit(
        {"variant": ("classic", "teams"), "flip": ("box", "host")},
        ("starter",),
        "nobody starts unless there are duels, or the players turn the cards",
    ),
    Limit({"variant": ("classic", "head-to-head", "elimination")}, ("shared_buttons",), "only teams share buttons"),
    Limit({"buttons": True}, ("shared_buttons",), "each seat has been given its button"),
    *CARD_LIMITS,
)


def _from_lobby(variant: Variant, names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
    teams = {"teams": teams_for(len(names))} if variant == "teams" else {}
    return {"game": "penguin", "variant": variant, "players": names, "buttons": buttons, "length": length, **teams}


def _mode(variant: Variant) -> Mode:
    most = MOST_TEAM_PLAYERS if variant == "teams" else WIRED_BUTTONS
    return Mode(
        2, most, partial(_from_lobby, variant), uses_length=variant != "elimination", in_teams=variant == "teams"
    )


def _against_robots(speed: Speed, names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
    robots = say(f"{speed}.names").split()
    return {
        **_from_lobby("classic", [*names, *robots], buttons, min(length, _LONGEST_ALONE)),
        "buttons": [*buttons, *(None for _ in robots)],
        "computers": [None, *(speed for _ in robots)],
    }


def _against_the_clock(names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
    return {**_from_lobby("classic", names, buttons, _MORE_THAN_A_RUN), "minutes": _RUN_MINUTES}


SPEC = GameSpec(
    game=PenguinWithViews,
    setup=PenguinSetup,
    commands=(Flip, Right, Wrong, Skip, Excuse, Say, Give, Pick),
    menu={
        **{f"penguin.{variant}": _mode(variant) for variant in get_args(Variant)},
        **{f"penguin.{speed}": Mode(1, 1, partial(_against_robots, speed)) for speed in get_args(Speed)},
        "penguin.clock": Mode(1, 1, _against_the_clock),
    },
    house_settings=house_settings,
    led_pages=led_pages,
    page_types=(PenguinView, PenguinHostView, RejectedAnswer, history.CardStory),
    history=history.history,
    scenario=scenario.written,
    replay=scenario.replay,
    warnings=warnings,
    limits=_LIMITS,
    presets=PRESETS,
    word_lists=WORD_LISTS,
    clue_lists=CLUE_LISTS,
    lesson_settings={"variant": "teams"},
    outcomes=history.outcomes,
)
