"""Keeps users' text from running as a formula in an exported spreadsheet, and restores it when that is read back."""

import re

_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
"""A spreadsheet that parts cells at semicolons or tabs does so inside our quotation marks too, and at each line."""
_FORMULA = r"""[\s"]*[=+\-@]"""
_GUARD = rf"'(?={_FORMULA}|')"
_NEEDS_GUARD = re.compile(rf"{_CELL_START}(?={_FORMULA}|{_GUARD})")
_HAS_GUARD = re.compile(_CELL_START + _GUARD)


def guarded(text: str) -> str:
    """Puts an apostrophe before what a spreadsheet would open as a formula, or an import would take for a guard."""
    return _NEEDS_GUARD.sub("'", text)


def unguarded(text: str) -> str:
    return _HAS_GUARD.sub("", text)
