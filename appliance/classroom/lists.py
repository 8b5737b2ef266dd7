"""Stored word lists, beside those that ship with the box."""

import msgspec

from appliance.storage.checking import words_in
from appliance.storage.games import new_id
from appliance.storage.rows import read_rows
from appliance.storage.seals import insert
from appliance.storage.store import Change, Store
from engine.values import NotFound, Refused, Value
from engine.words.dictionary import SHIPPED_LISTS, shipped_list

MOST_LISTS = 200


class ListEntry(Value, frozen=True):
    """A shipped list's id is its file's name."""

    id: int | str
    name: str
    size: int


def _entry_of(list_id: int, name: str, size: int, words: bytes) -> ListEntry:
    return ListEntry(list_id, name, len(words_in(list_id, name, size, words)))


def all_lists(store: Store) -> list[ListEntry]:
    shipped = [
        ListEntry(name, name.replace("reading-", "reading level ").capitalize(), len(shipped_list(name)))
        for name in SHIPPED_LISTS
    ]
    return shipped + read_rows(store, "word_lists", "ORDER BY name", [], _entry_of)


def words_of(store: Store, list_id: int | str) -> list[str]:
    if isinstance(list_id, str) and list_id in SHIPPED_LISTS:
        return list(shipped_list(list_id))
    if not (rows := read_rows(store, "word_lists", "WHERE id = ?", [list_id], words_in)):
        raise NotFound(f"there is no word list {str(list_id)[:40]}")
    return rows[0]


def adding(store: Store, name: str, words: list[str]) -> tuple[int, Change]:
    if sum(count for (count,) in store.read("SELECT count(*) FROM word_lists")) >= MOST_LISTS:
        raise Refused(f"the box keeps at most {MOST_LISTS} word lists: delete one first")
    row = (new_id(), name, len(words), msgspec.json.encode(words))
    return row[0], lambda database: insert(database, "word_lists", row)
