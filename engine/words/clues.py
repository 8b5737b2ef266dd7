"""Compares what a pupil gave with the right answers to a clue, in any alphabet. A clue tests meaning, not wording."""

import re
import unicodedata
from difflib import get_close_matches
from functools import lru_cache

from engine.words.dictionary import groups_with, look_up
from engine.words.forms import listed_forms, right_answers, synonyms
from engine.words.lists import LONGEST_CLUE
from engine.words.spelling import number_name, unaccented, without_invisibles

_CLOSE, _CLOSE_IN_THREE = 0.75, 0.66
"""The share of letters that a close answer has in order: one slip in a word of four, or two in one of eight."""
_MOST_COMPARED = 20
_LONGEST_ABOUT_WORDING = 12
"""A clue that asks for another wording has said so within this many words."""
# A keyboard chooses the apostrophe, and the Turkish dotless i has a plain I for its capital.
_ONE_SIGN = str.maketrans("’‘ʼ`–—‐−ı", "''''----i")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
# Signs count where they are part of a number: -3, 2.5, 10:30.
_PUNCTUATION = r"[!?¡¿;\"“”„«»()。、「」؟،।]|(?<!\d)[.,:]|[.,:](?!\d)|(?<=[^\W\d])(?:-|/(?=[^\W\d]))|^'|'$"
_OTHER_WORD_WITHOUT_APOSTROPHE = r"\b(?:it's|we're|(?:we|s?he|i)'ll|(?:we|she|i)'d|who're)\b"
_LEAD = r"(?:(to)|(the|an?)) (?!(?:lot|few|bit|little|major|minor|flat|sharp)$)(?=\w\w)"
_COUNTS = {2: "both|two|2", 3: "three|3", 4: "four|4", 5: "five|5", 6: "six|6", 7: "seven|7"}
_SIGNS = {"&": " and ", "%": " percent ", "°": " degrees "}
_SHORT_FOR = {
    "can't": "can not", "won't": "will not", "shan't": "shall not", "let's": "let us", "ok": "okay", "mr": "mister",
    "dr": "doctor", "mt": "mount", "1/2": "half", "1/4": "quarter", "1/3": "third", "3/4": "three quarters",
    "negative": "minus", "nought": "zero",
}  # fmt: skip
_CONTRACTED = {"n't": " not", "'m": " am", "'re": " are", "'ve": " have", "'ll": " will"}
_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth"}
_SHORTEST = frozenset(
    re.findall(
        r"\w+",
        "a i am an as at ax be by ca do dr go he hi if in is it me mr mt my no of ok on or ox so to tv up us we wo",
    )
)
_POWERS = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
_FIGURE = r"(-?)(0|[1-9]\d{0,11})(?:\.(\d+)|(st|nd|rd|th))?"


def is_right(text: str, answers: tuple[str, ...], accents: bool, clue: str = "") -> bool:
    """Says whether a text is a fair form of an answer. Several at once, as in "casa / hogar", are right too."""
    if _is_one_right(text, answers, accents, clue):
        return True
    if len(text) > LONGEST_CLUE:
        return False
    return any(
        sorted(_items(text, accents)) == sorted(_items(one, accents)) for one in _in_any_order(answers, clue)
    ) or any(
        len(parts) > 1 and all(_is_one_right(part, answers, accents, clue) for part in parts)
        for parts in (right_answers(text), re.split(",| or ", text))
    )


def is_form_of(text: str, form: str) -> bool:
    """Says whether a text is this one of the `fair_forms`, in any wording and whatever its accents."""
    return not _fair_wordings(form, False).isdisjoint(_wordings(text, False))


def is_close(text: str, answers: tuple[str, ...]) -> bool:
    """Says whether a text is wrong only by a slip of spelling or accent, or by a short first word like an article."""
    written = fair_forms(answers[:_MOST_COMPARED])
    given, forms = _loosely(text), set(map(_loosely, written))
    if len(given) > LONGEST_CLUE:
        return False
    swapped = (given[:n] + given[n + 1] + given[n] + given[n + 2 :] for n in range(len(given) - 1))
    return (
        _without_article(text) in set(map(_without_article, written))
        or not forms.isdisjoint(swapped)
        or bool(get_close_matches(given, forms, 1, _CLOSE_IN_THREE if len(given) == 3 else _CLOSE))
    )


def as_listed(text: str, answers: tuple[str, ...]) -> str:
    """Gives a right answer the list's own capitals and accents, for the room to read. Any other is in lower case."""
    for accents in (True, False):
        given = _compared(text, accents)
        for form in fair_forms(answers):
            if given in _spellings(form, accents):
                return form
    return text.lower()


@lru_cache(maxsize=16)
def fair_forms(answers: tuple[str, ...], clue: str = "") -> tuple[str, ...]:
    """Lists each answer that is written in these cells. A clue that asks for three things needs all three."""
    forms = [form for answer in answers for form in listed_forms(answer)]
    parts = [part for form in forms if not _asks_for_all(clue, form) for part in synonyms(form)]
    return tuple(dict.fromkeys((*forms, *(form for part in parts for form in listed_forms(part)))))


def without_lead(form: str) -> str:
    """Takes "to" or an English article off the front of an answer in lower case."""
    return re.sub(f"^{_LEAD}", "", form)


def _asks_for_all(clue: str, answer: str) -> bool:
    count = _COUNTS.get(answer.count(",") + 1, "in order")
    return " or " not in answer and re.search(rf"\b(?:{count}|in order)\b", clue, re.IGNORECASE) is not None


def _in_any_order(answers: tuple[str, ...], clue: str) -> list[str]:
    """Finds the answers that name several things, such as "hydrogen and oxygen"."""
    return (
        []
        if re.search("order|sequence|first", clue, re.IGNORECASE)
        else [form for form in fair_forms(answers, clue) if re.search(r"(?<!\d),| and | & ", form)]
    )


def _items(text: str, accents: bool) -> list[str]:
    items = re.split(",| and | & ", text.lower())
    return [_compared(item, accents) for item in (items if len(items) > 1 else text.split()) if item.strip()]


def _is_one_right(text: str, answers: tuple[str, ...], accents: bool, clue: str) -> bool:
    listed, reworded = _keys(answers, accents, clue)
    given = _compared(text, accents)
    if given in listed or (text.isupper() and given in {form.replace("ß", "ss") for form in listed}):
        return True  # ß has no capital on most keyboards
    return len(text) <= LONGEST_CLUE and not reworded.isdisjoint(_wordings(text, accents))


@lru_cache(maxsize=8)
def _keys(answers: tuple[str, ...], accents: bool, clue: str) -> tuple[frozenset[str], frozenset[tuple[str, str]]]:
    """Gives the list's own forms as they are compared, and their other wordings.

    A clue that has another wording in it ("Write 8 in words", "do not") tests the wording, so then there are none.
    """
    forms = fair_forms(answers, clue)
    listed = frozenset(spelling for form in forms for spelling in _spellings(form, accents))
    reworded = {wording for form in forms for wording in _fair_wordings(form, accents)}
    words = clue.split()[:_LONGEST_ABOUT_WORDING]
    runs = (" ".join(words[start : start + n]) for start in range(len(words)) for n in (1, 2, 3))
    others = (run for run in runs if _compared(without_lead(run.lower()), accents) not in listed)
    bare = {rest for _, rest in reworded} - {"and", "a", "one"} if len(words) > 1 else {rest for _, rest in reworded}
    if any(_compared(_plainly(_lowered(run)), accents) in bare and not re.match(_LEAD, run.lower()) for run in others):
        return listed, frozenset()
    return listed, frozenset(reworded)


def _spellings(form: str, accents: bool) -> set[str]:
    """Gives the ways to spell a form. Where accents do not matter, "ue" may stand for "ü"."""
    return {_compared(form, accents), *(() if accents else (_compared(form.lower().translate(_UMLAUTS), False),))}


@lru_cache(maxsize=256)
def _wordings(text: str, accents: bool) -> set[tuple[str, str]]:
    """Gives a text whole, and also as its "to" or English article and the rest."""
    lowered = _lowered(text)
    ways = {("", _compared(_plainly(lowered), accents))}
    if lead := re.match(_LEAD, lowered):
        ways.add((lead[1] or "the", _compared(_plainly(lowered[lead.end() :]), accents)))
    return ways


@lru_cache(maxsize=64)
def _fair_wordings(form: str, accents: bool) -> set[tuple[str, str]]:
    """Gives a form's fair wordings. An apostrophe may be left out, and an English "to" or article dropped or added."""
    lowered = _lowered(form)
    ways = set[tuple[str, str]]()
    for text in {lowered, lowered if re.search(_OTHER_WORD_WITHOUT_APOSTROPHE, lowered) else lowered.replace("'", "")}:
        if not _is_english(lowered):
            ways.add(("", _compared(text, accents)))
            continue
        own = _wordings(text, accents)
        leads = ("", "to", "the") if len(own) == 1 else ("",)
        ways |= own | {(lead, rest) for _, rest in own for lead in leads}
    return {way for way in ways if way[1]}


def _without_article(text: str) -> str:
    return _loosely(re.sub(r"^\s*[^\W\d]{1,3}[ '’](?=\w{3})", "", text))


def _loosely(text: str) -> str:
    return _compared(text, False).replace("ñ", "n")


def _lowered(text: str) -> str:
    text = unicodedata.normalize("NFKC", without_invisibles(text).replace("´", "'")).replace("\u2044", "/")
    return " ".join(text.lower().replace("i\u0307", "i").translate(_ONE_SIGN).split())


def _compared(text: str, accents: bool) -> str:
    text = "ß".join(part.casefold() for part in _lowered(text).split("ß"))
    # A space parts two figures, so that 1 1/2 is not 11/2.
    text = re.sub(r"(?<=\d),? (?=\d)", ",", re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", text)).replace(" ", "")
    bare = re.sub(_PUNCTUATION, "", text)
    # The answer may itself be a punctuation mark.
    return (unicodedata.normalize("NFC", bare) if accents else unaccented(bare)) or text


def _is_english(text: str) -> bool:
    """Says whether each word is English. The dictionary has "le" and "la" too, so the shortest are listed here."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"n't\b|'\w*|(?<=\d)(st|nd|rd|th)\b", "", text))
    return all(look_up(word) if len(word) > 2 else word in _SHORTEST for word in words)


def _plainly(text: str) -> str:
    """Spells out the figures, signs and contractions of a text in lower case, in American spelling.

    >>> _plainly("the harbour's 21 boats & 1,100 gulls don't")
    "the harbor's twenty-one boats and one thousand one hundred gulls do not"
    """
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text).translate(str.maketrans(_SIGNS))
    text = " ".join(_plain_word(word.strip(".,!?")) for word in text.split())
    text = re.sub(r"\b(hundred|thousand|million) and\b", r"\1", text)
    text = re.sub(r"^(?:a )?(?=(?:hundred|thousand|[mb]illion)\b)", "one ", text)
    return re.sub(r"^(?:one|a)[ -](?=(?:half|third|quarter)$)", "", text)


def _plain_word(word: str) -> str:
    if word in _SHORT_FOR:
        return _SHORT_FOR[word]
    if figure := re.fullmatch(_FIGURE, word):
        sign, whole, decimals, ordinal = figure.groups()
        point = ["point", *(_in_words(int(digit)) for digit in decimals)] if decimals else []
        name = " ".join([*["minus"] * len(sign), _in_words(int(whole)), *point])
        return re.sub("[a-z]+$", lambda last: _ordinal(last[0]), name) if ordinal else name
    word = re.sub("(n't|'m|'re|'ve|'ll)$", lambda short: _CONTRACTED[short[0]], word)
    word = re.sub("^(it|s?he|that|what|t?here|where|who|how)'s$", r"\1 is", word)
    return re.sub("[a-z]{3,}", lambda part: _american(part[0]), word)


def _american(word: str) -> str:
    return next((group.split()[0] for group in groups_with(word, "spellings.txt.gz")), word)


def _in_words(number: int) -> str:
    for power, name in _POWERS:
        if number >= power:
            many, rest = divmod(number, power)
            return f"{_in_words(many)} {name}" + (f" {_in_words(rest)}" if rest else "")
    return number_name(number) if number else "zero"


def _ordinal(name: str) -> str:
    return _ORDINALS.get(name) or re.sub("ve$", "f", re.sub("y$", "ie", name)) + "th"
