"""Reading lists and text, as released."""

from msgspec.structs import replace

from appliance.importing.choices import Choices
from appliance.importing.reader import read_list
from appliance.importing.rosters.roster import Roster, roster_in
from appliance.importing.word_lists.word_list import Skipped, WordList, word_list_in
from engine.reading import encoding_of
from engine.values import Refused


def read_roster(data: bytes, sheet_name: str | None = None, roles: str | None = None) -> Roster:
    return roster_in(data, Choices(sheet_name, roles))


def read_word_list(data: bytes, sheet_name: str | None = None, column: str | None = None) -> WordList:
    return _single_words(word_list_in(data, Choices(sheet_name, column)))


def read_apart(
    kind: type[Roster | WordList], data: bytes, sheet: str | None = None, columns: str | None = None
) -> Roster | WordList:
    choices = Choices(sheet, columns)
    return read_list(Roster, data, choices) if kind is Roster else _single_words(read_list(WordList, data, choices))


def _single_words(found: WordList) -> WordList:
    """These callers expect no phrase among the words, and have no way to be asked a question."""
    if found.question:
        raise Refused(f"ambiguous columns: {found.question}")
    phrases = [Skipped(word, "it is more than one word") for word in found.words if " " in word]
    return replace(found, words=[word for word in found.words if " " not in word], skipped=phrases + found.skipped)


def unicode_text(data: bytes) -> str | None:
    encoding = encoding_of(data)
    try:
        return data.decode(encoding) if encoding.startswith("utf") else None
    except UnicodeDecodeError:
        return None
