"""Previews a teacher's files, and lists and edits stored word lists.

Each edit says what changed, and is applied to the list as it is at that moment.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, TypedDict

from msgspec import Meta
from msgspec.structs import replace

from appliance.actions.base import Actions, read_bytes, read_form, read_number, route
from appliance.actions.conflicts import Rename
from appliance.actions.erasing import Eraser
from appliance.classroom import entries
from appliance.classroom.entries import Entry, EntryEdit
from appliance.classroom.spreadsheets import download
from appliance.importing.choices import choices_in
from appliance.importing.tables import LARGEST_FILE
from appliance.storage import lists
from appliance.storage.lists import ListSummary, StoredList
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
    lists: list[ListSummary]


class ListPage(TypedDict):
    """Part of a list. Of the `found` entries that match the search, it has at most `page`, from `offset` on."""

    summary: ListSummary
    found: int
    offset: int
    page: int
    entries: tuple[Entry, ...]


def add_list(store: Store, name: str, words: list[str], clues: Mapping[str, str]) -> ListSummary:
    """Stores a new list, and returns once it is on disk."""
    check_name(name, "name")
    with store.editing:
        added = entries.new_list(store, name, words, clues)
        stored = store.edit(lists.saving(added))
    store.wait(stored)
    return added.summary()


@dataclass
class ListActions(Actions):
    eraser: Eraser

    # The readers are large, so they are imported on first use, and a party never pays for them.

    @route("POST /api/import/roster")
    def preview_roster(self, request: Request) -> object:
        from appliance.importing.reader import read_as_json
        from appliance.importing.rosters.roster import Roster

        return read_as_json(Roster, read_bytes(request, LARGEST_FILE), choices_in(request.arguments))

    @route("POST /api/import/words")
    def preview_words(self, request: Request) -> object:
        from appliance.importing.reader import read_as_json
        from appliance.importing.word_lists.word_list import WordList

        return read_as_json(WordList, read_bytes(request, LARGEST_FILE), choices_in(request.arguments))

    @route("GET /api/lists")
    def all(self) -> WordLists:
        return {"lists": lists.all_lists(self.store)}

    @route("POST /api/lists")
    def add(self, request: Request) -> ListSummary:
        form = read_form(request, ListForm, lists.LARGEST_STORED_LIST)
        return add_list(self.store, form.name, list(form.words), form.clues)

    @route("GET /api/lists/<id>")
    def show(self, request: Request, search: str, offset: int) -> ListPage:
        if len(search) > LONGEST_CLUE:
            raise Refused(f"search: it is longer than {LONGEST_CLUE} characters")
        stored = self._load(request)
        found = entries.matching(stored, search)
        offset = min(offset, max(len(found) - 1, 0) // ENTRIES_IN_A_PAGE * ENTRIES_IN_A_PAGE)
        shown = tuple(Entry(word, stored.clues.get(word, "")) for word in found[offset : offset + ENTRIES_IN_A_PAGE])
        return ListPage(
            summary=stored.summary(), found=len(found), offset=offset, page=ENTRIES_IN_A_PAGE, entries=shown
        )

    @route("PATCH /api/lists/<id>")
    def rename(self, request: Request, form: Rename) -> None:
        with self.store.editing:
            old = self._load_own(request)
            stored = self.store.edit(lists.saving(replace(old, name=form.replacing(old.name, "this list's name"))))
        self.store.wait(stored)

    @route("POST /api/lists/<id>/edits")
    def edit(self, request: Request, form: EntryEdit) -> EntryEdit:
        """Changes one entry, and returns the edit that takes that back."""
        with self.store.editing:
            edited, undoing = entries.edited(self._load_own(request), form)
            stored = self.store.edit(lists.saving(edited))
        self.store.wait(stored)
        return undoing

    @route("POST /api/lists/<id>/copy")
    def copy(self, request: Request) -> ListSummary:
        old = self._load(request)
        with self.store.editing:
            return add_list(self.store, lists.unused_name(self.store, old.name), old.words, old.clues)

    @route("GET /api/lists/<id>/export")
    def export(self, request: Request) -> Download:
        stored = self._load(request)
        header = ("Entry", "Clue")  # under exactly this one, the box imports each cell as it is
        rows = ((word, clue) for word in stored.words for clue in stored.clues.get(word, "").split("\n"))
        return download({"Words": [header, *rows]}, request.arguments.get("format", "csv"), stored.name)

    @route("DELETE /api/lists/<id>")
    def delete(self, request: Request) -> None:
        with self.store.editing:
            list_id = self._load_own(request).id
            self.eraser.erase(lambda database: database.execute("DELETE FROM word_lists WHERE id = ?", [list_id]))

    def _load(self, request: Request) -> StoredList:
        given = request.arguments["id"]
        return lists.load_list(self.store, given if given in SHIPPED_LISTS else read_number(request, "id"))

    def _load_own(self, request: Request) -> StoredList:
        if isinstance((stored := self._load(request)).id, str):
            raise Refused("id: a list that came with the box cannot be changed, but a copy of it can")
        return stored
