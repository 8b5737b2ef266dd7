"""Weighs Whisper's guesses at a lone word against the dictionary, and never against the card."""

from collections import defaultdict
from collections.abc import Iterable
from string import ascii_lowercase

from engine.words.dictionary import Entry, look_up
from engine.words.hearing import Speech, SpokenWord
from engine.words.spoken import FILLERS, tidied

_SURE = 0.5
_INVENTED_BELOW = 0.01
"""In a hum or a murmur Whisper still finds a word, with next to no belief."""
_UNUSUAL = 0.2
"""A rare word, a name or a phrase counts for this much, beside an everyday word."""
_LEAST_SHARE = 0.05
"""A word must have this much of the best guess's chance, so that nonsense is not made into one."""
_OVER_NONSENSE = 0.2
"""Where the first guess is no English word, one that replaces it needs this much belief."""
_GUESSES_SAY = 0.3
"""The guessed words have this share in the chances of the first letter. The first sound has the rest."""
_SURE_OF_LETTER = 0.8

Guesses = Iterable[tuple[str, float]]


def _is_plain(heard: tuple[SpokenWord, ...]) -> bool:
    """Says whether one known word was heard with so little doubt that other guesses would change nothing."""
    return heard[0].belief >= _SURE and len({word.text for word in heard}) == 1 and bool(look_up(heard[0].text))


def is_in_doubt(heard: tuple[SpokenWord, ...]) -> bool:
    if all(word.text in FILLERS for word in heard) and heard[0].belief >= _SURE:
        return False  # they are still thinking, and "um" must not be made into "arm"
    return not _is_plain(heard) or max(heard[0].initials.values()) < _SURE_OF_LETTER


def is_invented(heard: tuple[SpokenWord, ...]) -> bool:
    return all(word.belief < _INVENTED_BELOW for word in heard)


def weighed(heard: tuple[SpokenWord, ...], guesses: Guesses) -> Speech:
    """Returns the likeliest word, with the other lone words that were guessed as its runners-up."""
    chances = _chances(guesses)
    weights = {said: chance * weight for said, chance in chances.items() if (weight := _weight(said))}
    best = heard if _is_plain(heard) else _likeliest(heard, chances, weights)
    if len({word.text for word in best}) > 1:
        return Speech(best)
    if best[0].belief < _OVER_NONSENSE and not all(look_up(word.text) or word.text in FILLERS for word in heard):
        return Speech(heard)
    others = sorted((said for said in weights if " " not in said and said != best[0].text), key=lambda s: -weights[s])
    return Speech(best[:1], runners_up=tuple(SpokenWord(said, chances[said], best[0].initials) for said in others))


def _likeliest(
    heard: tuple[SpokenWord, ...], chances: dict[str, float], weights: dict[str, float]
) -> tuple[SpokenWord, ...]:
    """Returns the word that the guesses agree on, or else `heard`, which is the first guess."""
    best = max(weights, key=weights.__getitem__, default="")
    first = next((word for word in heard if word.text not in FILLERS), heard[0])
    if not best or " " in best or chances[best] < _LEAST_SHARE * max(chances.values()):
        return heard
    initials = {letter: first.initials.get(letter, 0) * (1 - _GUESSES_SAY) for letter in ascii_lowercase}
    for said, weight in weights.items():
        initials[said[0]] += _GUESSES_SAY * weight / sum(weights.values())
    return (SpokenWord(best, chances[best], initials),)


def _chances(guesses: Guesses) -> dict[str, float]:
    chances: dict[str, float] = defaultdict(float)
    for text, chance in guesses:
        chances[_said_in(text)] += chance
    return chances


def _said_in(text: str) -> str:
    return " ".join(said.text for said in tidied(text.lower().split(), 1, look_up))


def _weight(said: str) -> float:
    entries = [look_up(word) for word in said.split()]
    if len(said) < 2 or said in FILLERS or not all(entries):
        return 0
    return 1 if entries == [Entry.EVERYDAY] else _UNUSUAL
