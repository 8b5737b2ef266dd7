"""Tidies, searches and edits the entries of a word list."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from appliance.importing.tables import tidy
from appliance.storage.database import new_id
from appliance.storage.lists import StoredList, check_room_for_list
from appliance.storage.store import Store
from engine.values import Index, NotNow, Refused, Value
from engine.words.lists import LONGEST_CLUE, LONGEST_ENTRY, MOST_CLUES, MOST_LISTED_WORDS

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
_ACCENT = re.compile(r"[\u0300-\u036f]")


class Entry(Value, frozen=True):
    """An entry of a list, and its clue, which is empty if it has none."""

    entry: str
    clue: str = ""


class EntryEdit(Value, frozen=True):
    """A change to one entry. With no `before` it adds one, at `place` or the end; with no `after` it removes one."""

    before: Entry | None = None
    after: Entry | None = None
    place: Index | None = None


class EntryChanged(NotNow):
    code = "entry-changed"


class EntryGone(NotNow):
    code = "entry-gone"


def _checked(text: str, longest: int, field: str, what: str) -> str:
    text = tidy(text)
    if len(text) > longest:
        raise Refused(f"{field}: {what} is longer than {longest} characters")
    if _CONTROL.search(text):
        raise Refused(f"{field}: {what} cannot hold control characters")
    return text


def _named(entry: str) -> str:
    return f'"{entry[:LONGEST_ENTRY]}{"…" * (len(entry) > LONGEST_ENTRY)}"'


def _tidy_entry(entry: str, field: str) -> str:
    return _checked(entry, LONGEST_ENTRY, field, _named(entry))


def _tidy_clue(clue: str, entry: str, field: str) -> str:
    """Tidies an entry's clues, which are one to a line, and drops repeats."""
    lines = (_checked(line, LONGEST_CLUE, field, f"the clue for {_named(entry)}") for line in clue.split("\n"))
    if len(clues := dict.fromkeys(filter(None, lines))) > MOST_CLUES:
        raise Refused(f"{field}: {_named(entry)} has more than the limit of {MOST_CLUES:,} clues")
    return "\n".join(clues)


def _in_order(words: Iterable[str], clues: Mapping[str, str]) -> dict[str, str]:
    return {word: clue for word in words if (clue := clues.get(word))}


def new_list(store: Store, name: str, words: Iterable[str], clues: Mapping[str, str]) -> StoredList:
    """Returns a list to store, if there is room. It has each entry once and tidy, as an import would give it back."""
    check_room_for_list(store)
    entries = dict.fromkeys(_tidy_entry(word, f"words[{place}]") for place, word in enumerate(words))
    entries.pop("", None)
    if not entries:
        raise Refused("words: the list is empty")
    tidied = {tidy(entry): _tidy_clue(clue, entry, "clues") for entry, clue in clues.items()}
    for stray in (entry for entry in tidied if entry not in entries):
        raise Refused(f"clues: {_named(stray)} has a clue, but is not among the words")
    return StoredList(new_id(), name, list(entries), _in_order(entries, tidied))


def _searchable(text: str) -> str:
    return text.lower() if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))


def matching(stored: StoredList, search: str) -> list[str]:
    """Finds entries that begin with the text, then those that hold it, then clues, whatever the case and accents."""
    if not (wanted := _searchable(tidy(search))):
        return stored.words
    begin, within, in_clue = list[str](), list[str](), list[str]()
    for word in stored.words:
        if (place := _searchable(word).find(wanted)) >= 0:
            (within if place else begin).append(word)
        elif wanted in _searchable(stored.clues.get(word, "")):
            in_clue.append(word)
    return sorted(begin, key=len) + within + in_clue


def edited(stored: StoredList, edit: EntryEdit) -> tuple[StoredList, EntryEdit]:
    """Returns the list as it is after an edit, and the edit that takes this one back."""
    if not (edit.before or edit.after):
        raise Refused("expected before, after or both")
    words, clues = stored.words[:], dict(stored.clues)
    place = len(words) if edit.place is None else min(edit.place, len(words))
    removed, added = None, edit.after and _tidy_row(edit.after)
    if edit.before:
        if edit.before.entry not in words:
            raise EntryGone(f"someone else has changed or removed {_named(edit.before.entry)} meanwhile")
        place = words.index(edit.before.entry)
        removed = Entry(words.pop(place), clues.pop(edit.before.entry, ""))
        added = _merged(edit.before, removed, added)
    if added:
        if added.entry in words:
            raise NotNow(f"{_named(added.entry)} is in the list already")
        if len(words) >= MOST_LISTED_WORDS:
            raise Refused(f"a list has at most {MOST_LISTED_WORDS:,} entries")
        words.insert(place, added.entry)
        clues[added.entry] = added.clue
    if not words:
        raise NotNow("a list needs at least one entry: delete the list instead")
    return replace(stored, words=words, clues=_in_order(words, clues)), EntryEdit(added, removed, place)


def _tidy_row(given: Entry) -> Entry:
    if not (entry := _tidy_entry(given.entry, "entry")):
        raise Refused("entry: it cannot be blank")
    return Entry(entry, _tidy_clue(given.clue, entry, "clue"))


def _merged(seen: Entry, present: Entry, wanted: Entry | None) -> Entry | None:
    """Returns the entry to store. An edit never overwrites or removes a clue that its maker has not seen."""
    if present.clue == seen.clue or (wanted and wanted.clue == present.clue):
        return wanted
    if wanted and wanted.clue == seen.clue:
        return replace(wanted, clue=present.clue)
    raise EntryChanged(f'someone else has changed the clue for {_named(seen.entry)} meanwhile, to "{present.clue}"')
