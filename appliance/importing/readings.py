"""A file is taken when one reading explains nearly all of it. Otherwise the teacher chooses among the likeliest."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import TypeVar

from msgspec.msgpack import decode, encode
from msgspec.structs import replace

from appliance.importing.choices import Choices, with_choices
from appliance.importing.formats.sheets import read_sheets
from appliance.importing.preview import Ambiguous, Card, Preview, Reading
from appliance.importing.tables import SAMPLE, Sheet
from engine.values import Refused

_MOST_READINGS = 3
_SHOWN_CARDS = 5
T = TypeVar("T")


def are_too_many(unexplained: int, rows: int) -> bool:
    """Says whether over a tenth of the rows are unexplained. A short list may have one."""
    return unexplained > max(1, rows / 10) or 2 * unexplained >= rows > 0


def read_or_ask(
    data: bytes, choices: Choices, read: Callable[[list[Sheet], Choices], T], cards_of: Callable[[T], list[Card]]
) -> T | tuple[str, Preview]:
    """Reads a file, or else gives a question, and a preview with the likeliest readings of its first rows."""

    @cache
    def tops(separator: str | None) -> bytes:
        sheets = read_sheets(data, choices.encoding, separator)
        ends = [one.rows[:SAMPLE][-1].number for one in sheets]
        return encode([replace(one, rows=one.rows[:SAMPLE], lines=one.lines[: max(ends)]) for one in sheets])

    def tried(doubt: Ambiguous, settled: dict[str, str]) -> Iterator[Reading]:
        for answer in doubt.answers:
            chosen = with_choices(choices, more := settled | answer)
            # Each reading needs its own copy, as a reader rearranges the cells.
            sheets = decode(tops(chosen.separator), type=list[Sheet])
            is_whole = all(len(one.rows) < SAMPLE for one in sheets)
            try:
                cards = cards_of(read(sheets, chosen))
            except Ambiguous as further:
                yield from islice(tried(further, more), 2)
            except Refused:
                continue
            else:
                yield Reading(more, cards[:_SHOWN_CARDS], len(cards) if is_whole else None)

    readings: list[Reading] = []
    try:
        return read(read_sheets(data, choices.encoding, choices.separator), choices)
    except Ambiguous as doubt:
        question, preview = str(doubt), doubt.preview
        for one in tried(doubt, {}):
            if all((one.cards, one.size) != (other.cards, other.size) for other in readings):
                readings.append(one)
            if len(readings) == _MOST_READINGS:
                break
    if choices.reading:
        if choices.reading > len(readings):
            raise Refused(f"reading: there is no reading {choices.reading}, as the box found {len(readings)}")
        chosen = with_choices(choices, readings[choices.reading - 1].choices)
        return read(read_sheets(data, chosen.encoding, chosen.separator), chosen)
    assert preview
    return question, replace(preview, readings=readings)
