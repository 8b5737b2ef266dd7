"""What Everyone declares to the box."""

from typing import Any

from engine.everyone import history, scenario
from engine.everyone.commands import Accept, Mark, Retract, Reveal, Tick, Untick
from engine.everyone.led import led_pages
from engine.everyone.setup import EveryoneSetup
from engine.everyone.views import EveryoneHostView, EveryoneView, EveryoneWithViews, OwnView
from engine.game.commands import Excuse, Flip, Skip
from engine.game.limits import Limit
from engine.game.spec import GameSpec, Mode
from engine.game.teams import MOST_TEAM_PLAYERS
from engine.questions.spec import CARD_LIMITS, CLUE_LISTS, EVERYONE, PRESETS, WORD_LISTS, house_settings, warnings
from engine.values import Button

_ALWAYS = {"variant": ("everyone",)}
_ON_SLATES = {**_ALWAYS, "judge": ("host",)}
_OF_A_CLAIM = (
    "objections", "result_in_wait", "starter", "practice", "shared_buttons", "clocks.objection", "clocks.challenge",
    "clocks.vote", "clocks.answer", "clocks.two_part_answer", "clocks.three_words", "clocks.typing_penalty",
    "clocks.unknown_word", "clocks.overrule",
)  # fmt: skip
_OF_A_SLAP = ("buttons", "handicap_ms", "dead_heat_us", "mix.slap", "clocks.false_start", "clocks.lockout")


def _from_lobby(names: list[str], buttons: list[Button], length: int) -> dict[str, Any]:
    return {"game": "everyone", "players": names, "buttons": buttons, "length": length, "flip": "box", **EVERYONE}


SPEC = GameSpec(
    game=EveryoneWithViews,
    setup=EveryoneSetup,
    commands=(Flip, Skip, Excuse, Accept, Retract, Reveal, Tick, Untick, Mark),
    variant_of="penguin",
    menu={"penguin.everyone": Mode(2, MOST_TEAM_PLAYERS, _from_lobby, uses_length=True, needs_phones=True)},
    house_settings=house_settings,
    led_pages=led_pages,
    page_types=(EveryoneView, EveryoneHostView, OwnView, history.EveryoneStory),
    history=history.history,
    scenario=scenario.written,
    replay=scenario.replay,
    warnings=warnings,
    limits=(
        Limit(_ALWAYS, ("penalty_limit",), "only Elimination has penalties"),
        Limit(_ALWAYS, ("computers",), "Everyone has no computer players"),
        Limit(_ALWAYS, ("tie_cards", "later_piles"), "in Everyone those who tie share the win"),
        Limit(_ALWAYS, _OF_A_CLAIM, "in Everyone all answer at once, with no claim, vote or penalty"),
        Limit(_ON_SLATES, _OF_A_SLAP, "nobody slaps a slate"),
        Limit(_ON_SLATES, ("other_forms", "extra_words", "accents"), "the host marks the slates"),
        *CARD_LIMITS,
    ),
    presets=PRESETS,
    word_lists=WORD_LISTS,
    clue_lists=CLUE_LISTS,
    lesson_settings={},
    outcomes=history.outcomes,
)
