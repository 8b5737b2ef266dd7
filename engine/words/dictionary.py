"""Looks words up in the data that ships with the box, which `scripts/build_words.py` generates.

Each file is searched as one text, which takes the least memory, and is not read until it is needed.
"""

import re
import unicodedata
import zlib
from bisect import bisect_left
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files

import msgspec

from engine.words.demand import Demand
from engine.words.spelling import possible_stems, without_invisibles

DATA = files("engine.words") / "data"
_ENTRIES = "dictionary.txt.gz"
"""The file of all words, in sorted lines of a word and its `Entry`."""
_COMMON = "common.txt.gz"
_RHYMES = "rhymes.txt.gz"
"""The rhyming groups of the CMU dictionary. Words after a bar have that sound only when said in a less usual way."""
SHIPPED_LISTS = ("reading-1", "reading-2", "reading-3", "animals", "food", "science")


class Entry(StrEnum):
    EVERYDAY = "e"
    WORD = "w"
    NAME = "n"
    NAME_OR_RARE_WORD = "r"


@cache
def unpacked(name: str) -> str:
    """Returns a data file's text, with a line break before its first line and after its last."""
    packed = (DATA / name).read_bytes()
    # A gzip file ends with its full size. One buffer of that size is given back whole, where growing ones linger.
    return zlib.decompress(packed, wbits=31, bufsize=int.from_bytes(packed[-4:], "little")).decode()


def groups_with(word: str, name: str) -> Iterator[str]:
    """Finds the lines that have this word, in a file with a space on each side of each word."""
    text, end = unpacked(name), 0
    while word[:1].isalpha() and " " not in word and (place := text.find(f" {word} ", end)) >= 0:
        end = text.index("\n", place)
        yield text[text.rindex("\n", 0, place) : end]


def _start_of(prefix: str) -> int:
    """Returns the offset of the first line that does not sort before `prefix`, or one past the end."""
    text = unpacked(_ENTRIES)

    def line_around(offset: int) -> str:
        start = text.rfind("\n", 0, offset + 1) + 1
        return text[start : start + len(prefix)]

    return bisect_left(range(len(text)), prefix, key=line_around) + 1


def look_up(word: str) -> Entry | None:
    text, line = unpacked(_ENTRIES), word + " "
    start = _start_of(line)
    return Entry(text[start + len(line)]) if " " not in word and text.startswith(line, start) else None


def look_up_joined(word: str) -> Entry | None:
    """Looks up a word whose parts may be written apart, with a hyphen or together: "ice cream", "grown-up"."""
    if (entry := look_up(word)) or len(parts := re.split("[ -]", word)) < 2:
        return entry
    lasts = {parts[-1], *(possible_stems(parts[-1]) if word.endswith("s") and look_up(parts[-1]) else ())}
    if any(f"\n{' '.join([*parts[:-1], last])}\n" in unpacked("compounds.txt.gz") for last in lasts):
        return Entry.WORD
    are_words = all(look_up(part) for part in parts) and ("-" in word or min(map(len, parts)) > 2)
    return look_up("-".join(parts)) or (look_up("".join(parts)) if are_words else None)


@cache
def _counts() -> dict[str, int]:
    return msgspec.json.decode((DATA / "answers.json").read_bytes(), type=dict[str, int])


def everyday_answers(demand: Demand) -> int:
    """Counts the `common_answers` to a demand, or the right answers to a clue."""
    if demand.answers:
        return len(demand.answers)
    if not demand.is_of_single_letters:
        return _count(demand)
    return _counts().get(f"{demand.starts or '*'}{demand.contains or ''}", 0)


@lru_cache(maxsize=512)
def _count(demand: Demand) -> int:
    return sum(1 for _ in common_answers(demand))


def common_answers(demand: Demand) -> Iterator[str]:
    """Finds the words that fit, among those that are common and safe to read out. The most childlike come first."""
    if demand.rhymes:
        rhymes = plain_rhymes_of(demand.rhymes) - {demand.rhymes}
        return filter(demand.is_spelt_in, filter(rhymes.__contains__, unpacked(_COMMON).splitlines()))
    starts, contains, ends = (re.escape(letters or "") for letters in (demand.starts, demand.contains, demand.ends))
    return (
        found[1]
        for found in re.finditer(f"\n(?={starts})(?=.*{contains})([a-z-]+)(?<={ends})(?=\n)", unpacked(_COMMON))
    )


@cache
def shipped_list(name: str) -> tuple[str, ...]:
    return tuple((DATA / f"{name}.txt").read_text("utf-8").split())


@cache
def card_words() -> tuple[str, ...]:
    """Returns the words that go on the cards when the host has chosen no list."""
    return tuple(sorted({word for name in SHIPPED_LISTS if name != "science" for word in shipped_list(name)}))


def homophones(word: str) -> list[str]:
    """Lists the other words that sound just the same."""
    return [other for group in groups_with(word, "homophones.txt.gz") for other in group.split() if other != word]


def preload() -> None:
    """Unpacks now what every game needs, so that none has to wait for that."""
    for name in (_ENTRIES, _COMMON):
        unpacked(name)
    _counts()
    card_words()


@lru_cache(maxsize=32)
def rhymes_of(word: str) -> frozenset[str]:
    """Finds the words that end like any way of saying this one, itself among them. An unknown word has none."""
    return frozenset(" ".join(groups_with(word, _RHYMES)).split()) - {"|"}


def plain_rhymes_of(word: str) -> set[str]:
    """Finds the words that rhyme with this one as both are usually said."""
    usual = (line.partition("|")[0].split() for line in groups_with(word, _RHYMES))
    return {other for words in usual if word in words for other in words}


@lru_cache(maxsize=32)
def british_rhymes_of(word: str) -> frozenset[str]:
    """Finds what rhymes in much of Britain and Australia, as "saw" does with "door", if that adds anything."""
    return frozenset(" ".join(groups_with(word, "british-rhymes.txt.gz")).split())


@cache
def _look_alikes() -> dict[int, str]:
    lines = (DATA / "look-alikes.txt").read_text("utf-8").splitlines()
    return {ord(alike): letter for letter, *alikes in map(str.split, lines) for alike in alikes}


def as_it_looks(text: str) -> str:
    """Puts a plain letter for each Cyrillic, Greek, full-width or ornamental one that looks like it. Accents stay."""
    if text.isascii():
        return text
    letters = _look_alikes()
    return unicodedata.normalize("NFKD", without_invisibles(text).translate(letters)).translate(letters)
