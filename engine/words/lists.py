"""Limits the size of a teacher's word list, and of its clues."""

from typing import Annotated, TypeAlias

from msgspec import Meta

MOST_LISTED_WORDS = 100_000
LONGEST_ENTRY = 60
LONGEST_CLUE = 200
MOST_CLUES = 1000
"""The most clues that one entry may have."""
WordList: TypeAlias = Annotated[
    tuple[Annotated[str, Meta(max_length=LONGEST_ENTRY)], ...], Meta(max_length=MOST_LISTED_WORDS)
]
Clues: TypeAlias = Annotated[dict[str, str], Meta(max_length=MOST_LISTED_WORDS)]
"""Each entry's definition or translation. Entries with the same clue are all right answers to it."""


def clues_in(text: str) -> list[str]:
    """Splits an entry's text into its clues, one to a line. Two questions with one answer are two cards."""
    return [line.strip() for line in text.split("\n") if line.strip()]
