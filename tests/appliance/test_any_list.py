"""Whatever a teacher pastes, and whatever they then choose, the box gives a preview or names a cause."""

from contextlib import suppress
from random import Random

import pytest

from appliance.importing.choices import SEPARATORS
from engine.values import Refused
from tests.support.lists import class_list, word_list

CELLS = [
    "Name",
    "First name",
    "Surname",
    "Team",
    "Password",
    "Role",
    "Word",
    "Definition",
    "English",
    "Entry",
    "Clue",
    "Week 1",
    "Red team",
    "Red:",
    "Total: 3",
    "#",
    "#a:b",
    "Ann",
    "Ann Lee",
    "LEE Ann",
    "Lee, Ann",
    "Mrs Roe",
    "Ann (EAL)",
    "(",
    ")",
    "Jr.",
    "student",
    "teacher",
    "1",
    "1.",
    "4101",
    "a@b.example",
    "",
    "",
    "",
    "",
    "-",
    ",",
    ";",
    '"',
    "'",
    "*",
    "___",
    "cat",
    "cat - a pet",
    "a small pet",
    "sh: ship",
    "run(s)",
    "a/b",
    "/",
    "<b>",
    "<b>x</b>",
    "{{c1::}}",
    "n.",
    "noun",
    "the of and",
    "Name: __",
    "猫",
    "é",
    "•",
    ":",
    "=",
]
COLUMNS = {
    class_list: ["name", "first,last", "skip,name,team", "name,name"],
    word_list: ["clue,option,option,key", "word,clue", "clue,skip,word,word"],
}


@pytest.mark.parametrize("read", COLUMNS)
def test_no_list_breaks_the_reader(read):
    chance, previews = Random(14), 0
    for _ in range(1500):
        between = chance.choice([",", ", ", ";", "\t", "   "])
        rows = [chance.choices(CELLS, k=chance.choice([1, 1, 2, 2, 3, 5])) for _ in range(chance.randint(1, 7))]
        offered = {
            "columns": chance.choice(COLUMNS[read]),
            "separator": chance.choice(list(SEPARATORS)),
            "reading": chance.choice("123"),
            "order": chance.choice(["first-last", "last-first"]),
            **{field: str(chance.randint(1, 4)) for field in ("first_row", "keep", "leave")},
        }
        choices = {field: value for field, value in offered.items() if chance.random() < 0.15}
        with suppress(Refused):
            found = read("\n".join(map(between.join, rows)), **choices)
            assert bool(found.question) != bool(found.players if read is class_list else found.words)
            previews += 1
    assert previews > 500
