"""Generates the names that tell which half of a pupil's name is which, from Faker's lists. Run `make words`."""

import gzip
import pkgutil
from collections import Counter
from collections.abc import Collection
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path

from faker.providers import person

from engine.words.spelling import fold

DATA = Path(__file__).parent.parent / "appliance/importing/rosters/data"


def countries_with(prefix: str) -> Counter[str]:
    """Counts, for each name, the locales of Faker's that have it on a list with this kind of title."""
    counts: Counter[str] = Counter()
    for locale in pkgutil.iter_modules(person.__path__):
        lists = vars(import_module(f"{person.__name__}.{locale.name}").Provider)
        names = (
            name for title, held in lists.items() if prefix in title and isinstance(held, Collection) for name in held
        )
        counts.update({fold(name) for name in names if isinstance(name, str) and name.isalpha()})
    return counts


def main() -> None:
    given, family = countries_with("first_"), countries_with("last_")
    for file, these, others in (("given.txt.gz", given, family), ("family.txt.gz", family, given)):
        plain = sorted(name for name, count in these.items() if count > 3 * others[name] and len(name) > 1)
        (DATA / file).write_bytes(gzip.compress("\n".join(plain).encode(), mtime=0))
        print(file, len(plain))
    (DATA / "FAKER-COPYRIGHT").write_text(distribution("faker").read_text("licenses/LICENSE.txt"))


if __name__ == "__main__":
    main()
