"""Recognises what stands around the words of a list: headings, titles, and a worksheet's furniture."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from appliance.importing.tables import WIDEST, Row, heading, share
from appliance.importing.word_lists.entries import is_english

Heading: TypeAlias = Literal["word", "answer", "question", "option", "clue", "language", "beside", "group"]
Kinds: TypeAlias = dict[int, Heading | None]
_HEADINGS: dict[Heading, str] = {
    "language": r"((word|wort|mot|palabra) )?(in |auf |en )?(english|spanish|french|german|italian|portuguese|dutch"
    r"|polish|russian|ukrainian|greek|latin|welsh|irish|swedish|danish|norwegian|finnish|czech|romanian|hungarian"
    r"|turkish|arabic|hebrew|hindi|urdu|chinese|mandarin|japanese|korean|vietnamese|thai|englisch|anglais|ingles"
    r"|inglese|engels|angielski|espanol|francais|deutsch|italiano|portugues|nederlands|polski|cymraeg|gaeilge|spanisch"
    r"|franzosisch|latein|hanzi|kanji|aleman|allemand|frances|espagnol|ingilizce|turkce|svenska|engelska|dansk|eng?|es"
    r"|fr|de|ru|zh|ja|jp|ko|русский|английский|日本語|[中英]文|英[语語]|한국어|영어)( words?| translation)?",
    "word": r"((spelling|vocabulary|vocab|target|key|sight|head|new|tricky|challenge) ?)?(words?|terms?)|lemma"
    r"|(key )?vocab(ulary)?|spellings?|entry|entries|front|phrases?|expressions?|word( or)? phrase|wort|worter"
    r"|vokabeln?|begriff|mots?|palabras?|parol[ae]|woord(en)?|slowo|slowka|слово|.{0,2}(单词|單字|単語|단어)",
    "option": r"(opt|opc|choice|alternativ|[选選][項项择択]|вариант)\w*( \w+){0,3}|((answer|ans) )?[a-e]",
    "answer": r"(correct|right)( (answer|ans|option|choice)s?)?( \w+)?|\w?answers?( key| index)?|ans|key|solution"
    r"|antwort|reponse|(respuesta|resposta|risposta)( correc?t+a)?|(правильный )?ответ|odpowiedz|dap an|正解|정답"
    r"|(正[确確])?答案",
    "question": r"questions?( text| max .*)?|prompt|frage|pregunta|pergunta|domanda|vraag|pytanie|cau hoi"
    r"|вопрос|問題文?|问题|[題题][目干].{0,2}|문제",
    "clue": r"(?!example|sentence)(\w+ )?(definitions?|meanings?|translations?)( \w+)?|clues?|hints?|back|def|mean"
    r"|translate|description|explanation|synonyms?|what it means|gloss|bedeutung|ubersetzung|traduction|traduccion"
    r"|definicion|significado|traduzione|vertaling|перевод|.*(意思|释义|定义|意味|解[释釋])|뜻",
    "group": r"(\w+ )?(week|list|unit|lesson|set|level|stage|phase|year|grade|term|group|chapter|column|band)"
    r"( \w+)?|day( \w+)?|(pre ?)?(primer|k|school)|kindergarten|reception|(mon|tues|wednes|thurs|fri)day"
    r"|word bank|bonus",
    "beside": r"(example|sentence).*|sample sentence|parts? of speech|pos|(word )?(type|class)|notes?|no|id"
    r"|number|tags?|category|topic|antonyms?|opposites?|pronunciation|ipa|phonetics?|gender|picture|image|audio|page"
    r"|cefr|syllables|date|rank|frequency|pinyin|romaji|reading|article|plural|difficulty|index|count|score|times"
    r"|(incorrect|wrong|false|distractor).*|look|say|cover|write|check|\w+ (try|attempt)|question (no|number|id|type)",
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
    if (numbered := re.match(r"([^\W\d_]{3,12})[ _]?\d", cell)) and kind_of(numbered[1]) == "answer":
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
    named = len({kind_of(cell) for cell in cells.values()} & {*NAMING})
    unlike = {n for n, cell in cells.items() if _stands_out(cell, [other.cell(n) for other in below if other.cell(n)])}
    if len(cells) == 1:
        is_lone = bool(below) and kind_of(row.cells[-1]) in ("word", "language")
        return is_lone or (None if unlike and len(below) > 7 else False)
    margin = 2 * len(known | unlike) - len(cells)
    if margin == len(cells) or named > 1 or (margin >= 0 and known and unlike) or (margin > 0 and named):
        return True
    is_wordy = any(cell.count(" ") > (2 if named else 1) for cell in cells.values())
    is_data = is_wordy or (not named and any(other.cell(n) == cells[n] for other in below for n in cells))
    return None if (named or margin > 0 or (unlike and margin == 0 and len(below) > 3)) and not is_data else False


def _stands_out(cell: str, column: list[str]) -> bool:
    if len(column) < 2 or len(cell) < 2 or cell in column:
        return False
    is_over_labels = len(column) > 3 and 4 * len(set(column)) <= len(column)
    return is_over_labels or any(trait(cell) and share(column[:20], trait) <= 0.1 for trait in _TRAITS)
