"""Turns bytes from outside into text and typed values, or says what is wrong with them."""

import json
import re
from contextlib import suppress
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
    """The likeliest encoding. Nothing else in the project guesses one."""
    import chardet  # it takes 30 MB, which the daemon does without for as long as it is sent standard JSON and TOML

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_LIKELY_ENCODINGS, compat_names=False)
    return "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])


def text_of(data: bytes, encoding: str | None = None) -> str:
    """With every line end a plain newline, and U+FFFD for what the encoding cannot hold."""
    return data.decode(encoding or encoding_of(data), errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def parse_json(data: bytes) -> Any:
    too_deep = Refused(f"the JSON is nested more than {DEEPEST_NESTING} levels deep")
    try:
        parsed = _parsed(data)
    except RecursionError:
        raise too_deep from None
    level = [parsed]
    for _ in range(DEEPEST_NESTING + 1):
        nests = (item for item in level if isinstance(item, dict | list))
        level = [inner for nest in nests for inner in (nest.values() if isinstance(nest, dict) else nest)]
        if not level:
            return parsed
    raise too_deep


def _parsed(data: bytes) -> Any:
    with suppress(msgspec.MsgspecError, UnicodeError):
        return msgspec.json.decode(data.decode(json.detect_encoding(data)))  # in an encoding that JSON's standard has
    if not data.strip() or not (text := text_of(data)).strip():
        raise Refused("expected JSON, but it is empty")
    try:
        return msgspec.json.decode(text)
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise Refused(f"not valid JSON: {_where_json_breaks(text) or error}") from None


def _where_json_breaks(text: str) -> str | None:
    """msgspec gives a byte offset; the standard parser gives the line that a person can look for."""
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
