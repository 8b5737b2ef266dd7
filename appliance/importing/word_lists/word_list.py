"""Reads a teacher's word list with its clues, or asks how to read it."""

import re

from appliance.importing.choices import MOST_LISTED_ROWS, SEPARATORS, Choices, roles_in
from appliance.importing.formats.sheets import only
from appliance.importing.preview import Ambiguous, Ledger, Preview, Roles, are_too_many, as_choice, read_or_ask
from appliance.importing.tables import EXPORT_HEADER, HEADER_WITHIN, SAMPLE, WIDEST, Row, Sheet, heading, share
from appliance.importing.word_lists.cards import ROLES, Collected, Layout, Skipped
from appliance.importing.word_lists.cells import BLANK, fault_of, is_form, is_header, is_title, kind_of
from appliance.importing.word_lists.columns import Columns
from appliance.importing.word_lists.lines import make_table
from appliance.importing.word_lists.quizzes import ASKS, FIRST_OF_KEY, NO_OPTIONS
from engine.values import Refused, Value
from engine.words.lists import LONGEST_ENTRY

_OF_A_CLASS = ("first name", "last name", "surname", "forename", "student id", "student name")
_SENTENCE = re.compile(r"[A-Z]\S*( \S+){3,}[.!]")
_PROSE = re.compile(r"[^\W\d_][^\d\t_:]*")
_PLAIN_ENTRY = re.compile(r"(?!'.*'$)[^\s\d_?:=<>{}\[\]()|@#]+( [^\s\dA-Z_?:=<>{}\[\]()|@#]+){0,3}")


class WordList(Value, frozen=True):
    """A word list as it was read. With a `question`, there are no words yet."""

    words: list[str]
    skipped: list[Skipped]
    clues: dict[str, str] = {}
    notes: list[str] = []
    question: str | None = None
    preview: Preview | None = None


def word_list_in(data: bytes, choices: Choices) -> WordList:
    found = read_or_ask(data, choices, _read, lambda one: [(word, one.clues.get(word, "")) for word in one.words])
    return found if isinstance(found, WordList) else WordList([], [], question=found[0], preview=found[1])


def _read(sheets: list[Sheet], choices: Choices) -> WordList:
    wanted = only(sheets, choices.sheet)
    sheet = max(wanted, key=lambda one: len(wanted) > 1 and (bool(_start(one.rows)[1]), len(one.rows) > 2))
    if not (is_export := sheet.rows[0].cells == EXPORT_HEADER):
        make_table(sheet, may_divide=choices.separator not in ("", " ", "-", "/"))
    ledger = Ledger(sheet, sheets, choices)
    place, is_headed = (0, True) if is_export else _start(sheet.rows)
    is_above = (choices.first_row or 0) > sheet.rows[place].number if is_headed is None else is_headed
    header, rows = ledger.start(sheet.rows[place + is_above :], sheet.rows[place] if is_above else None)
    rows = rows if is_export else _without_furniture(ledger, header, rows)
    if not rows:
        raise Refused("the list has no words")
    columns = Columns(header, rows[:SAMPLE], sheet.set_apart)
    columns.join_articles([] if is_export else rows)
    with ledger.asking(columns.holds):
        if is_headed is None and not (choices.first_row or choices.columns):
            starts = [{"first_row": str(row.number)} for row in sheet.rows[place : place + 2]]
            raise Ambiguous(f"row {sheet.rows[place].number} could be a heading, or a part of the list", starts[::-1])
        if choices.columns or is_export:
            roles = _chosen(choices.columns or "word,clue")
        else:
            roles = _plain_reading(ledger, columns, header, rows)
    found = Collected(ledger, Layout(roles, sheet, header, is_export), rows)
    if (columns.is_quiz and len(rows[0].cells) > 3) or "option" in (*roles.values(), *columns.kinds.values()):
        ledger.remarks.append(NO_OPTIONS)
    if any(heading(cell) in _OF_A_CLASS for cell in sheet.rows[0].cells[:50]):
        ledger.remarks.append("This looks like a class list, and not a list of words.")
    others = [Skipped(f"sheet {other.name}", "only one sheet is read") for other in wanted if other is not sheet]
    notes = ledger.notes([row for row in sheet.rows if row.number not in found.rows_with_skips and row is not header])
    preview = ledger.preview(roles, columns.holds)
    return WordList(list(found.words.values()), others + found.skipped, found.clues, notes, None, preview)


def _plain_reading(ledger: Ledger, columns: Columns, header: Row | None, rows: list[Row]) -> Roles:
    """Gives the likeliest reading, if it is plain and explains nearly all of the rows. Otherwise it asks."""
    readings, is_plain = columns.readings()
    sample, answers = rows[:: len(rows) // SAMPLE + 1], [as_choice(roles) for roles in readings[:5]]
    layout = Layout(readings[0], ledger.sheet, header)
    if ledger.choices.separator is None and ledger.sheet.lines and len(readings) == 1 and not header:
        entries = [entry for row in sample for entry, clue in layout.cards(row) if not clue]
        for name in ("space", "dash", "slash"):
            if share(entries, re.compile(rf"\w ?{SEPARATORS[name]} ?\w").search) > 0.6:
                width = min(WIDEST, max(row.cells[-1].count(SEPARATORS[name]) + 1 for row in sample))
                split = [{"separator": name, "columns": roles} for roles in ("word,clue", ",".join(["word"] * width))]
                raise Ambiguous("each line could be one entry, or have several parts", [answers[0], *split])
    if not is_plain:
        raise Ambiguous("the columns can be read in more than one way", answers)
    explained = columns.explained_by(readings[0])
    cut = [row for row in sample if layout.loses_text(row, explained, columns.sparse)]
    odd = [row for row in sample if not _is_explained(layout, row, header)]
    # A clue with no entry is lost, and a line with no clue may be the rest of the clue above it.
    cut += [row for row in odd if layout.has_clues and (not layout.cards(row) or (not header and row.filled == 1))]
    if (is_cut := len(cut) > len(sample) / 50) or are_too_many(len(odd), len(sample)):
        doubted = [row.number for row in (cut if is_cut else odd)]
        without = answers[0] | {"leave": ",".join(map(str, sorted({*doubted, *ledger.choices.leave})))}
        answers[1:1] = [without] if len(sample) == len(rows) > len(doubted) else []
        raise Ambiguous(f"some rows, such as row {doubted[0]}, do not fit the likeliest reading", answers)
    left = {number for number in ledger.left if number > rows[0].number} - ledger.choices.leave
    below = [row for row in ledger.sheet.rows if row.number in left] if left else []
    prose = [str(row.number) for row in below if _PROSE.fullmatch("\t".join(row.cells))][:MOST_LISTED_ROWS]
    if len(prose) > max(2, len(rows) / 50) and not ledger.choices.keep:
        kept = answers[0] | {"keep": ",".join(prose)}
        raise Ambiguous(f"some lines, such as row {prose[0]}, could be titles or entries", [answers[0], kept])
    ledger.remarks += [f"Check row {row.number}, which is not like the others." for row in (cut + odd)[:1]]
    return readings[0]


def _is_explained(layout: Layout, row: Row, header: Row | None) -> bool:
    """Says whether each cell that a reading takes is what it should be. Under headings, a word may lack its clue."""
    cards = layout.cards(row)
    for entry, clue in cards:
        if clue:
            is_backwards = (len(entry) > LONGEST_ENTRY >= len(clue) or entry[-1] == "?") and not ASKS.search(clue)
            is_odd = is_backwards or bool(BLANK.search(entry)) or entry[-1] == ":"
        else:
            is_odd = not _PLAIN_ENTRY.fullmatch(entry) or (layout.has_clues and not header)
        if is_odd or (not clue and fault_of(entry, False)):
            return layout.has_clues and row.cells == [entry] and entry.isdigit()
    return bool(cards) or not any(map(row.cell, layout.roles))


def _start(rows: list[Row]) -> tuple[int, bool | None]:
    """Finds the place of the first row below any titles, and whether it is the headings. None is a doubt."""
    for place, row in enumerate(rows[:HEADER_WITHIN]):
        below = [other for other in rows[place + 1 : place + 40] if not other.aside]
        text = " ".join(filter(None, row.cells))
        is_lone = len(below) > 1 and row.filled == 1 and not text.islower()
        is_over_table = is_lone and 2 * sum(other.filled > 1 for other in below) > len(below)
        is_over_words = is_lone and " " in text and share([one.cells[0] for one in below], str.isalpha) > 0.7
        if not (row.aside or is_form(text) or is_over_table or (is_over_words and text[0].isupper())):
            if below and (row.filled == 1 or row.spaced) and is_title(text) and not all(map(kind_of, row.cells)):
                continue
            return place, is_header(row, below)
    return 0, False


def _chosen(columns: str) -> Roles:
    given = roles_in(columns, ROLES)
    if "word" not in given and not ("option" in given and FIRST_OF_KEY.keys() & given):
        raise Refused('columns: one column must be "word", or some "option" and one "key"')
    return {column: role for column, role in enumerate(given) if role != "skip"}


def _without_furniture(ledger: Ledger, header: Row | None, rows: list[Row]) -> list[Row]:
    """Leaves out the title and the headings that a list can have for each week or page."""
    has_sentences = share([row.cells[0] for row in rows[:SAMPLE]], _SENTENCE.fullmatch) > 0.4

    def why(row: Row) -> str | None:
        first = row.cells[0]
        if header and row.cells == header.cells and row.filled > 1:
            return "it is the headings again"
        if first.isalpha() and first.islower():
            return None
        if is_form(" ".join(row.cells)):
            return "it is a line of the worksheet"
        if row.filled > 1 or row.number == ledger.choices.first_row:
            return None
        is_remark = not has_sentences and _SENTENCE.fullmatch(first)
        return "it is a title or a remark" if is_remark or is_title(row.cells[-1]) else None

    return [row for row in rows if not ledger.leaves(row, why(row))]
