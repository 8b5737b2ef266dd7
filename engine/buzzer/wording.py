"""Buzzer's section of the catalogue."""

from engine.wording import add_section

say = add_section(
    "buzzer",
    {
        "title": "Buzzer",
        "teams.title": "Buzzer Teams",
        "led.wait": "WAIT",
        "led.go": "GO!",
        "led.heat": "TIE",
        "led.over": "THE END",
    },
)
