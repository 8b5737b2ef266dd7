"""Stored word lists."""

from typing import TypedDict

from appliance.actions.requests import LARGEST_LIST, OK, form, number
from appliance.classroom import lists
from appliance.storage.store import Store
from engine.ports import Request
from engine.values import Name, Refused, Value, check_name
from engine.words.lists import WordList


class ListForm(Value, frozen=True):
    name: Name
    words: WordList


class WordLists(TypedDict):
    lists: list[lists.ListEntry]


class ListActions:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self, request: Request) -> WordLists:
        return {"lists": lists.all_lists(self._store)}

    def add(self, request: Request) -> object:
        given = form(request, ListForm, LARGEST_LIST)
        check_name(given.name, "name")
        if not given.words:
            raise Refused("words: the list is empty")
        with self._store.editing:
            list_id, change = lists.adding(self._store, given.name, list(given.words))
            stored = self._store.edit(change)
        self._store.wait(stored)
        return {"id": list_id}

    def delete(self, request: Request) -> object:
        store, list_id = self._store, number(request, "id")
        with store.editing:
            lists.words_of(store, list_id)
            stored = store.edit(lambda database: database.execute("DELETE FROM word_lists WHERE id = ?", (list_id,)))
        store.wait(stored)
        return OK
