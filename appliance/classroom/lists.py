"""Stored word lists, beside those that ship with the box."""

import msgspec

from appliance.storage.games import new_id
from appliance.storage.store import Change, Store
from engine.values import NotFound, Refused, Value
from engine.words.dictionary import SHIPPED_LISTS, shipped_list

MOST_LISTS = 200


class ListEntry(Value, frozen=True):
    """A shipped list's id is its file's name."""

    id: int | str
    name: str
    size: int


def all_lists(store: Store) -> list[ListEntry]:
    shipped = [
        ListEntry(name, name.replace("reading-", "reading level ").capitalize(), len(shipped_list(name)))
        for name in SHIPPED_LISTS
    ]
    return shipped + [ListEntry(*row) for row in store.read("SELECT id, name, size FROM word_lists ORDER BY name")]


def words_of(store: Store, list_id: int | str) -> list[str]:
    if isinstance(list_id, str) and list_id in SHIPPED_LISTS:
        return list(shipped_list(list_id))
    if not (rows := store.read("SELECT words FROM word_lists WHERE id = ?", [list_id])):
        raise NotFound(f"there is no word list {str(list_id)[:40]}")
    return msgspec.json.decode(rows[0][0], type=list[str])


def adding(store: Store, name: str, words: list[str]) -> tuple[int, Change]:
    if len(all_lists(store)) - len(SHIPPED_LISTS) >= MOST_LISTS:
        raise Refused(f"the box keeps at most {MOST_LISTS} word lists: delete one first")
    row = (new_id(), name, len(words), msgspec.json.encode(words))
    return row[0], lambda database: database.execute("INSERT INTO word_lists VALUES (?, ?, ?, ?)", row)
