"""Finds the entries in a cell. Text stays as it was typed, but for markup and a spelling list's shorthand."""

import html
import re

from engine.words.dictionary import Entry, look_up
from engine.words.judge import LONGEST_WORD
from engine.words.lists import LONGEST_ENTRY
from engine.words.spelling import fold

PART_OF_SPEECH = (
    r"(?:(?:n|v|vb|vt|vi|adj|adv|prep|pron|conj|det|interj|nm|nf|m|f|pl|noun|verb|adjective|adverb|preposition|pronoun"
    r"|conjunction|determiner|interjection|phrase|phrasal verb|idiom)\.?(?: ?[,/] ?)?){1,4}"
)
BLANK = re.compile(r"(?:_{2,}+|(?:_ ){2,}+_?|[.…]{4,}+|…{2,}+)")
_WORD = re.compile(r"[^\W\d_]+")
_HAS_HTML = re.compile(r"</[a-z]+>|.<br\b|<img |&#?\w+;")
_LINE_BREAK = re.compile(r"<(?:br|/?div|/?p|/?li)\b[^<>]*>", re.IGNORECASE)
_BESIDE_A_WORD = re.compile(rf"(?:\s*{BLANK.pattern}| [(\[]{PART_OF_SPEECH}[)\]])$")
_OPTIONAL = re.compile(r"([^\W\d_]*)(?: (?=\([-–]))?\([-–]?([^\W\d_]+(?: ?[,/] ?[-–]?[^\W\d_]+)*)\)([^\W\d_]*)")
_LONGEST_CELL = 5000


def unmarked(cell: str) -> str:
    """Takes off HTML, Markdown's bold and Anki's sounds."""
    if not ("<" in cell or "&" in cell or "**" in cell or "[sound:" in cell):
        return cell
    text = re.sub(r"\[sound:[^\[\]]*\]|\*\*(\w[^*]*)\*\*", r"\1", cell[:_LONGEST_CELL])
    if _HAS_HTML.search(text):
        text = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", _LINE_BREAK.sub(" ", text)))
    return " ".join(text.split())


def words_in(cell: str) -> list[str]:
    """Finds the words of a cell that has no clue: commas part them, and a line to write on is dropped."""
    pieces = re.findall(r"(?:\([^()]*\)|(?<=\d),(?=\d)|[^,;])+", unmarked(cell[:_LONGEST_CELL]))
    words = [_BESIDE_A_WORD.sub("", piece.strip().removeprefix("and ")) for piece in pieces]
    return [form for word in words if word for form in _forms(word)]


def _forms(text: str) -> list[str]:
    """Spells out "sudden(ly)" and "mouse/mice", but only where each form is a word: "AC/DC" stays whole."""
    if found := _OPTIONAL.fullmatch(text):
        forms = [found[1] + part + found[3] for part in ("", *_WORD.findall(found[2]))]
    else:
        forms = re.split(" ?/ ?", text)
    return forms if len(forms) > 1 and all(form.islower() and is_english(form) for form in forms) else [text]


def is_english(text: str) -> bool:
    words = re.findall(r"[^\W\d_]{2,}", fold(text[:200]))
    return bool(words) and all(look_up(word) in (Entry.EVERYDAY, Entry.WORD) for word in words)


def fault_of(entry: str, may_be_signs: bool) -> str | None:
    """Says why a text can be no entry. One that has a clue is asked for as it stands, and so may be "8"."""
    if len(entry) > (longest := LONGEST_ENTRY if may_be_signs or " " in entry else LONGEST_WORD):
        return f"it is longer than {longest} letters"
    return None if may_be_signs or entry.isalpha() or _WORD.search(entry) else "it has no letters"
