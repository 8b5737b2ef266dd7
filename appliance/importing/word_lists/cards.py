"""Collects the words and clues that a list's rows give, once its columns have their roles."""

from appliance.formulas import unguarded
from appliance.importing.preview import Card, Ledger, Roles
from appliance.importing.tables import LOST, SAMPLE, Row, Sheet
from appliance.importing.word_lists.cells import BLANK, fault_of, unmarked, words_in
from appliance.importing.word_lists.quizzes import FIRST_OF_KEY, right_option
from engine.values import Refused, TooLarge, Value
from engine.words.lists import LONGEST_CLUE, MOST_CLUES, MOST_LISTED_WORDS

ROLES = ("word", "clue", "option", *FIRST_OF_KEY)


class Skipped(Value, frozen=True):
    text: str
    why: str


class Layout:
    """A plan of which cells of a row are entries, and which is the clue of each."""

    def __init__(self, roles: Roles, sheet: Sheet, header: Row | None, is_export: bool = False) -> None:
        words, clues, self._options = ([n for n in sorted(roles) if roles[n] == role] for role in ROLES[:3])
        self._keys = {n: FIRST_OF_KEY[role] for n, role in roles.items() if role in FIRST_OF_KEY}
        words = words or list(self._keys)
        nearest = [min(clues, key=lambda n: (n < word, abs(n - word)), default=None) for word in words]
        self._pairs = list(zip(words, clues if len(clues) == len(words) else nearest, strict=True))
        self.roles, self.has_clues, self.is_export, self._separator = roles, bool(clues), is_export, sheet.separator
        # A separator that is not in quotation marks cuts a definition in the last column into pieces.
        widths = [len(row.cells) for row in ([header] if header else sheet.rows[:SAMPLE]) if row.filled > 1] or [0]
        is_last = len(clues) == 1 and clues[0] > words[-1] and (clues[0] >= min(widths) - 1 or sheet.separator == " ")
        self._runs_on = is_last and sheet.separator in (",", " ", "-", "/")

    def loses_text(self, row: Row, explained: set[int], sparse: list[int]) -> bool:
        """Says whether a row has unexplained text. A remark beside a card is none, unless a comma may have cut it."""
        filled = {n for n, cell in enumerate(row.cells) if cell and n not in explained}
        if not filled or (self._runs_on and (row.spaced or self._separator != ",")):
            return LOST in "".join(row.cells)
        return self._separator in (",", ";") or not (filled <= {*sparse} and all(clue for _, clue in self.cards(row)))

    def cards(self, row: Row) -> list[Card]:
        """Lists the row's entries, each with its clue or "". In a list with clues, none is taken apart."""
        if len(row.cells) == 1 and self._pairs[0][0] == 0 and row.cells[0].isalpha():
            return [(row.cells[0], "")]  # as most rows are
        found = []
        for word, column in self._pairs:
            entry, clue = row.cell(word), row.cell(column)
            if word in self._keys:
                entry = right_option(entry, [row.cell(n) for n in self._options], self._keys[word])
            if self._runs_on and (row.spaced or self._separator != ","):
                clue = (", " if row.spaced else self._separator).join(row.cells[column:])
            if self.is_export:
                # An export as text guards what a spreadsheet would take for a formula with an apostrophe.
                found.append((unguarded(entry), unguarded(clue)) if self._separator else (entry, clue))
            elif self.has_clues:
                found.append((unmarked(entry), "" if clue[:1] in "_.…" and BLANK.fullmatch(clue) else unmarked(clue)))
            else:
                found += [(one, "") for one in ([entry] if entry.isalpha() else words_in(entry))]
        return [card for card in found if card[0]]


class Collected:
    """A collection of the entries of some rows, each once, and of those that were skipped."""

    def __init__(self, ledger: Ledger, layout: Layout, rows: list[Row]) -> None:
        self.words: dict[str, str] = {}
        self.clues: dict[str, str] = {}
        self.skipped: list[Skipped] = []
        self.rows_with_skips = set[int]()
        self._ledger, self._layout, self._long_clues = ledger, layout, list[str]()
        for row in rows:
            self._add(row)
        if not self.words:
            example = "".join(f': "{one.text}" was skipped, as {one.why}' for one in self.skipped[:1])
            raise Refused(f"the list has no words{example}")
        if self._long_clues:
            named = f'{len(self._long_clues):,}, such as that for "{self._long_clues[0]}"'
            ledger.remarks.append(f"Clues of more than {LONGEST_CLUE} letters were left out: {named}.")

    def _add(self, row: Row) -> None:
        taken, why = [], "it has no entry"
        is_vouched_for = self._layout.is_export or row.number in self._ledger.choices.keep
        for entry, clue in self._layout.cards(row):
            # With a clue each, "essen" and "Essen" are two words.
            plain = entry if clue or is_vouched_for or entry.islower() else entry.lower()
            known = self.clues.get(self.words[plain], "").split("\n") if plain in self.words else []
            is_again = known and (not clue or clue in known or len(known) == MOST_CLUES)
            if fault := "it is already in the list" if is_again else fault_of(entry, is_vouched_for or bool(clue)):
                why = fault
                self.skipped.append(Skipped(entry[:100], why))
                self.rows_with_skips.add(row.number)
                continue
            word = self.words.setdefault(plain, entry)
            if len(clue) > LONGEST_CLUE:
                self._long_clues.append(word)
                clue = ""
            elif clue:
                # Each line of an entry's clue is a card.
                self.clues[word] = f"{self.clues[word]}\n{clue}" if word in self.clues else clue
            taken.append((word, clue))
        if len(self.words) > MOST_LISTED_WORDS or len(self.skipped) > 2 * MOST_LISTED_WORDS:
            raise TooLarge(f"the list is past the limit of {MOST_LISTED_WORDS:,} words")
        if row.number in self.rows_with_skips or not taken:
            self._ledger.left[row.number] = why if not taken else f'"{self.skipped[-1].text}" was skipped, as {why}'
        self._ledger.took(row, taken)
