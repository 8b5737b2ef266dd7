"""The settings of Penguin Panic that only some variants, judges and cards have a use for."""

from engine.game.limits import Limit

_VOTING = ("objections", "result_in_wait", "clocks.objection", "clocks.challenge", "clocks.vote")
_ANSWERING = ("clocks.answer", "clocks.two_part_answer", "clocks.three_words")
_TYPING = ("clocks.typing_penalty", "clocks.unknown_word")
_NO_OTHER_CARDS = {"mix": False, "deck": False}

LIMITS = (
    Limit({"variant": ("elimination",)}, ("length", "tie_cards"), "Elimination goes on until one player is left"),
    Limit(
        {"variant": ("classic", "teams", "head-to-head", "everyone")},
        ("penalty_limit",),
        "only Elimination has penalties",
    ),
    Limit({"variant": ("everyone",)}, ("tie_cards", "later_piles"), "in Everyone those who tie share the win"),
    Limit(
        {"variant": ("everyone",)},
        (*_VOTING, *_ANSWERING, *_TYPING, "clocks.overrule", "starter", "practice", "shared_buttons"),
        "in Everyone all answer at once, with no claim, vote or penalty",
    ),
    Limit(
        {"variant": ("everyone",), "judge": ("host",)},
        ("buttons", "handicap_ms", "dead_heat_us", "mix.slap", "clocks.false_start", "clocks.lockout"),
        "nobody slaps a slate",
    ),
    Limit(
        {"variant": ("everyone",), "judge": ("host",)},
        ("other_forms", "extra_words", "accents"),
        "the host marks the slates",
    ),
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
    Limit({"deck": True}, ("length",), "a deck is played as it is given"),
    Limit({"clues": False}, ("clue_way",), "there is no list of clues"),
    Limit(
        {"clues": False, "only_words": False, "extra_words": False, "deck": False},
        ("accents",),
        "accents count only in the answers of a list",
    ),
    Limit(
        {"clues": True, "sounds": False, "phonics": False, **_NO_OTHER_CARDS},
        (
            "hints",
            "letters",
            "card_words",
            "only_words",
            "extra_words",
            "other_forms",
            "repeat_begins",
            "clocks.answer",
        ),
        "every card is a clue",
    ),
    Limit({"sounds": True, **_NO_OTHER_CARDS}, ("repeat_begins",), "there are no Repeat cards"),
    Limit({"phonics": True, **_NO_OTHER_CARDS}, ("repeat_begins",), "there are no Repeat cards"),
)
