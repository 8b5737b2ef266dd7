"""Keeps a clue from showing its own answer, as "sun: the star that sunlight comes from" would."""

import re
from functools import lru_cache

from engine.words.clues import fair_forms, without_lead
from engine.words.spelling import fold

BLANK = "___"
_SHORTEST_BEGINNING, _SHORTEST_PART = 3, 5
"""Short answers turn up inside other words by chance, as "an" does in "animal" and "ear" in "hear"."""
_HEBREW = "\u0590"
"""From here on, scripts join small words to others, or have no spaces at all."""
_FEWEST_LEFT = 4


@lru_cache(maxsize=16)
def hidden(clue: str, answers: tuple[str, ...]) -> str:
    """Returns the clue with a blank wherever it has an answer, whatever the case and accents."""
    letters = [fold(character) or character * character.isascii() for character in clue]
    places = [place for place, folded in enumerate(letters) for _ in folded]
    found = [match.span() for match in re.finditer(_pattern(answers), "".join(letters))]
    for start, end in reversed(found):
        clue = clue[: places[start]] + BLANK + (clue[places[end] :] if end < len(places) else "")
    return clue


def gives_itself_away(clue: str, answers: tuple[str, ...]) -> bool:
    """Says whether too little is left of a clue to go on, as of "el hotel" for "hotel"."""
    left = hidden(clue, answers)
    return left != clue and sum(map(str.isalnum, left)) < _FEWEST_LEFT


def _pattern(answers: tuple[str, ...]) -> str:
    forms = {without_lead(fold(form)) for form in fair_forms(answers)} - {""}
    return "|".join(map(_finder, sorted(forms, key=len, reverse=True))) or "(?!)"


def _finder(form: str) -> str:
    if form.isdigit() or (len(form) < _SHORTEST_BEGINNING and form < _HEBREW):
        return rf"(?<!\w){re.escape(form)}(?!\w)"
    return rf"(?<!\w){re.escape(form)}" if len(form) < _SHORTEST_PART and form < _HEBREW else re.escape(form)
