"""What a cell of a class list looks like: a name, a team, or something else."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files

from appliance.classroom.tables import Row
from engine.words.spelling import fold

LIST_MARK = re.compile(
    r"^(?:\(?\d{1,6}\s?[.):]\s*|\d{1,6}\s+(?:[-–]\s+)?|#\d+\s+|[-–—*+]\s+|[-*](?=[^\W\d])|[•◦▪●○■□☐✓·‣⁃\uf0b7]\s*)"
)
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_TEAM = re.compile(
    r"(.* )?(team|group|table|house)( ?\w+)?|(red|blue|green|yellow|orange|purple|pink|gold|silver|lion|tiger|owl|fox"
    r"|bear|eagle|otter|penguin|puffin|seal|shark|panda|robin|dolphin|whale|hawk|wolve|badger)e?s?",
    re.IGNORECASE,
)
_NOT_A_NAME = frozenset({"m", "f", "male", "female", "boy", "girl", "y", "n", "yes", "no", "true", "false", "x"})


@cache
def _given_names() -> frozenset[str]:
    return frozenset(files("appliance.classroom").joinpath("given-names.txt").read_text("utf-8").split())


def share(cells: Sequence[str], test: Callable[[str], object]) -> float:
    """How many of the filled cells pass."""
    filled = [cell for cell in cells if cell]
    return sum(bool(test(cell)) for cell in filled) / len(filled) if filled else 0


def without_title(rows: list[Row]) -> list[Row]:
    """Above a numbered or bulleted list, a line with no mark of its own is the title."""
    marked = [bool(LIST_MARK.match(row.cells[0])) for row in rows[:6]]
    return rows[1:] if len(marked) > 2 and not marked[0] and all(marked[1:]) and rows[0].filled == 1 else rows


def is_given_name(cell: str) -> bool:
    return re.split("[ -]", fold(cell))[0] in _given_names()


def is_private(cell: str) -> bool:
    """An address, id, date or phone number, which must never be stored as a name."""
    return (
        bool(re.search(r"\w@\w|://|^(?:[A-Za-z]{1,3}-?\d\d)?[\W_]*\d[\d\W_]*[A-Za-z]?$", cell)) and cell[0] not in "=+"
    )


def could_be_name(cell: str) -> bool:
    cell = bare(cell)
    return not is_private(cell) and cell.lower() not in _NOT_A_NAME and len(cell.split()) <= 6


def are_teams(cells: Sequence[str]) -> bool:
    filled = [cell.casefold() for cell in cells if cell]
    repeats = len(filled) >= 4 and 2 <= len(set(filled)) <= len(filled) / 2
    return share(cells, _TEAM.fullmatch) >= 0.8 or (repeats and share(cells, is_given_name) < 0.3)


def bare(cell: str) -> str:
    """Without a list's number or bullet before it, or an address or id after it."""
    cell = re.sub(r"\s+[<(\[]?(\S+@\S+\.\w+|#?\d{4,}(?=[)\]]))[>)\]]?$", "", cell)
    return LIST_MARK.sub("", cell) or cell


def first_and_rest(cell: str) -> tuple[str, str]:
    """Splits a whole name, written either as "Ann Lee" or as "Lee, Ann"."""
    parts = [part.strip() for part in bare(cell).split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes] or [cell]
    first, _, rest = parts[0].partition(" ") if len(parts) == 1 else (" ".join(parts[1:]), "", parts[0])
    return first, " ".join(filter(None, (rest, *suffixes)))
