"""What a phone may be called. Its name is shown to the whole room."""

import re
from functools import lru_cache

from appliance.classroom.classes import screen_names
from appliance.storage.classes import load_classes
from appliance.storage.store import Store, Unreadable
from engine.wording import say
from engine.words import names

_REMEMBERED = 2048

look_of = lru_cache(_REMEMBERED)(names.look_of)
_seems_rude = lru_cache(_REMEMBERED)(names.is_rude_name)


def is_placeholder(name: str) -> bool:
    """Says whether the box shows this where it has no player's name to show, as it does "Nobody" and "Pupil 3"."""
    number = "".join(re.findall(r"\d", name))
    numbered = (say(key, number=number) for key in ("name.pupil", "name.team") if number)
    return look_of(name) in map(look_of, (say("name.removed"), say("name.nobody"), *numbered))


class NameFilter:
    """A name on one of the box's class lists is a real child's, whatever it looks like."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._revision: int | None = None
        self._pupils: frozenset[str] = frozenset()

    def refuses(self, name: str) -> bool:
        return _seems_rude(name) and name.casefold() not in self._pupils_names()

    def _pupils_names(self) -> frozenset[str]:
        """Read only for a name that seems rude, and then once for each edit of the store."""
        if self._revision != self._store.revision:
            try:
                self._revision, classes = self._store.revision, load_classes(self._store)
            except Unreadable:
                return self._pupils
            known = [name for whole in classes for name in screen_names(whole.pupils)]
            known += [name for whole in classes for pupil in whole.pupils for name in (pupil.first, pupil.name)]
            self._pupils = frozenset(name.casefold() for name in known)
        return self._pupils
