"""Finds the entries in a cell of a word list, among its numbers, markup, brackets and definitions."""

import html
import re
import unicodedata
from collections.abc import Iterator

from appliance.importing.tables import LIST_MARK
from appliance.importing.word_lists.headings import PART_OF_SPEECH, is_label
from engine.words.dictionary import Entry, look_up
from engine.words.judge import LONGEST_WORD
from engine.words.lists import LONGEST_ENTRY
from engine.words.spelling import fold

WORD = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*")
INLINE_MARK = re.compile(r"\s+(?:\d{1,6}[.)]|[•◦▪●☐□])\s*(?![\d\s]|$)")
_LETTERED = re.compile(r"^\(?(?:[a-z]|[ivx]{1,4})[.)]\s+", re.IGNORECASE)
_LINE_BREAK = re.compile(r"<(?:br|/?div|/?p|/?li)\b[^<>]*>", re.IGNORECASE)
_MARKUP = re.compile(r"</?[a-z][^<>]*>|\[sound:[^\[\]]*\]|\*+|`|_{2,}|(?:_ ){2,}_?|\.{4,}|…{2,}", re.IGNORECASE)
_MAY_BE_MARKED = re.compile(r"[<&\[*`_…]|\.\.\.\.")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}")
_SOUNDED_OUT = re.compile(r"\s+(?:/[^/\s][^/]*/|\[[^\[\]]*\])(?=\s|$)")
_KIND = rf"\s*[(\[](?:{PART_OF_SPEECH})[)\]]|,?\s+(?:n|v|vb|adj|adv|prep|pron|conj)\.|\s+(?:adj|adv)(?= |$)"
_OTHER_ALPHABET = "[\u0370-\u1dff\u3040-\ud7af]"
_DEFINED = re.compile(
    rf"(?:{_KIND})(?:\s+[-–—=]\s+|\s*[:–—=]\s*|\s+|$)|(?:\s+[-–—=→]+>?\s+|\s*[:—=]\s*|(?<=\w)[-–] |(?<=\w)–(?=\w))"
    r"|(?<=\w) (?:noun|verb|adjective|adverb)(?= \w+ \w)"
    rf"|(?<=[a-z]) ?(?={_OTHER_ALPHABET}[^a-z]*$)|(?<={_OTHER_ALPHABET}) (?=[a-z][ -~]*$)",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"\([^()]*\)")
_OPTIONAL = re.compile(r"([^\W\d_]*)\([-–]?([^\W\d_]+(?: ?[,/] ?[-–]?[^\W\d_]+)*)\)([^\W\d_]*)")
_ENDINGS = re.compile(r"([^\W\d_]+) ?\(([-–+][^\W\d_]+(?: ?[,/] ?[-–+]?[^\W\d_]+)*|s|es|ed|ing|ly)\)")
_LONGEST_CELL = 5000


def unmarked(cell: str) -> str:
    """Without HTML, Markdown, Anki's sounds, and a worksheet's lines to write on."""
    if not _MAY_BE_MARKED.search(cell):
        return cell
    return " ".join(html.unescape(_MARKUP.sub("", _LINE_BREAK.sub(" ", cell))).split())


def unnumbered(cell: str) -> str:
    return cell if cell[:2].isalpha() else _LETTERED.sub("", LIST_MARK.sub("", cell))


def head_and_definition(text: str) -> tuple[str, str] | None:
    """The two halves of "brave - bold" or "harbour n. a place for boats", if it has that shape."""
    text = _SOUNDED_OUT.sub("", text[:_LONGEST_CELL])
    # Within brackets, a dash begins an ending and no definition.
    outside = _BRACKETS.sub(lambda found: found[0] if _DEFINED.fullmatch(found[0]) else "x" * len(found[0]), text)
    if not (found := _DEFINED.search(outside, 1)):
        return None
    head, rest = text[: found.start()].strip(), text[found.end() :].strip()
    is_entry = len(_BRACKETS.sub("", head).split()) <= 6 and not re.search(r"[,;]", _BRACKETS.sub("", head))
    return (head, rest) if is_entry and not (text.endswith(":") and not rest) else None


def entries_in(cell: str, has_clue: bool = False) -> Iterator[tuple[str, str]]:
    """Each entry of a cell, with the clue that it came with, or ""."""
    if cell.isalpha():
        yield cell, ""
    elif answers := _CLOZE.findall(cell):
        yield unmarked(answers[0]), unmarked(_CLOZE.sub(r"\1", _CLOZE.sub("…", cell, count=1)))
    else:
        for part in INLINE_MARK.split(unnumbered(unmarked(cell))):
            yield from _entries_in_part(part.strip(), has_clue)


def _entries_in_part(text: str, has_clue: bool) -> Iterator[tuple[str, str]]:
    head, clue = head_and_definition(text) or (_SOUNDED_OUT.sub("", text), "")
    if clue and (is_label(head, clue) or " + " in head):
        head, clue = clue, ""  # "Week 3: apple, pear", or "hope + ing = hoping"
    if has_clue and re.search(r"[,;].* .* |[.?!]$", head):
        yield head, clue  # a phrase with a comma of its own
        return
    for piece in re.findall(r"(?:[^,;()]|\([^()]*\)|[()])+", head):
        piece = re.sub("^and ", "", piece.strip())
        if piece and not (piece != head and re.fullmatch(PART_OF_SPEECH, piece) and piece.endswith(".")):
            yield from ((form, clue or remark) for form, remark in _forms(piece))


def _forms(text: str) -> Iterator[tuple[str, str]]:
    """ "sudden(ly)" and "mouse/mice" are two words each. Other brackets hold a remark, which can serve as a clue."""
    if found := _ENDINGS.fullmatch(text):
        yield from ((form, "") for form in (found[1], *(_joined(found[1], end) for end in WORD.findall(found[2]))))
    elif (found := _OPTIONAL.fullmatch(text)) and (found[1] or found[3]):
        yield found[1] + found[3], ""
        for letters in WORD.findall(found[2]):
            yield found[1] + letters + found[3] if found[3] else _joined(found[1], letters), ""
    else:
        remark = re.search(r" \(([^()+]*)\)$", text)
        plain = " ".join(_BRACKETS.sub(" ", text).split()) or text
        for form in re.split(r" ?/ ?", plain) if not re.search(r"\d|//", plain) else [plain]:
            if form:
                yield form, remark[1] if remark else ""


def _joined(stem: str, ending: str) -> str:
    """Lists leave it to the reader that "happy (-ier)" and "hope (-ing)" lose a letter."""
    spellings = (stem + ending, stem[:-1] + ending, stem[:-1] + "i" + ending, stem + stem[-1] + ending)
    return next((word for word in spellings if is_english(word) and word != stem), spellings[0])


def is_english(text: str) -> bool:
    words = re.findall(r"[^\W\d_]{2,}", fold(text[:200]))
    return bool(words) and all(look_up(word) in (Entry.EVERYDAY, Entry.WORD) for word in words)


def as_listed(entry: str, has_clue: bool, is_foreign: bool) -> str:
    """In lower case, but for capitals that are part of the spelling, as in "der Fuß" or "New York"."""
    word = entry.strip(' ,;"“”‘*_' if " " in entry and has_clue else " .,;!?\"'“”‘’*_").replace("’", "'")
    if word.islower() or word.isupper() or not (has_clue or " " in word):
        return word.lower()
    return word if is_foreign or word[:1].islower() or not is_english(word) else word.lower()


def fault_of(word: str, has_clue: bool) -> str | None:
    """Why it can be no entry. One that has a clue is asked for as it stands, and so may be "H2O"."""
    if word.endswith(":"):
        return "it is a title"
    if len(word) > (LONGEST_ENTRY if " " in word else LONGEST_WORD):
        return f"it is longer than {LONGEST_ENTRY if ' ' in word else LONGEST_WORD} letters"
    if not WORD.fullmatch(word):
        kinds = {unicodedata.category(sign)[0] for sign in word if sign not in " -'·\u200c\u200d"}
        if not (kinds <= {"L", "M", "N", "P"} if has_clue else kinds <= {"L", "M"}) or not kinds & {"L", "N"}:
            return "it has digits or signs in it"
    return "it is shorter than two letters" if len(word) < 2 and word < "\u2e80" and not has_clue else None
