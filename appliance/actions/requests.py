"""Reads the parts of a request, or says what is wrong with them."""

from typing import Any, TypeVar

from appliance.files import MEGABYTE, within
from engine.api_types import Request
from engine.decoding import convert, parse_json
from engine.values import Refused

T = TypeVar("T")
LARGEST_JSON = 256 * 1024
LARGEST_LIST = 6 * MEGABYTE
OK = {"ok": True}


def body_bytes(request: Request, limit: int) -> bytes:
    return within(request.body.read(limit + 1), limit)


def body_json(request: Request, limit: int = LARGEST_JSON) -> Any:
    return parse_json(body_bytes(request, limit))


def form(request: Request, kind: type[T], limit: int = LARGEST_JSON) -> T:
    return convert(body_json(request, limit), kind)


def number(request: Request, name: str) -> int:
    """From the path or the query; 0 if it is in neither."""
    text = request.arguments.get(name, "0")
    if not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise Refused(f"{name}: expected a whole number")
    return int(text)
