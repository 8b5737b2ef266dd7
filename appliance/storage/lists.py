"""Stores word lists, and finds them among those that ship with the box.

A list is one row, so that its entries and its clues are checked, mended and restored together.
"""

import re
from itertools import chain, count

import msgspec

from appliance.files import MEGABYTE
from appliance.storage.checksums import insert
from appliance.storage.database import Change
from appliance.storage.rows import read_rows
from appliance.storage.store import Store
from engine.values import LONGEST_NAME, NotFound, Refused, TooLarge, Value
from engine.words.dictionary import SHIPPED_LISTS, shipped_list

LARGEST_STORED_LIST = 20 * MEGABYTE
MOST_LISTS = 200


class ListSummary(Value, frozen=True):
    """A word list without its entries. `clues` is how many of them have one."""

    id: int | str
    name: str
    size: int
    clues: int = 0


class StoredList(Value, frozen=True):
    """A word list. `clues` has only the entries that have one. A shipped list's id is its file's name."""

    id: int | str
    name: str
    words: list[str]
    clues: dict[str, str]

    def summary(self) -> ListSummary:
        return ListSummary(self.id, self.name, len(self.words), len(self.clues))


class _Counted(msgspec.Struct, frozen=True):
    clue_count: int


class _Contents(_Counted, frozen=True, forbid_unknown_fields=True):
    """What the column `words` holds. Before format 3, it held just the array."""

    words: list[str]
    clues: dict[str, str]


_decode = msgspec.json.Decoder(list[str] | _Contents).decode
_skim = msgspec.json.Decoder(list[str] | _Counted).decode


def _summary_of(list_id: int, name: str, size: int, words: bytes) -> ListSummary:
    """Skims a row, because open pages ask after every edit, and decoding a long list would hold up the loop."""
    counted = _skim(words)
    return ListSummary(list_id, name, size, 0 if isinstance(counted, list) else counted.clue_count)


def list_of(list_id: int, name: str, size: int, words: bytes) -> StoredList:
    contents = _decode(words)
    if isinstance(contents, list):
        return StoredList(list_id, name, contents, {})
    return StoredList(list_id, name, contents.words, contents.clues)


def saving(stored: StoredList) -> Change:
    contents = msgspec.json.encode(_Contents(len(stored.clues), stored.words, stored.clues))
    if len(contents) > LARGEST_STORED_LIST:
        raise TooLarge(f"the list and its clues are past the limit of {LARGEST_STORED_LIST // MEGABYTE} MB")
    row = (stored.id, stored.name, len(stored.words), contents)
    return lambda database: insert(database, "word_lists", row)


def _shipped_name(list_id: str) -> str:
    return list_id.replace("reading-", "reading level ").capitalize()


def all_lists(store: Store) -> list[ListSummary]:
    shipped = [load_list(store, list_id).summary() for list_id in SHIPPED_LISTS]
    return shipped + read_rows(store, "word_lists", "ORDER BY name", [], _summary_of)


def load_list(store: Store, list_id: int | str) -> StoredList:
    if isinstance(list_id, str) and list_id in SHIPPED_LISTS:
        return StoredList(list_id, _shipped_name(list_id), list(shipped_list(list_id)), {})
    if not (rows := read_rows(store, "word_lists", "WHERE id = ?", [list_id], list_of)):
        raise NotFound(f"there is no word list {str(list_id)[:40]}")
    return rows[0]


def check_room_for_list(store: Store) -> None:
    if sum(stored for (stored,) in store.read("SELECT count(*) FROM word_lists")) >= MOST_LISTS:
        raise Refused(f"the box keeps at most {MOST_LISTS} word lists: delete one first")


def unused_name(store: Store, name: str) -> str:
    """Returns a name for a new list, with a number after it if a list has it already."""
    taken = {name for (name,) in store.read("SELECT name FROM word_lists")} | set(map(_shipped_name, SHIPPED_LISTS))
    stem = re.sub(r" \(\d+\)$", "", name)[: LONGEST_NAME - len(" (999)")]
    names = chain([name[:LONGEST_NAME]], (f"{stem} ({number})" for number in count(2)))
    return next(name for name in names if name not in taken)


def named_like(store: Store, name: str) -> list[StoredList]:
    """Returns the stored lists whose names begin with this one."""
    return read_rows(store, "word_lists", "WHERE instr(name, ?) = 1", [name], list_of)
