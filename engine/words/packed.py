"""The files that `scripts/build_words.py` generates. Each is searched as one text, which takes the least memory."""

import zlib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

DATA = files("engine.words") / "data"


@cache
def unpacked(name: str) -> str:
    """Its lines, with a line break before the first and after the last."""
    packed = (DATA / name).read_bytes()
    # A gzip file ends with its full size. One buffer of that size is given back whole, where growing ones linger.
    return zlib.decompress(packed, wbits=31, bufsize=int.from_bytes(packed[-4:], "little")).decode()


def groups_with(word: str, name: str) -> Iterator[str]:
    """The lines that have this word, in a file with a space on each side of each word."""
    text, end = unpacked(name), 0
    while word[:1].isalpha() and " " not in word and (place := text.find(f" {word} ", end)) >= 0:
        end = text.index("\n", place)
        yield text[text.rindex("\n", 0, place) : end]
