"""Everyone's section of the catalogue."""

from engine.wording import add_section

say = add_section(
    "penguin.everyone",
    {
        "title": "Everyone",
        "slates": "Slates",
        "led.slates": "SHOW SLATES",
        "led.ready": "READY",
        "led.nobody": "NOBODY",
    },
)
