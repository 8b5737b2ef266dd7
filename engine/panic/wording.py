"""Panic's section of the catalogue."""

from engine.wording import add_section

say = add_section(
    "panic", {"title": "Panic", "slow.title": "Easy Panic", "quick.title": "Hard Panic", "computer": "Robot"}
)
