"""How an adapter offers a member that now belongs to something else."""

from operator import attrgetter
from typing import Any


def kept_by(path: str) -> Any:
    """A property that reads and writes the attribute at this dotted path."""
    owner, _, name = path.rpartition(".")

    def write(self: object, value: object) -> None:
        setattr(attrgetter(owner)(self) if owner else self, name, value)

    return property(attrgetter(path), write)
