"""Reads the sounds that a teacher types for cards, and offers sets of them in the usual order of teaching."""

import re
from collections.abc import Iterable
from functools import cache

from engine.values import Refused, Value
from engine.words.demand import Demand
from engine.words.dictionary import DATA, rhymes_of
from engine.words.spelling import fold, spelt

MOST_SOUNDS = 100
LONGEST_SOUND = 6
LONGEST_SOUNDS_TEXT = 2000
_HOW = "Type sh for a beginning, -ing for an ending, -igh- for letters within, or “rhymes with cat”"


class Preset(Value, frozen=True):
    id: str
    title: str
    sounds: tuple[str, ...]


def _preset(id: str, title: str, sounds: str) -> tuple[str, Preset]:
    return id, Preset(id, title, tuple(sounds.split(", ")))


PRESETS = dict(
    (
        _preset("first-letters", "First letters", "s, a, t, p, i, n"),
        _preset("more-letters", "More letters", "m, d, g, o, c, k, e, u, r"),
        _preset("last-letters", "The other letters", "h, b, f, l, j, v, w"),
        _preset("rhymes", "First rhymes", ", ".join(map("rhymes with {}".format, ["cat", "pin", "top", "bed", "sun"]))),
        _preset("double-endings", "Two letters at the end", "-ck, -ll, -ss, -ff"),
        _preset("digraphs", "Two letters, one sound", "sh, ch, th, qu, wh, -ng, -sh, -ch, -th"),
        _preset("long-vowels", "Long vowels", "-ai-, -ee-, -igh-, -oa-, -oo-"),
        _preset("more-vowels", "More vowel sounds", "-ar-, -or-, -ur-, -ow-, -oi-, -ear-, -air-, -er"),
        _preset("blends", "Blends at the beginning", "bl, cl, fl, pl, sl, br, cr, dr, fr, gr, pr, tr, sp, st, sw"),
        _preset("end-blends", "Blends at the end", "-nd, -nt, -nk, -st, -mp, -ft, -ct"),
        _preset("three-letter-blends", "Blends of three letters", "str, scr, spr, thr"),
        _preset(
            "other-spellings",
            "Other ways to spell a sound",
            "-ay-, -ea-, -ie-, -ou-, -oy-, -ir-, -ue-, -aw-, -ew-, -ph-",
        ),
        _preset("endings", "Endings", "-ing, -ed, -er, -est, -ly, -ful, -less, -ness, -ment, -tion"),
        _preset("prefixes", "Prefixes", "un, re, dis, mis, pre, sub, inter"),
    )
)


def parse_sounds(typed: str | Iterable[str]) -> tuple[Demand, ...]:
    """Reads the sounds that a teacher typed, with commas or spaces between or as a list. Each comes once.

    >>> [label(sound) for sound in parse_sounds("SH -ing, -igh-; Rhymes with cat, sh-")]
    ['sh', '-ing', '-igh-', 'rhymes with cat']
    """
    text = typed if isinstance(typed, str) else ",".join(typed)
    if len(text) > LONGEST_SOUNDS_TEXT:
        raise Refused(f"sounds: at most {LONGEST_SOUNDS_TEXT} characters")
    text = re.sub("[\"'“”‘’/]", " ", re.sub("[–—‐‑−]|(?<!\\w)_|_(?!\\w)", "-", text.lower()))
    pieces = re.findall(r"rhym(?:es?|ing)\b(?:[ :]+with\b)?[ :]*[^\s,;]*|[^\s,;]+", text)
    sounds = tuple(dict.fromkeys(map(_sound, pieces)))
    if len(sounds) > MOST_SOUNDS:
        raise Refused(f"sounds: at most {MOST_SOUNDS} sounds")
    return sounds


def label(sound: Demand) -> str:
    """Writes a sound as a teacher would type it."""
    if sound.rhymes:
        return f"rhymes with {sound.rhymes}"
    return sound.starts or (f"-{sound.ends}" if sound.ends else f"-{sound.contains}-")


def plain_examples(sound: Demand) -> list[str]:
    """Gives words in which the letters make the sound that children learn first for them: "ink", and not "ice"."""
    return [word for word in _examples().get(label(sound), ()) if sound.is_spelt_in(word)]


@cache
def _examples() -> dict[str, list[str]]:
    lines = (DATA / "sounds.txt").read_text("utf-8").splitlines()
    return {sound: words for sound, *words in map(str.split, lines) if sound != "#"}


def _sound(piece: str) -> Demand:
    if rhyme := re.fullmatch(r"rhym(?:es?|ing)\b(?:[ :]+with\b)?[ :]*(.*)", piece):
        if not (word := fold(rhyme[1])):
            raise Refused("sounds: say which word to rhyme with, as in “rhymes with cat”")
        if not rhymes_of(word):
            raise Refused(f"sounds: the box does not know how “{word}” is said. Try another word with that sound")
        return Demand(rhymes=word)
    if re.fullmatch("-?[aeiou][-_]e-?", piece):
        example = {"a": "cake", "e": "these", "i": "bike", "o": "bone", "u": "cute"}[piece.strip("-")[0]]
        raise Refused(f"sounds: “{piece}” has a gap, and a card asks for letters in a row. Try “rhymes with {example}”")
    found = re.fullmatch(r"(-?)([^\W\d_]+)(-?)", spelt(piece))
    if not found:
        raise Refused(f"sounds: “{piece[:20]}” is not a sound. {_HOW}")
    before, letters, after = found.groups()
    if len(letters) > LONGEST_SOUND:
        raise Refused(f"sounds: “{piece[:20]}” has more than {LONGEST_SOUND} letters. {_HOW}")
    if not before:
        return Demand(starts=letters)
    return Demand(contains=letters) if after else Demand(ends=letters)
