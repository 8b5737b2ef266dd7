"""Stored word lists. Each edit says what changed, and is applied to the list as it is at that moment."""

from collections.abc import Mapping
from typing import Annotated, TypedDict

from msgspec import Meta
from msgspec.structs import replace

from appliance.actions.erasing import Eraser, deleting
from appliance.actions.renames import Rename
from appliance.actions.requests import OK, form, number
from appliance.classroom import entries, lists
from appliance.classroom.entries import Entry, EntryEdit
from appliance.storage.lists import LARGEST_STORED_LIST, StoredList, saving
from appliance.storage.store import Store
from engine.api_types import Download, Request
from engine.values import Name, Refused, Value, check_name
from engine.words.dictionary import SHIPPED_LISTS
from engine.words.lists import LONGEST_CLUE, MOST_LISTED_WORDS, Clues

ENTRIES_IN_A_PAGE = 50


class ListForm(Value, frozen=True):
    name: Name
    words: Annotated[tuple[str, ...], Meta(max_length=MOST_LISTED_WORDS)]
    clues: Clues = {}


class WordLists(TypedDict):
    lists: list[lists.ListSummary]


class ListPage(TypedDict):
    """`found` entries match the search, and `entries` are at most `page` of them, from `offset` on."""

    summary: lists.ListSummary
    found: int
    offset: int
    page: int
    entries: tuple[Entry, ...]


def keep_list(store: Store, name: str, words: list[str], clues: Mapping[str, str]) -> lists.ListSummary:
    """Adds it, and returns once it is on disk."""
    check_name(name, "name")
    with store.editing:
        list_id, change = lists.adding(store, name, words, clues)
        stored = store.edit(change)
    store.wait(stored)
    return lists.summary_of(lists.load_list(store, list_id))


class ListActions:
    def __init__(self, store: Store, eraser: Eraser) -> None:
        self._store, self._eraser = store, eraser

    def all(self, request: Request) -> WordLists:
        return {"lists": lists.all_lists(self._store)}

    def add(self, request: Request) -> lists.ListSummary:
        given = form(request, ListForm, LARGEST_STORED_LIST)
        return keep_list(self._store, given.name, list(given.words), given.clues)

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
        given = form(request, Rename)
        with self._store.editing:
            kept = self._changeable(request)
            stored = self._store.edit(saving(replace(kept, name=given.replacing(kept.name, "this list's name"))))
        self._store.wait(stored)
        return OK

    def edit(self, request: Request) -> EntryEdit:
        """Its reply is the edit that takes it back."""
        given = form(request, EntryEdit)
        with self._store.editing:
            kept, undoing = entries.edited(self._changeable(request), given)
            stored = self._store.edit(saving(kept))
        self._store.wait(stored)
        return undoing

    def copy(self, request: Request) -> lists.ListSummary:
        kept = self._named(request)
        with self._store.editing:
            return keep_list(self._store, lists.unused_name(self._store, kept.name), kept.words, kept.clues)

    def export(self, request: Request) -> Download:
        """Under exactly this header, the box imports each cell as it is."""
        from appliance.classroom.spreadsheets import download

        kept = self._named(request)
        rows = [
            ("Entry", "Clue"),
            *((word, clue) for word in kept.words for clue in kept.clues.get(word, "").split("\n")),
        ]
        return download({"Words": rows}, request.arguments.get("format", "csv"), kept.name)

    def delete(self, request: Request) -> object:
        with self._store.editing:
            self._eraser.erase(deleting(("DELETE FROM word_lists WHERE id = ?", (self._changeable(request).id,))))
        return OK

    def _named(self, request: Request) -> StoredList:
        given = request.arguments["id"]
        return lists.load_list(self._store, given if given in SHIPPED_LISTS else number(request, "id"))

    def _changeable(self, request: Request) -> StoredList:
        if isinstance((kept := self._named(request)).id, str):
            raise Refused("id: a list that came with the box cannot be changed, but a copy of it can")
        return kept
