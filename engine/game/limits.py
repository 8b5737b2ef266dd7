"""Which settings have no effect in which games. A request is told from this, and the admin page's forms follow it."""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any

from msgspec import Struct


class Limit(Struct, frozen=True):
    """Says that some `settings` have no effect in a game that meets all of `when`. An inner one reads "clocks.vote".

    `when` gives a setting's values, or else True if it must have been set, and False if it must have been left alone.
    A setting that the game lacks altogether is passed over, where any other that is unknown would be refused.
    """

    when: Mapping[str, tuple[str, ...] | bool]
    settings: tuple[str, ...]
    why: str


def without_effect(limits: Iterable[Limit], setup: Struct, blank: Struct, asked: Mapping[str, Any]) -> list[str]:
    """Names each setting that was `asked` for in vain, and says why. `blank` is a setup with every default."""

    def is_set(path: str) -> bool:
        if not hasattr(setup, path.partition(".")[0]):
            return True
        value, usual = (reduce(getattr, path.split("."), whole) for whole in (setup, blank))
        return bool(value != usual and (usual or _says_something(value)))

    def is_asked(path: str) -> bool:
        outer, _, inner = path.partition(".")
        return outer in asked and (not inner or inner in asked[outer])

    reasons: dict[str, str] = {}
    for limit in limits:
        if all(
            is_set(n) == how if isinstance(how, bool) else getattr(setup, n) in how for n, how in limit.when.items()
        ):
            reasons = {path: limit.why for path in limit.settings if is_asked(path) and is_set(path)} | reasons
    return [f"{path}: it has no effect, since {why}" for path, why in sorted(reasons.items())]


def _says_something(value: object) -> bool:
    """Says whether a value sets anything. A handicap of 0 for each seat is as good as none."""
    return any(value) if isinstance(value, tuple) and value and isinstance(value[0], int) else bool(value)
