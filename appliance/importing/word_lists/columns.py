"""Ranks the ways in which a word list's columns could hold its words and their clues."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import cycle, permutations
from statistics import fmean

from appliance.importing.preview import Roles
from appliance.importing.tables import WIDEST, Row, heading, share
from appliance.importing.word_lists.cells import NAMING, PART_OF_SPEECH, Heading, is_english, kind_of, unmarked
from appliance.importing.word_lists.quizzes import quiz_roles

_JUDGED_ROWS = 60
_SUM = re.compile(r"\d ?[+*×÷] ?\d")
_HAN = re.compile("[\u4e00-\u9fff]")
_SOUND_OF_HAN = re.compile(r"[\W\u3040-\u30ff]+|.*[āēīōūǎěǐǒǔǚàèìòù].*|[a-z]*[áéíóú][a-z]*")
_GAP = re.compile(r"^(?=.*[^\W\d_][\W_]+[^\W\d_]).*(?:__|_ _|\.{4}|(?:…|\.\.\.) ?\w)")
_ARTICLES, _DETAILS, _REMARKS = "articles", "other details", "a few remarks"
_HOLDS = (
    ("numbers or ids", r"[\W\d_]+|[A-Za-z]{1,4}[-_]?\d[\d_-]*|\d{4}-\d\d-\d\d.*|(?i:true|false)", 0.9),
    ("parts of speech", rf"(?i:\(?{PART_OF_SPEECH}\)?)", 0.8),
    (_ARTICLES, "(?i:der|die|das|l[aeo]|l[aeo]s|l[’']|el|il|gli|de|het|en|ett?|un[aeo]?|-)", 0.9),
    ("pronunciations", r"/.+/|.*[ˈˌːəɪʊɛɔʃʌɑɒ].*|\[.*[æθðŋ].*\]", 0.7),
    ("links", r".*(://.*|\.(jpe?g|png|mp3))", 0.7),
)


def _mean_length(cells: list[str]) -> float:
    """Counts the words in a cell, on average, without any in brackets or after a slash."""
    return fmean([re.sub(r" ?\([^()]*\)| ?/ ?", "", cell).count(" ") + 1 for cell in cells if cell] or [0])


def _repeats(cells: list[str], others: list[str]) -> bool:
    """Says whether one of two cells usually has the other within it, as an example or a plural has its word."""
    pairs = [sorted(pair, key=len) for pair in zip(cells, others, strict=True) if all(pair)]
    return sum(len(short) > 1 and short.lower() in long.lower() for short, long in pairs) > 0.6 * len(pairs)


class Columns:
    """A study of the columns in a sample of rows. `holds` has those that are neither words nor clues."""

    def __init__(self, header: Row | None, rows: Sequence[Row], set_apart: dict[int, str]) -> None:
        rows = list({tuple(row.cells): row for row in rows}.values())
        self._rows = rows = rows[:: len(rows) // _JUDGED_ROWS + 1]
        width = min(WIDEST, max((len(row.cells) for row in rows), default=0))
        self._cells = {n: [unmarked(row.cell(n)[:500]) for row in rows] for n in range(width)}
        self._titles = {n: header.cell(n) for n in self._cells} if header else {}
        self.kinds = {n: kind_of(title) for n, title in self._titles.items()}
        self.kinds |= {n: "question" for n in self._cells if self._asks(n)}
        self.holds = {n: what for n in self._cells if width > 1 and (what := self._held(n))} | set_apart
        self._texts = [n for n in self._cells if n not in self.holds]
        self.sparse, self.is_quiz = [n for n, what in self.holds.items() if what == _REMARKS], False
        self._length = cache(lambda n: _mean_length(self._cells[n]))
        self._english = cache(lambda n: share(self._cells[n][:30], is_english))
        self._is_latin = cache(lambda n: share(self._cells[n], lambda cell: max(cell) < "\u0370") > 0.5)

    def _asks(self, n: int) -> bool:
        """Says whether a column has sentences with gaps or with answers, and the headings name no other pair."""
        named = [kind for kind in self.kinds.values() if kind in NAMING]
        if {*named} - {"word", "language"} == {"answer"} and heading(self._titles[n]).startswith("sentence"):
            return True
        is_first = all(share(self._cells[other], str.isdigit) == 1 for other in range(n))
        is_free = self.kinds.get(n) == "beside" or (is_first and not self.kinds.get(n))
        return is_free and len(named) < 2 and share(self._cells[n], _GAP.search) > 0.7

    def _held(self, n: int) -> str | None:
        filled, kind = [cell for cell in self._cells[n] if cell], self.kinds.get(n)
        if filled and kind in ("word", "clue", "language"):
            return None
        for what, pattern, least in _HOLDS:
            if not filled or share(filled, re.compile(pattern).fullmatch) >= least:
                return what
        is_in_the_middle = 0 < n < len(self._cells) - 1 and share(self._cells[n - 1], _HAN.search) > 0.5
        if is_in_the_middle and share(filled, _SOUND_OF_HAN.fullmatch) > 0.7:
            return "pronunciations"
        if kind == "beside" or (len(filled) > 2 and 2 * len(set(filled)) <= len(filled)):
            return _DETAILS
        is_sparse = 2 * len(filled) < len(self._rows) and not all(self._cells[n][: len(filled)])
        return _REMARKS if is_sparse and not kind and (self._titles or n > 1) else None

    def join_articles(self, rows: list[Row]) -> None:
        """Puts a column of articles before its nouns, where only one column beside it could hold them."""
        for n in (n for n, what in self.holds.items() if what == _ARTICLES):
            beside = [one for one in (n - 1, n + 1) if one in self._texts and self._is_latin(one)]
            nouns = [one for one in beside if self._english(one) < 0.6]
            for row in rows if len(nouns) == 1 else ():
                article, noun = row.cell(n).strip("-"), row.cell(nouns[0])
                if article and noun and not noun.startswith(f"{article} "):
                    row.cells[nouns[0]] = article + noun if article[-1] in "’'" else f"{article} {noun}"

    def readings(self) -> tuple[list[Roles], bool]:
        """Lists the readings, the likeliest first, and says whether that one is plain from the headings or cells."""
        if quiz := quiz_roles(self._titles, self.kinds, self._cells):
            self.is_quiz = True
            return quiz
        texts = self._texts
        if len(texts) < 2:
            is_plain = bool(texts) or (len(self._cells) == 2 and share(self._cells[0], _SUM.search) > 0.5)
            return [{n: "word"} for n in texts] or [{1: "word", 0: "clue"}, {0: "word", 1: "clue"}], is_plain
        pairs = sorted(permutations(texts[:5], 2), key=self._unlikeliness)
        # The likeliest rivals differ in one column: another clue for the same words, or other words for the same clue.
        pairs[1:1] = [one for n in (0, 1) for one in [pair for pair in pairs[1:] if pair[n] == pairs[0][n]][:1]]
        paired = [self._in_each_block({word: "word", clue: "clue"}) for word, clue in dict.fromkeys(pairs)]
        grid, alone = dict.fromkeys(sorted(texts + self.sparse), "word"), {pairs[0][0]: "word"}
        if headed := self._by_headings(pairs[0][0]):
            languages = {heading(self._titles[n]) for n in self._headed("language")}
            return [headed, *paired], len(languages) < 3 or bool(self._headed("word", "clue"))
        is_short = all(self._length(n) < 1.7 for n in texts)
        if is_short and not any(self._is_meaning(*pair) for pair in pairs):
            is_grid = self._is_plain_grid()
            return [grid, *paired] if is_grid or len(texts) > 2 else [paired[0], grid, alone], is_grid
        if len(texts) in (4, 6) and all(map(self._is_meaning, texts[::2], texts[1::2])):
            return [dict(zip(texts, cycle(("word", "clue")), strict=False)), *paired], False
        is_plain = self._is_meaning(*pairs[0]) and (pairs[0] == (texts[0], texts[1]) or len(texts) == 2)
        # Cells that list several words are usually the meanings, so the table may run the other way.
        listings = [share(self._cells[n], re.compile("[,;、，；]").search) for n in pairs[0]]
        is_plain &= listings[0] - listings[1] < 0.4 or self._length(pairs[0][1]) > 3
        # Where the words have a heading, so should their clues, unless one of the two is English.
        is_plain &= not self._headed("word") or max(map(self._english, pairs[0])) >= 0.4
        others = [alone] if self._headed("word") else [grid if len(texts) > 2 else {texts[1]: "word"}, alone]
        return [*paired[: 2 if len(texts) == 2 or self._headed("word") else 3], *others], is_plain

    def explained_by(self, roles: Roles) -> set[int]:
        """Finds the columns that a reading takes, and those that a heading or their cells show to be no clues."""
        is_named, last = all(map(self.kinds.get, roles)), max(roles)

        def is_explained(n: int) -> bool:
            title = self._titles.get(n)
            if (self.is_quiz and title != "") or (is_named and title) or self.kinds.get(n) == "group":
                return True
            if n in self.holds:
                is_passed_over = title and self.holds[n] == _DETAILS and min(roles) < n < last
                return any(self._cells[n]) and n not in self.sparse and not is_passed_over
            is_another_language = n > last and roles[last] == "clue" and self._english(last) >= 0.6 > self._english(n)
            is_example = any(_repeats(self._cells[n], self._cells[other]) for other in roles)
            return (is_another_language or is_example) and title != ""

        return {n for n in self._cells if n in roles or is_explained(n)}

    def _headed(self, *kinds: Heading) -> list[int]:
        return [n for kind in kinds for n in self._texts if self.kinds.get(n) == kind]

    def _by_headings(self, likeliest: int) -> Roles | None:
        words = self._headed("word", "language", "answer")
        clues = [n for n in self._headed("clue", "question", "language") if n not in words[:1]]
        if not (words and clues) or self._length(words[0]) > 5:
            return None
        # Under "castellano, english, meaning" the language that the box knows may not be the one to learn.
        is_displaced = self.kinds[words[0]] == "language" and likeliest < words[0] and likeliest not in clues
        return None if is_displaced else self._in_each_block({words[0]: "word", clues[0]: "clue"})

    def _in_each_block(self, roles: Roles) -> Roles:
        """Gives each role also to the columns that repeat its heading, as in two tables side by side."""
        by_title = {self._titles[n]: role for n, role in roles.items() if self._titles.get(n)}
        return {n: by_title[title] for n, title in self._titles.items() if title in by_title} | roles

    def _is_meaning(self, word: int, clue: int) -> bool:
        """Says whether a column plainly defines or translates another, and is no example of its use."""
        if _repeats(self._cells[word], self._cells[clue]):
            return False
        english = self._english(word), self._english(clue)
        is_foreign = self._is_latin(word) != self._is_latin(clue) or (max(english) < 0.4 and len(self._rows) > 11)
        if (max(english) >= 0.6 and abs(english[0] - english[1]) >= 0.4) or (is_foreign and len(self._texts) == 2):
            return True
        longest = [max(item.count(" ") + 1 for item in re.split("[,;] ?", cell)) for cell in self._cells[clue]]
        return fmean(longest) >= 1.5 * self._length(word) and fmean(longest) >= (2 if english[1] >= 0.6 else 3)

    def _unlikeliness(self, pair: tuple[int, int]) -> tuple[object, ...]:
        word, clue = pair
        is_backwards = self._length(word) >= max(3, 2.5 * self._length(clue))
        apart = abs(self._texts.index(word) - self._texts.index(clue))
        by_heading = {"word": 0, "clue": 2}.get(self.kinds.get(word) or "", 1)
        return is_backwards, by_heading, not self._is_meaning(word, clue), apart, word, clue

    def _is_plain_grid(self) -> bool:
        """Says whether columns of single words are surely all words. Two could as well be pairs."""
        if self._titles and len(self._texts) == 2:
            return len(self._headed("group")) == len(self._texts)
        is_wide = len(self._texts) > 2 and all(self._english(n) >= 0.6 for n in self._texts)
        return (is_wide and not self._headed(*NAMING)) or len(self._rows) == 1
