"""Stored word lists. Each edit says what changed, and is applied to the list as it is at that moment."""

from collections.abc import Mapping
from typing import Annotated, TypedDict

from msgspec import Meta
from msgspec.structs import replace

from appliance.actions.requests import OK, form, number
from appliance.classroom import entries, lists
from appliance.classroom.entries import Entry
from appliance.storage.lists import LARGEST_STORED_LIST, KeptList, saving
from appliance.storage.store import Store
from engine.ports import Request
from engine.values import Index, Name, Refused, Value, check_name
from engine.words.dictionary import SHIPPED_LISTS
from engine.words.lists import LONGEST_CLUE, MOST_LISTED_WORDS, Clues

ENTRIES_IN_A_PAGE = 50


class ListForm(Value, frozen=True):
    name: Name
    words: Annotated[tuple[str, ...], Meta(max_length=MOST_LISTED_WORDS)]
    clues: Clues = {}


class ListChange(Value, frozen=True):
    name: Name


class EntryEdit(Value, frozen=True):
    """With no `before` it adds an entry, at `place` or the end. With no `after` it removes one."""

    before: Entry | None = None
    after: Entry | None = None
    place: Index | None = None


class WordLists(TypedDict):
    lists: list[lists.ListEntry]


class ListPage(TypedDict):
    """`found` entries match the search, and `entries` are at most `page` of them, from `offset` on."""

    summary: lists.ListEntry
    found: int
    offset: int
    page: int
    entries: tuple[Entry, ...]


def keep_list(store: Store, name: str, words: list[str], clues: Mapping[str, str]) -> int:
    """Returns its id, once it is on disk."""
    check_name(name, "name")
    with store.editing:
        list_id, change = lists.adding(store, name, words, clues)
        stored = store.edit(change)
    store.wait(stored)
    return list_id


class ListActions:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self, request: Request) -> WordLists:
        return {"lists": lists.all_lists(self._store)}

    def add(self, request: Request) -> object:
        given = form(request, ListForm, LARGEST_STORED_LIST)
        return {"id": keep_list(self._store, given.name, list(given.words), given.clues)}

    def show(self, request: Request) -> ListPage:
        search = request.arguments.get("search", "")
        if len(search) > LONGEST_CLUE:
            raise Refused(f"search: it is longer than {LONGEST_CLUE} characters")
        kept = self._named(request)
        found = entries.matching(kept, search)
        last_page = max(len(found) - 1, 0) // ENTRIES_IN_A_PAGE * ENTRIES_IN_A_PAGE
        offset = min(number(request, "offset"), last_page)
        shown = tuple(Entry(word, kept.clues.get(word, "")) for word in found[offset : offset + ENTRIES_IN_A_PAGE])
        return ListPage(
            summary=lists.summary_of(kept), found=len(found), offset=offset, page=ENTRIES_IN_A_PAGE, entries=shown
        )

    def rename(self, request: Request) -> object:
        check_name(name := form(request, ListChange).name, "name")
        with self._store.editing:
            stored = self._store.edit(saving(replace(self._changeable(request), name=name)))
        self._store.wait(stored)
        return OK

    def edit(self, request: Request) -> EntryEdit:
        """Its reply is the edit that takes it back."""
        given = form(request, EntryEdit)
        if not (given.before or given.after):
            raise Refused("expected `before`, `after` or both")
        with self._store.editing:
            kept, place = entries.edited(self._changeable(request), given.before, given.after, given.place)
            stored = self._store.edit(saving(kept))
        self._store.wait(stored)
        now = given.after and Entry(kept.words[place], kept.clues.get(kept.words[place], ""))
        return EntryEdit(now, given.before, place)

    def copy(self, request: Request) -> object:
        kept = self._named(request)
        with self._store.editing:
            name = lists.unused_name(self._store, kept.name)
            return {"id": keep_list(self._store, name, kept.words, kept.clues)}

    def delete(self, request: Request) -> object:
        store = self._store
        with store.editing:
            list_id = self._changeable(request).id
            stored = store.edit(lambda database: database.execute("DELETE FROM word_lists WHERE id = ?", (list_id,)))
        store.wait(stored)
        return OK

    def _named(self, request: Request) -> KeptList:
        given = request.arguments["id"]
        return lists.load_list(self._store, given if given in SHIPPED_LISTS else number(request, "id"))

    def _changeable(self, request: Request) -> KeptList:
        if isinstance((kept := self._named(request)).id, str):
            raise Refused("id: a list that came with the box cannot be changed, but a copy of it can")
        return kept
