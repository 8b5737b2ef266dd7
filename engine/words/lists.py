"""The size of a teacher's word list, and of its clues."""

from typing import Annotated, TypeAlias

from msgspec import Meta

MOST_LISTED_WORDS = 100_000
LONGEST_ENTRY = 60
LONGEST_CLUE = 200
WordList: TypeAlias = Annotated[
    tuple[Annotated[str, Meta(max_length=LONGEST_ENTRY)], ...], Meta(max_length=MOST_LISTED_WORDS)
]
Clues: TypeAlias = Annotated[dict[str, str], Meta(max_length=MOST_LISTED_WORDS)]
"""Each entry's definition or translation. Entries with the same clue are all right answers to it."""
