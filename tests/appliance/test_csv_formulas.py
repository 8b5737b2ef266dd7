"""Text in a CSV download stays text, whatever a spreadsheet parts its cells at."""

import csv
import io

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from appliance.classroom.spreadsheets import csv_of
from appliance.formulas import guarded, unguarded

MARKS = "x=+-@;,'\" "


@pytest.mark.parametrize("separator", ",;\t")
@given(rows=st.lists(st.lists(st.text(MARKS + "\t\r\n", max_size=6), max_size=3), max_size=3))
@example(rows=[["Ann", "x;=5+5"], ["Bo", 'x;"=5+5'], ["Cy", "x\t=5+5"], ["Di", "x\n=5+5"], ["Ed", "x; =5+5"]])
def test_no_cell_begins_as_a_formula_does(separator, rows):
    text = io.StringIO(csv_of({"Words": rows}).decode("utf-8-sig"), newline="")
    cells = [cell.lstrip() for row in csv.reader(text, delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []


@given(st.text(MARKS))
def test_the_guards_come_off_again(text):
    assert unguarded(guarded(text)) == text


def test_a_list_with_formulas_after_semicolons_imports_as_it_was(rig):
    words, clues = ["x;=5+5", "y;'=1"], {"x;=5+5": 'sum; -ing;"@a'}
    kept = rig.api("POST /api/lists", {"name": "Sums", "words": words, "clues": clues})
    exported = rig.api(f"GET /api/lists/{kept['id']}/export")
    read = rig.api("POST /api/import/words", exported)
    assert (b"x;'=5+5" in exported, read["words"], read["clues"]) == (True, words, clues)
