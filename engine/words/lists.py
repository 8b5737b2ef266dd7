"""The size of a teacher's word list."""

from typing import Annotated, TypeAlias

from msgspec import Meta

MOST_LISTED_WORDS = 100_000
WordList: TypeAlias = Annotated[tuple[Annotated[str, Meta(max_length=60)], ...], Meta(max_length=MOST_LISTED_WORDS)]
