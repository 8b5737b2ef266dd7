"""Penguin Panic's section of the catalogue."""

from engine.wording import add_section

say = add_section(
    "penguin",
    {
        "classic.title": "Penguin Panic",
        "teams.title": "Teams",
        "head-to-head.title": "Head to Head",
        "elimination.title": "Elimination",
        "card.word": "Word",
        "card.number": "Number",
        "card.slap": "Slap",
        "card.slap.led": "SLAP!",
        "card.repeat": "Repeat",
        "card.repeat.led": "2X {red} {blue}",
        "card.red-blue": "Red & Blue",
        "card.red-blue.led": "{red} + {blue}",
        "card.three-words": "3 Words",
        "card.three-words.led": "3W {red} {blue}",
        "led.ice": "ICE {red} {blue}",
        "led.flip": "FLIP",
        "led.host": "HOST",
        "led.nobody": "NOBODY",
        "led.miss": "MISS",
        "led.heat": "TIE",
        "led.rerun": "AGAIN",
        "led.undo": "UNDO",
    },
)
