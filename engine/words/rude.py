"""The family filter. It sees through disguises, and spares "class", "grape" and "cockatoo"."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice, product

from engine.words.dictionary import DATA, Entry, as_it_looks, look_up, look_up_joined, unpacked
from engine.words.spelling import fold

_DISGUISES = str.maketrans("01345789$@!|+€£¢", "oieastbgsaiitelc")
_SPELT_OUT = r"\b(?:[a-z][\W_]+){2}[a-z]\b"
_TITLES = ("mr", "mrs", "dr")
_MOST_PIECES = 5
_LONGEST_JOINED = 40
_LONGEST_PIECE = 12
_SOUND = re.compile(r"cks|ck|t?ch|ph|wh|[aeiou]+|(.)\1*")
_SPELLINGS = ("x cks ks", "ck c k", "tch ch", "f ph", "h wh", "s ss z", "a e i o u er")
_MOST_RESPELLINGS = 500
_ENDING = "(?:[sz]|e[sdz]|d|ing?|[ei]?n|ers?|erz|a[hsz]?|y|ie[sz]?|ish|ery)"
_MISSPELLINGS = (("ph", "f"), ("c?[kq]+|c+(?![hk])", "ck"), ("k+", "c"), ("z", "s"), ("v", "u"), ("y|ee", "i"))
_SHORTEST_STEM = 4
_SHORTEST_COMPANY, _SHORTEST_COMPANY_IN_A_NAME = 4, 5


@cache
def _pattern(section: str) -> re.Pattern[str]:
    """Returns the pattern of one section of `rude.txt`."""
    text = (DATA / "rude.txt").read_text("utf-8").partition(f"\n[{section}]\n")[2].partition("\n[")[0]
    return re.compile("|".join(re.sub("(?m)^#.*", "", text).split()))


def is_listed(section: str, word: str) -> bool:
    return _pattern(section).fullmatch(word) is not None


def has_entry(section: str, text: str) -> bool:
    return _pattern(section).search(text) is not None


@lru_cache(maxsize=256)
def is_borrowed(language: str, text: str) -> bool:
    """Says whether the public lists for "english" or for "foreign" languages have this word or phrase."""
    return f"\n{text}\n" in unpacked(f"rude-{language}.txt.gz")


def has_borrowed_phrase(language: str, words: list[str]) -> bool:
    runs = (words[start : start + n] for start in range(len(words)) for n in range(2, _MOST_PIECES + 1))
    return any(len(run) > 1 and is_borrowed(language, " ".join(run)) for run in runs)


def is_rude(text: str) -> bool:
    """Says whether a word, or any word of a phrase, is unfit for a classroom. Names have `is_rude_name`."""
    if text.isascii() and look_up(known := text.lower()):
        return is_listed("words", known.removesuffix("'s"))
    if is_listed("spared", re.sub("[ -]", "", text.lower())):
        return False
    return has_rude_sign(text) or any(
        any(is_rude_word(word) or is_variant(word) for word in words)
        or is_spread_out(words, "phrases")
        or has_borrowed_phrase("english", words)
        or any(map(is_rude_pair, words, words[1:]))
        for words in readings(text)
    )


def is_rude_pair(first: str, second: str) -> bool:
    """Says whether two words that are harmless apart are rude together: "butt plug", "half breed"."""
    if is_listed("short", first) and is_listed("after", second):
        return not look_up_joined(f"{first} {second}")
    return min(len(first), len(second)) > 2 and (
        is_listed("words", first + second) or is_borrowed("english", first + second)
    )


@lru_cache(maxsize=256)
def is_variant(word: str) -> bool:
    """Says whether an unknown word is on the public lists, or is a rude word with an ending or misspelt."""
    if len(word) > _LONGEST_JOINED or look_up(word) or is_listed("spared", word):
        return False
    if has_entry("within", word):
        return True
    if any(is_listed(section, word) for section in ("misspelt", "slang", "foreign")) or is_borrowed("foreign", word):
        return True
    ways = {word, re.sub(r"(.)\1+", r"\1", word)}
    ways |= {re.sub(old, new, way) for way in ways for old, new in _MISSPELLINGS}
    stems = {way[:end] for way in ways for end in range(_SHORTEST_STEM, len(way)) if re.fullmatch(_ENDING, way[end:])}
    stems |= {stem[:-1] for stem in stems if stem[-1] == stem[-2] and len(stem) > _SHORTEST_STEM}
    if is_in_bad_company("short", word) or is_in_bad_company("roots", word):
        return True
    return any(
        is_borrowed("english", way) or (len(way) >= _SHORTEST_STEM and is_listed("words", way)) for way in ways | stems
    )


def may_be_rude_by_ear(word: str) -> bool:
    """Says whether a word sounds rude. A recogniser spells what it does not know as it sounds."""
    if look_up(word):
        return False
    ways = product(*(_spellings_of(sound[0]) for sound in _SOUND.finditer(word.replace("-", ""))))
    return any(is_listed("words", "".join(way)) for way in islice(ways, _MOST_RESPELLINGS))


def _spellings_of(sound: str) -> list[str]:
    groups = (group for part in (sound, sound[0]) for group in map(str.split, _SPELLINGS) if part in group)
    return list(dict.fromkeys([sound, *next(groups, [sound[0], sound[0] * 2])]))


def has_rude_sign(text: str) -> bool:
    return has_entry("signs", text.lower())


def readings(text: str) -> Iterator[list[str]]:
    """Returns the words of a text in plain letters, in each way that a reader might take it."""
    text = text.replace("_", " ")
    seen = as_it_looks(text)
    ways = {fold(text), fold(seen), fold(re.sub("(?<=[a-z])(?<!Mac)(?<!Mc)(?=[A-Z])", " ", seen))}
    ways.add(fold(re.sub("(?<=[a-z])I", "l", re.sub("(?<=[A-Z])l(?=[A-Z])", "I", seen))))
    drawn = re.sub(r"[l|1]3(?=[a-z1!])", "b", fold(seen).replace("()", "o"))
    drawn = re.sub(r"(?<=[a-z])[(<](?=k)|<(?=[a-z])", "c", re.sub("1(?=[a-z])", "l", drawn))
    ways |= {_undisguised(way) for way in (*ways, drawn)}
    ways |= {re.sub(r"(?<=[a-z])[*#](?=[a-z])", vowel, way) for way in ways for vowel in "aiou" if {*way} & {*"*#"}}
    ways |= {re.sub(r"([a-w])\1{2,}", kept, way) for way in ways for kept in (r"\1", r"\1\1")}
    # Letters that stand alone are read together: "b i g".
    ways |= {re.sub(r"(?<=\b[a-z])[\W_]+(?=[a-z]\b)", "", way) for way in ways if re.search(_SPELT_OUT, way)}
    return (re.findall(r"[^\W\d_]+", way) for way in ways)


def _undisguised(text: str) -> str:
    """Digits and signs stand for letters, unless they make a number by themselves: "Room 455"."""
    return re.sub(r"(?!\d{2,}\b)\S+|(\d+)", lambda found: found[1] or found[0].translate(_DISGUISES), text)


def is_rude_word(word: str, as_a_name: bool = False) -> bool:
    """Says whether a word is listed, or is one that the dictionary lacks and that is joined from a rude word.

    Names are full of rude syllables, so in one the rest must be words too, and no short one that is there by chance.
    """
    if is_listed("words", word) or is_listed("phrases", word):
        return not is_listed("spared", word)
    if not any(has_entry(section, word) for section in ("words", "phrases", "anywhere", "weak")):
        return False
    if look_up(word) or is_listed("spared", word):
        return False
    inside = _pattern("anywhere").search(word)
    return (
        bool(inside and (not as_a_name or len(inside[0]) + 1 >= len(word) or any(_joints("anywhere", word))))
        or any(_is_rude_in_any_company(rude) for _, rude, _ in _joints("words", word))
        or any(_joints("phrases", word))
        or is_in_bad_company("family", word)
        or is_in_bad_company("weak", word, _SHORTEST_COMPANY_IN_A_NAME if as_a_name else _SHORTEST_COMPANY)
    )


def _is_rude_in_any_company(word: str) -> bool:
    return is_listed("joined", word) or (len(word) > 4 and not is_listed("family", word))


def is_in_bad_company(section: str, word: str, shortest: int = _SHORTEST_COMPANY) -> bool:
    """Says whether what is joined to one of this section's entries makes a prank of it."""
    return any(
        any(is_listed("before", before[place:]) and _is_side(before[:place]) for place in range(len(before)))
        or any(is_listed("after", after[:place]) and _is_words(after[place:]) for place in range(1, len(after) + 1))
        or (
            section in ("weak", "roots")
            and any(len(side) >= shortest and look_up(side) is Entry.EVERYDAY for side in (before, after))
        )
        for before, _, after in _joints(section, word)
    )


def _joints(section: str, word: str) -> Iterator[tuple[str, str, str]]:
    """Finds each way to read a word as one of this section's entries with words, or a name, on either side."""
    found = _pattern(section).search(word) if len(word) <= _LONGEST_JOINED else None
    while found:
        start = found.start()
        for end in range(start + 3, len(word) + 1) if _is_side(word[:start]) else ():
            if is_listed(section, word[start:end]) and _is_side(word[end:]):
                yield word[:start], word[start:end], word[end:]
        found = _pattern(section).search(word, start + 1)


def _is_side(letters: str) -> bool:
    name = re.sub("is(a|so)?$", "", letters)
    if len(name) > 3 and look_up(name) in (Entry.NAME, Entry.NAME_OR_RARE_WORD):
        return True
    return is_listed("everyday-names", name) or _is_words(letters)


@lru_cache(maxsize=256)
def _is_words(letters: str) -> bool:
    ends = range(min(len(letters), _LONGEST_PIECE), 0, -1)
    return not letters or any(_is_piece(letters[:end]) and _is_words(letters[end:]) for end in ends)


@lru_cache(maxsize=256)
def _is_piece(letters: str) -> bool:
    if is_listed("before", letters) or is_listed("after", letters) or letters in _TITLES:
        return True
    return len(letters) > 2 and look_up(letters) is Entry.EVERYDAY


def is_spread_out(words: list[str], section: str) -> bool:
    """Says whether neighbouring words make one of this section's entries, or a rude word that is broken up.

    "Ana L.", "Chin K" and "Shi Ting" are not broken up, where "sh it" is: it has a piece that nobody could say.
    """
    for start, run in enumerate(words):
        unsayable = _is_unsayable(run)
        for word in words[start + 1 : start + _MOST_PIECES]:
            run, unsayable = run + word, unsayable or _is_unsayable(word)
            if is_listed(section, run) or (is_listed("words", run) and (unsayable or _pattern("anywhere").match(run))):
                return True
    return False


def _is_unsayable(piece: str) -> bool:
    return len(piece) > 1 and piece != "ng" and not re.search("[aeiouy]", piece)
