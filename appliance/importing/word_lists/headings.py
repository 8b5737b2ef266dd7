"""What stands above and around the words of a list: headings, titles, and a worksheet's furniture."""

import re
from collections.abc import Sequence
from typing import Literal

from appliance.importing.tables import Row, heading

PART_OF_SPEECH = (
    r"(?:(?:n|v|vb|vt|vi|adj|adv|prep|pron|conj|det|interj|nm|nf|m|f|pl|noun|verb|adjective|adverb|preposition|pronoun"
    r"|conjunction|determiner|interjection|phrase|phrasal verb|idiom)\.?(?: ?[,/] ?)?){1,4}"
)
_WORDS = re.compile(
    r"((spelling|vocabulary|vocab|target|key|sight|head|new|tricky|challenge|english) ?)?(words?|terms?)"
    r"|(key )?vocab(ulary)?|spellings?|entry|entries|front|answers?|phrases?|expressions?|word( or)? phrase"
    r"|wort|worter|vokabeln?|begriff|mots?|palabras?|parol[ae]|woord(en)?|slowo|slowka"
)
_CLUES = re.compile(
    r"(\w+ )?(definitions?|meanings?|translations?)|clues?|hints?|back|description|explanation|synonyms?|questions?"
    r"|what it means|gloss|bedeutung|ubersetzung|traduction|traduccion|definicion|significado|traduzione|vertaling"
)
_LANGUAGES = re.compile(
    r"(in )?(english|spanish|french|german|italian|portuguese|dutch|polish|russian|ukrainian|greek|latin|welsh|irish"
    r"|swedish|danish|norwegian|finnish|czech|romanian|hungarian|turkish|arabic|hebrew|hindi|urdu|chinese|mandarin"
    r"|japanese|korean|vietnamese|englisch|anglais|ingles|inglese|engels|angielski|espanol|francais|deutsch|italiano"
    r"|portugues|nederlands|polski|cymraeg|gaeilge|spanisch|franzosisch|latein"
    r"|русский|日本語|中文)( words?| translation)?"
)
_BESIDE = re.compile(
    r"examples?|(example |sample )?sentences?|parts? of speech|pos|(word )?(type|class)|notes?|level|no|number|id|tags?"
    r"|category|topic|antonyms?|opposites?|pronunciation|ipa|phonetics?|gender|picture|image|audio|page|cefr|syllables"
    r"|week|unit|lesson|set|list|date|rank|frequency|pinyin|romaji|look|say|cover|write|check|score|\w+ (try|attempt)"
)
_GROUP = re.compile(
    r"(\w+ )?(week|list|unit|lesson|set|level|stage|phase|year|grade|term|group|chapter|day|column|band|hundred)( \w+)?"
    r"|(pre ?)?(primer|k|school)|kindergarten|reception"
)
_CATEGORY = re.compile(
    r"nouns|verbs|adjectives|adverbs|animals|colou?rs|foods?|fruits?|vegetables|numbers|shapes|clothes|weather|family"
    r"|body|places|sports|jobs|easy|medium|hard|bonus|challenge|review|(mon|tues|wednes|thurs|fri)day|words|spellings?"
)
_TITLE = re.compile(
    r"\b(spellings?|word ?(list|bank|wall)s?|words|terms in|vocab(ulary)?|homework|worksheet|glossary"
    r"|dolch|phonics|(this|next) week)\b"
)
_FIELD = r"\b(?:name|date|class|score|teacher|period|grade|marks?|total|signature|due(?: date)?|test date)"
_FORM = re.compile(rf"{_FIELD} ?(?::\s*(?:[_.…/\d]|$)|_{{2}}.*{_FIELD})", re.IGNORECASE)
_FILLED_IN = re.compile(rf"{_FIELD}: ", re.IGNORECASE)

Heading = Literal["word", "clue", "language", "beside", "group"]


def kind_of(cell: str) -> Heading | None:
    """What a cell would say about its column, if it were a heading."""
    text = heading(cell)
    if not text:
        return "beside" if cell in ("#", "№") else None
    if _LANGUAGES.fullmatch(text):
        return "language"
    if _WORDS.fullmatch(text):
        return "word"
    if _CLUES.fullmatch(text):
        return "clue"
    is_numbered = bool(re.search(r"\d", cell))
    if _GROUP.fullmatch(text) and (is_numbered or not _BESIDE.fullmatch(text)) and (is_numbered or cell[0].isupper()):
        return "group"
    if _BESIDE.fullmatch(text):
        return "beside"
    return "group" if _CATEGORY.fullmatch(text) and cell[0].isupper() else None


def is_label(head: str, rest: str) -> bool:
    """Whether `head` only names the words that follow it, as in "Week 3: apple" or "Animals: cat, dog"."""
    several = "," in rest and all(len(item.split()) <= 2 for item in rest.split(","))
    if several and is_pattern_of(head, rest.split(",")):
        return True
    if " " in head:
        return (kind_of(head) in ("group", "word") or bool(_TITLE.search(heading(head)))) and (
            several or " " not in rest or bool(re.search(r"\d", head))
        )
    if kind_of(head) in ("group", "word") and head[0].isupper():
        return several or (" " not in rest and kind_of(head) == "word")
    return several and head[0].isupper() and rest.count(",") > 3


def is_pattern_of(head: str, words: Sequence[str]) -> bool:
    """Whether `head` is the spelling that a group of words share, such as "sh", "-ing" or "a_e"."""
    letters = re.sub(r" (sound|family|words)$|^-|-$|/", "", head.lower())
    if not re.fullmatch("[a-z]{1,4}|[aeiou][-_]e", letters):
        return False
    pattern = re.sub("[-_]", ".{1,2}", letters)
    return len(words) > 1 and all(re.search(pattern, word.lower()) and word.strip() != letters for word in words)


def is_form(row: Row, is_above: bool) -> bool:
    """A worksheet's "Name: ____  Date: ____". Above the list, it may have been filled in."""
    line = " ".join(row.cells)[:500]
    if _FORM.match(line) or re.fullmatch(r"(Name|Date) ?_{2,}", line):
        return True
    fields = len(_FILLED_IN.findall(line)) if is_above and line[0].isupper() and _FILLED_IN.match(line) else 0
    return fields > 1 or (fields == 1 and all(word[0].isupper() or word[0].isdigit() for word in line.split()))


def is_title(text: str) -> bool:
    """Whether a line of several words is about the list, and not in it."""
    words = heading(text).split()
    if re.fullmatch(r"[-/]?[a-z_]{1,4}[-/]? (family|words|sound)", text) and not text.split()[0].isalpha():
        return True
    is_instruction = len(words) > 3 and text[0].isupper() and text[-1] in ".!:"
    is_named = bool(_TITLE.search(" ".join(words))) and not text.islower()
    return " " in text and (is_instruction or is_named or kind_of(text) == "group" or text.endswith(":"))


def is_header(row: Row, below: Sequence[Row]) -> bool:
    """A grid that happens to hold "word" or "number" has no header."""
    cells = [cell for cell in row.cells[:200] if cell]
    found = [kind_of(cell) for cell in cells]
    if len(cells) == 1:
        return found[0] in ("word", "language") and bool(below) and (cells[0] != cells[0].lower() or found[0] == "word")
    below = [other for other in below if other.filled > 1] or below
    if all(
        is_pattern_of(cell, [other.cells[n] for other in below if other.cell(n)]) for n, cell in enumerate(row.cells)
    ):
        return True
    under = [cell for other in below for cell in other.cells if cell[:1].isalpha()]
    stands_out = all(cell[0].isupper() or cell in ("#", "№") for cell in cells) and len(under) >= 2 * len(cells) - 2
    stands_out = stands_out and sum(cell[0].islower() for cell in under) >= 0.9 * len(under)
    if all(found):
        return set(found) != {"beside"} or all(cell[0].isupper() or cell in ("#", "№") for cell in cells)
    is_plain_grid = all(cell.isalpha() for other in below for cell in other.cells if cell)
    names_the_words = "word" in found or "language" in found or 2 * found.count("group") > len(found)
    is_short = all(len(cell.split()) <= 4 for cell in cells)
    return is_short and (stands_out or (names_the_words and not is_plain_grid and _is_unlike(row, below)))


def _is_unlike(row: Row, below: Sequence[Row]) -> bool:
    """In "word, a unit of language" the first cell is an entry like those below it."""
    known = sum(kind_of(cell) is not None for cell in row.cells)
    longest_below = max(len(cell.split()) for other in below for cell in other.cells)
    return (known > 1 and longest_below > 1) or all(cell[0].isupper() for cell in row.cells if cell)
