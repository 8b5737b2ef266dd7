"""Turns bytes from outside into text and typed values, or says what is wrong with them."""

import codecs
import json
import re
from typing import Any, TypeVar

import msgspec

from engine.values import Refused

T = TypeVar("T")

DEEPEST_NESTING = 16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def unicode_text(data: bytes) -> str | None:
    """The text of a file in any Unicode encoding that editors save, or None if it is in none of them."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None:
        head = data[:4096]
        even, odd = head[0::2].count(0), head[1::2].count(0)
        encoding = "utf-8-sig" if max(even, odd) * 8 <= len(head) else "utf-16-le" if odd > even else "utf-16-be"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def text_of(data: bytes) -> str:
    """Like `unicode_text`, with Windows-1252 as the last resort, and every line end a plain newline."""
    text = unicode_text(data)
    if text is None:
        text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_json(data: bytes) -> Any:
    text = text_of(data)
    if not text.strip():
        raise Refused("expected JSON, but it is empty")
    too_deep = Refused(f"the JSON is nested more than {DEEPEST_NESTING} levels deep")
    try:
        parsed = msgspec.json.decode(text)
    except RecursionError:
        raise too_deep from None
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise Refused(f"not valid JSON: {_where_json_breaks(text) or error}") from None
    level = [parsed]
    for _ in range(DEEPEST_NESTING + 1):
        nests = (item for item in level if isinstance(item, dict | list))
        level = [inner for nest in nests for inner in (nest.values() if isinstance(nest, dict) else nest)]
        if not level:
            return parsed
    raise too_deep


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
        found = re.fullmatch(r"(.*) - at `\$\.?(.*)`", str(error), re.DOTALL)
        raise Refused(f"{found[2]}: {found[1][:200]}" if found else str(error)[:300]) from None
