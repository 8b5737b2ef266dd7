"""The cards' section of the catalogue."""

from engine.wording import add_section

say = add_section(
    "cards",
    {
        "topic.title": "{title}: {topic}",
        "topic.clues": "clues",
        "topic.letters": "letters {letters}",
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
        "card.clue": "Clue",
        "card.sound": "Sound",
        "led.see-screen": "SEE THE SCREEN",
        "led.ice": "ICE {red} {blue}",
        "topic.deck": "Penguin Panic",
    },
)
