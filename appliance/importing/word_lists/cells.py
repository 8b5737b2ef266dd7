"""Tells entries from headings and titles. Text stays as typed, but for markup and shorthand."""

import html
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from appliance.importing.tables import WIDEST, Row, heading, share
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
    r"|vokabeln?|begriff|mots?|palabras?|parol[ae]|woord(en)?|slowo|slowka|слово"
    r"|.{0,2}(单词|單字|単語|단어|词汇)( 短语)?",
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
    r"|beispiel\w*|ejemplos?|exemples?|пример|例[句文]|예문|词性|品詞|音标|ふりがな|読み|transcription"
    r"|(incorrect|wrong|false|distractor).*|look|say|cover|write|check|\w+ (try|attempt)|question (no|number|id|type)",
}
NAMING: tuple[Heading, ...] = ("word", "answer", "question", "clue", "language")
_TITLE = re.compile(
    r"\b(spellings?|word ?(list|bank|wall)s?|words|terms in|vocab(ulary)?|homework|worksheet|glossary"
    r"|dolch|phonics|(this|next) week)\b"
)
_FIELD = r"\b(?:name|date|class|score|teacher|period|grade|marks?|total|signature|due(?: date)?|test date)"
_FORM = re.compile(rf"{_FIELD} ?(?::\s*(?:[_.…/\d]|$)|_{{2}}.*{_FIELD})|(?-i:Name: [A-Z]|(Name|Date) ?_{{2,}}$)", re.I)
ENDS_IN_NUMBER = re.compile(r"[^\W\d_] \d\d?(?:\.\d+|[A-Za-z])?$")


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
    return (":" in text or "_" in text) and bool(_FORM.match(text[:500]))


def is_title(text: str) -> bool:
    """Says whether a line of several words is about the list, and not in it."""
    if re.fullmatch(r"-[a-z]{1,4} (family|words)", text) or text.endswith(":"):
        return True
    is_named = kind_of(text) == "group" or _TITLE.search(heading(text))
    return " " in text and bool(is_named) and not (text.islower() and text.replace(" ", "").isalpha())


_TRAITS: tuple[Callable[[str], object], ...] = (
    lambda cell: re.search(r"[^\W\d_]", cell),
    lambda cell: cell[0] < "\u0370",
    lambda cell: cell.count(" ") < 2,
    lambda cell: not cell[0].islower(),
    is_english,
    ENDS_IN_NUMBER.search,
)
"""A heading usually has each of these traits, so it stands out over a column that lacks one."""


def is_header(row: Row, below: Sequence[Row]) -> bool | None:
    """Says whether a row is the headings, by its words and by how unlike its columns it is. None is a doubt."""
    cells = {n: cell for n, cell in enumerate(row.cells[:WIDEST]) if cell}
    known = {n for n, cell in cells.items() if kind_of(cell) or re.fullmatch(r"\w+_\w+", cell)}
    named = len({cell if kind == "language" else kind for cell in cells.values() if (kind := kind_of(cell)) in NAMING})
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
