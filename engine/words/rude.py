"""The family filter. It matches whole words, so "class", "grape" and "cockatoo" are safe."""

import re
from functools import cache
from importlib.resources import files

from engine.words.spelling import fold

_DISGUISES = str.maketrans("013457$@!", "oieastsai")


@cache
def _pattern() -> re.Pattern[str]:
    lines = files("engine.words").joinpath("data/rude.txt").read_text("utf-8").splitlines()
    return re.compile("|".join(entry for line in lines if not line.startswith("#") for entry in line.split()))


def is_rude(text: str) -> bool:
    """Whether a word, or any word of a name or phrase, is unfit for a classroom."""
    folded = fold(text)
    parts = {*re.findall("[a-z]+", folded), *re.findall("[a-z]+", folded.translate(_DISGUISES))}
    return any(_pattern().fullmatch(part) for part in (*parts, re.sub("[^a-z]", "", folded)))
