"""Turns bytes from outside into text and typed values, or says what is wrong with them."""

import json
import re
from typing import Any, TypeVar

import msgspec

from engine.values import Refused

T = TypeVar("T")

DEEPEST_NESTING = 16
# More would mislead: a short English list with one accent looks like many things.
_LIKELY_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "cp932", "cp949"),
    *("big5hkscs", "gb18030"),
)


def encoding_of(data: bytes) -> str:
    """Returns the likeliest encoding of a text file. Nothing else in the project guesses one."""
    import chardet  # it takes 30 MB, which the daemon does without for as long as it is sent standard JSON and TOML

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_LIKELY_ENCODINGS, compat_names=False)
    return "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])


def text_of(data: bytes, encoding: str | None = None) -> str:
    """Decodes a text file, with every line end a plain newline and U+FFFD for what the encoding cannot hold."""
    return _with_plain_line_ends(data.decode(encoding or encoding_of(data), errors="replace"))


def document_text(data: bytes) -> str:
    r"""Returns the text of a JSON or TOML document. Only one that is not Unicode has its encoding guessed.

    >>> document_text("Zoë\r\n".encode("utf-16"))
    'Zoë\n'
    """
    try:
        return _with_plain_line_ends(data.decode(json.detect_encoding(data)))
    except UnicodeError:
        return text_of(data)


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_json(data: bytes) -> Any:
    too_deep = Refused(f"the JSON is nested more than {DEEPEST_NESTING} levels deep")
    if not (text := document_text(data)).strip():
        raise Refused("expected JSON, but it is empty")
    try:
        parsed = msgspec.json.decode(text)
    except msgspec.MsgspecError as error:
        raise Refused(f"not valid JSON: {_where_json_breaks(text) or error}") from None
    except RecursionError:
        raise too_deep from None
    level = [parsed]
    for _ in range(DEEPEST_NESTING + 1):
        nests = (item for item in level if isinstance(item, dict | list))
        level = [inner for nest in nests for inner in (nest.values() if isinstance(nest, dict) else nest)]
        if not level:
            return parsed
    raise too_deep


def _where_json_breaks(text: str) -> str | None:
    """Words a syntax error with a line and a column that a person can look for. msgspec gives only a byte offset."""
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return f"{error.msg} at line {error.lineno}, column {error.colno}"
    except (ValueError, RecursionError):
        pass
    return None


def convert(plain: Any, kind: type[T]) -> T:
    """Checks parsed JSON or TOML against a type. The error starts with the field's path."""
    try:
        return msgspec.convert(plain, kind)
    except msgspec.ValidationError as error:
        found = re.fullmatch(r"(.*) - at (?:`key` in )?`\$\.?(.*)`", str(error), re.DOTALL)
        raise Refused(f"{found[2]}: {found[1][:200]}" if found else str(error)[:300]) from None
