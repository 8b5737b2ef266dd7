"""Stored word lists, beside those that ship with the box."""

import re
from collections.abc import Mapping
from itertools import chain, count

from appliance.classroom.entries import tidy_list
from appliance.storage.lists import StoredList, clue_count_in, list_of, saving
from appliance.storage.rows import read_rows
from appliance.storage.store import Change, Store
from appliance.storage.writer import new_id
from engine.values import LONGEST_NAME, NotFound, Refused, Value
from engine.words.dictionary import SHIPPED_LISTS, shipped_list

MOST_LISTS = 200


class ListSummary(Value, frozen=True):
    """A shipped list's id is its file's name. `clues` is how many of its entries have one."""

    id: int | str
    name: str
    size: int
    clues: int = 0


def summary_of(kept: StoredList) -> ListSummary:
    return ListSummary(kept.id, kept.name, len(kept.words), len(kept.clues))


def _summary_of_row(list_id: int, name: str, size: int, words: bytes) -> ListSummary:
    return ListSummary(list_id, name, size, clue_count_in(words))


def _shipped_name(list_id: str) -> str:
    return list_id.replace("reading-", "reading level ").capitalize()


def _shipped(list_id: str) -> StoredList:
    return StoredList(list_id, _shipped_name(list_id), list(shipped_list(list_id)), {})


def all_lists(store: Store) -> list[ListSummary]:
    shipped = [summary_of(_shipped(name)) for name in SHIPPED_LISTS]
    return shipped + read_rows(store, "word_lists", "ORDER BY name", [], _summary_of_row)


def load_list(store: Store, list_id: int | str) -> StoredList:
    if isinstance(list_id, str) and list_id in SHIPPED_LISTS:
        return _shipped(list_id)
    if not (rows := read_rows(store, "word_lists", "WHERE id = ?", [list_id], list_of)):
        raise NotFound(f"there is no word list {str(list_id)[:40]}")
    return rows[0]


def adding(store: Store, name: str, words: list[str], clues: Mapping[str, str]) -> tuple[int, Change]:
    if sum(kept for (kept,) in store.read("SELECT count(*) FROM word_lists")) >= MOST_LISTS:
        raise Refused(f"the box keeps at most {MOST_LISTS} word lists: delete one first")
    list_id = new_id()
    return list_id, saving(StoredList(list_id, name, *tidy_list(words, clues)))


def unused_name(store: Store, name: str) -> str:
    """That name, with a number after it if a list has it already."""
    taken = {name for (name,) in store.read("SELECT name FROM word_lists")} | set(map(_shipped_name, SHIPPED_LISTS))
    stem = re.sub(r" \(\d+\)$", "", name)[: LONGEST_NAME - len(" (999)")]
    names = chain([name[:LONGEST_NAME]], (f"{stem} ({number})" for number in count(2)))
    return next(name for name in names if name not in taken)


def named_like(store: Store, name: str) -> list[StoredList]:
    """The stored lists whose names begin so."""
    return read_rows(store, "word_lists", "WHERE instr(name, ?) = 1", [name], list_of)
