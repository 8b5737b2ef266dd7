"""Whether a word is likelier a given name or a surname. `scripts/build_names.py` generates the two long lists."""

import gzip
import re
from functools import cache
from importlib.resources import files

from engine.words.spelling import fold

_DATA = files("appliance.importing.rosters") / "data"
_SURNAME_ENDING = re.compile(".{2,}(?:[sc]k[iay]|wicz|ova|escu|enko|s?son|sen|berg|mann|oulos|ов|ев|ова|ева)")


@cache
def _leanings() -> dict[str, int]:
    given, family = (gzip.decompress((_DATA / f"{name}.txt.gz").read_bytes()).decode() for name in ("given", "family"))
    given += "\n" + (_DATA / "given-names.txt").read_text("utf-8")
    return dict.fromkeys(family.split(), -1) | dict.fromkeys(given.split(), 1)


def leaning(word: str) -> int:
    """1 for a given name, -1 for a surname, and 0 for one that could be either or is not known."""
    plain = fold(word).partition("-")[0]
    return _leanings().get(plain) or -bool(_SURNAME_ENDING.fullmatch(plain))


def is_given_name(cell: str) -> bool:
    return leaning(cell.partition(" ")[0]) > 0
