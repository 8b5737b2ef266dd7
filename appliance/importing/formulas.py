"""Keeps text in a CSV file from being opened as a formula, with an apostrophe that an import takes off again."""

import re

_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
"""A spreadsheet that parts cells at semicolons or tabs does so inside our quotation marks too, and at each line."""
_FORMULA = r"""[\s"]*[=+\-@]"""
_GUARD = rf"'(?={_FORMULA}|')"
_NEEDS_GUARD = re.compile(rf"{_CELL_START}(?={_FORMULA}|{_GUARD})")
_HAS_GUARD = re.compile(_CELL_START + _GUARD)


def guarded(text: str) -> str:
    """An apostrophe that would be taken for a guard is guarded too."""
    return _NEEDS_GUARD.sub("'", text)


def unguarded(text: str) -> str:
    return _HAS_GUARD.sub("", text)
