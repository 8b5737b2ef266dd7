"""A word list as it is stored: one row, so that its entries and its clues are sealed, mended and restored together."""

import msgspec

from appliance.files import MEGABYTE
from appliance.storage.checksums import insert
from appliance.storage.store import Change
from engine.values import TooLarge, Value

LARGEST_STORED_LIST = 20 * MEGABYTE


class StoredList(Value, frozen=True):
    """`clues` has only the entries that have one. A shipped list's id is its file's name."""

    id: int | str
    name: str
    words: list[str]
    clues: dict[str, str]


class _Counted(msgspec.Struct, frozen=True):
    clue_count: int


class _Contents(_Counted, frozen=True, forbid_unknown_fields=True):
    """Before format 3, the column `words` held just the array."""

    words: list[str]
    clues: dict[str, str]


_decode = msgspec.json.Decoder(list[str] | _Contents).decode
_skim = msgspec.json.Decoder(list[str] | _Counted).decode


def clue_count_in(words: bytes) -> int:
    """Open pages ask after every edit, and decoding a long list would hold up the loop."""
    counted = _skim(words)
    return 0 if isinstance(counted, list) else counted.clue_count


def list_of(list_id: int, name: str, size: int, words: bytes) -> StoredList:
    contents = _decode(words)
    if isinstance(contents, list):
        return StoredList(list_id, name, contents, {})
    return StoredList(list_id, name, contents.words, contents.clues)


def saving(kept: StoredList) -> Change:
    contents = msgspec.json.encode(_Contents(len(kept.clues), kept.words, kept.clues))
    if len(contents) > LARGEST_STORED_LIST:
        raise TooLarge(f"the list and its clues are past the limit of {LARGEST_STORED_LIST // MEGABYTE} MB")
    row = (kept.id, kept.name, len(kept.words), contents)
    return lambda database: insert(database, "word_lists", row)
