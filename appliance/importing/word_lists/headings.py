"""What stands above and around the words of a list: headings, titles, and a worksheet's furniture."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from appliance.importing.tables import WIDEST, Row, heading, share
from appliance.importing.word_lists.entries import is_english

Heading: TypeAlias = Literal["word", "answer", "question", "option", "clue", "language", "beside", "group"]
_HEADINGS: dict[Heading, str] = {
    "language": r"(in |word )?(english|spanish|french|german|italian|portuguese|dutch|polish|russian|ukrainian|greek"
    r"|latin|welsh|irish|swedish|danish|norwegian|finnish|czech|romanian|hungarian|turkish|arabic|hebrew|hindi|urdu"
    r"|chinese|mandarin|japanese|korean|vietnamese|thai|englisch|anglais|ingles|inglese|engels|angielski|espanol"
    r"|francais|deutsch|italiano|portugues|nederlands|polski|cymraeg|gaeilge|spanisch|franzosisch|latein|hanzi|kanji"
    r"|eng?|es|fr|de|ru|zh|ja|jp|ko|русский|английский|日本語|[中英]文|英[语語]|한국어|영어)( words?| translation)?",
    "word": r"((spelling|vocabulary|vocab|target|key|sight|head|new|tricky|challenge) ?)?(words?|terms?)|lemma"
    r"|(key )?vocab(ulary)?|spellings?|entry|entries|front|phrases?|expressions?|word( or)? phrase|wort|worter"
    r"|vokabeln?|begriff|mots?|palabras?|parol[ae]|woord(en)?|slowo|slowka|слово|.{0,2}(单词|單字|単語|단어)",
    "option": r"(option|opt|choice|opcion|alternativ)\w*( \w+){0,3}|[a-e]"
    r"|(answer|ans) [a-e]",
    "answer": r"(correct|right)( (answer|ans|option|choice)s?)?( \w+)?|answers?( key| index)?|ans|key|solution|antwort"
    r"|reponse|respuesta|resposta|risposta|ответ|答案|正解|정답",
    "question": r"questions?( text| max .*)?|prompt|frage|pregunta|pergunta|domanda|vraag|pytanie"
    r"|вопрос|問題|问题|題目|문제",
    "clue": r"(?!example|sentence)(\w+ )?(definitions?|meanings?|translations?)( \w+)?|clues?|hints?|back|def"
    r"|description|explanation|synonyms?|what it means|gloss|bedeutung|ubersetzung|traduction|traduccion|definicion"
    r"|significado|traduzione|vertaling|перевод|.*(意思|释义|定义|意味|解[释釋])|뜻",
    "group": r"(\w+ )?(week|list|unit|lesson|set|level|stage|phase|year|grade|term|group|chapter|column|band)"
    r"( \w+)?|day( \w+)?|(pre ?)?(primer|k|school)|kindergarten|reception|(mon|tues|wednes|thurs|fri)day"
    r"|word bank|bonus",
    "beside": r"(example|sentence).*|sample sentence|parts? of speech|pos|(word )?(type|class)|notes?|no|id"
    r"|number|tags?|category|topic|antonyms?|opposites?|pronunciation|ipa|phonetics?|gender|picture|image|audio|page"
    r"|cefr|syllables|date|rank|frequency|pinyin|romaji|reading|article|plural|difficulty|index|count|score"
    r"|(incorrect|wrong|false|distractor).*|look|say|cover|write|check|\w+ (try|attempt)"
    r"|question (no|number|id|type)",
}
NAMING = ("word", "answer", "question", "clue", "language")
_TITLE = re.compile(
    r"\b(spellings?|word ?(list|bank|wall)s?|words|terms in|vocab(ulary)?|homework|worksheet|glossary"
    r"|dolch|phonics|(this|next) week)\b"
)
_FIELD = r"\b(?:name|date|class|score|teacher|period|grade|marks?|total|signature|due(?: date)?|test date)"
_FORM = re.compile(rf"{_FIELD} ?(?::\s*(?:[_.…/\d]|$)|_{{2}}.*{_FIELD})|(?-i:Name: [A-Z]|(Name|Date) ?_{{2,}}$)", re.I)
ENDS_IN_NUMBER = re.compile(r"[^\W\d_] \d\d?(?:\.\d+|[A-Za-z])?$")
_TRAITS: tuple[Callable[[str], object], ...] = (
    lambda cell: re.search(r"[^\W\d_]", cell),
    lambda cell: cell[0] < "\u0370",
    lambda cell: cell.count(" ") < 2,
    lambda cell: not cell[0].islower(),
    is_english,
    ENDS_IN_NUMBER.search,
)
"""A heading usually has each of these traits, so it stands out over a column that lacks one."""


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> Heading | None:
    """Says what a cell would mean for its column, if it were a heading."""
    if re.match(r"(answer|ans|reponse|respuesta)[ _]?\d", cell, re.IGNORECASE):
        return "option"
    if not (text := heading(cell)):
        return "beside" if cell in ("#", "№") else None
    kind = next((kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, text)), None)
    return "beside" if kind == "group" and not re.search(r"\d| |^[A-Z]", cell) else kind


def is_form(text: str) -> bool:
    """Recognises a worksheet's "Name: ____  Date: ____"."""
    return bool(_FORM.match(text[:500]))


def is_title(text: str) -> bool:
    """Says whether a line of several words is about the list, and not in it."""
    if re.fullmatch(r"-[a-z]{1,4} (family|words)", text) or text.endswith(":"):
        return True
    is_named = kind_of(text) == "group" or _TITLE.search(heading(text))
    return " " in text and bool(is_named) and not (text.islower() and text.replace(" ", "").isalpha())


def is_header(row: Row, below: Sequence[Row]) -> bool | None:
    """Says whether a row is the headings, by its words and by how unlike its columns it is. None is a doubt."""
    cells = {n: cell for n, cell in enumerate(row.cells[:WIDEST]) if cell}
    known = {n for n, cell in cells.items() if kind_of(cell) or re.fullmatch(r"\w+_\w+", cell)}
    named = sum(kind_of(cell) in NAMING for cell in cells.values())
    unlike = {n for n, cell in cells.items() if _stands_out(cell, [other.cell(n) for other in below if other.cell(n)])}
    if len(cells) == 1:
        is_lone = bool(below) and kind_of(row.cells[-1]) in ("word", "language")
        return is_lone or (None if unlike and len(below) > 7 else False)
    margin = 2 * len(known | unlike) - len(cells)
    if margin == len(cells) or (known & unlike and margin >= 0) or (margin > 0 and (named or (known and unlike))):
        return True
    has_sentence = any(cell.count(" ") > 2 for cell in cells.values())
    return None if (named or margin > 0 or (unlike and margin == 0 and len(below) > 3)) and not has_sentence else False


def _stands_out(cell: str, column: list[str]) -> bool:
    if len(column) < 2 or cell in column:
        return False
    is_over_labels = len(column) > 3 and 4 * len(set(column)) <= len(column)
    return is_over_labels or any(trait(cell) and share(column[:20], trait) <= 0.1 for trait in _TRAITS)
