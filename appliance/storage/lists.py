"""A word list as it is stored: one row, so that its entries and its clues are sealed, mended and restored together."""

import msgspec

from appliance.files import MEGABYTE
from appliance.storage.seals import insert
from appliance.storage.store import Change
from engine.values import TooLarge, Value

LARGEST_STORED_LIST = 20 * MEGABYTE


class KeptList(Value, frozen=True):
    """`clues` has only the entries that have one. A shipped list's id is its file's name."""

    id: int | str
    name: str
    words: list[str]
    clues: dict[str, str]


class _Contents(Value, frozen=True):
    """Before format 3, the column `words` held just the array."""

    words: list[str]
    clues: dict[str, str] = {}


_decode = msgspec.json.Decoder(list[str] | _Contents).decode


def list_of(list_id: int, name: str, size: int, words: bytes) -> KeptList:
    contents = _decode(words)
    if isinstance(contents, list):
        return KeptList(list_id, name, contents, {})
    return KeptList(list_id, name, contents.words, contents.clues)


def saving(kept: KeptList) -> Change:
    contents = msgspec.json.encode(_Contents(kept.words, kept.clues))
    if len(contents) > LARGEST_STORED_LIST:
        raise TooLarge(f"the list and its clues are past the limit of {LARGEST_STORED_LIST // MEGABYTE} MB")
    row = (kept.id, kept.name, len(kept.words), contents)
    return lambda database: insert(database, "word_lists", row)
