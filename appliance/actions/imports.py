"""Previews of a teacher's file. The readers are imported on first use, so that a party never pays for them."""

from appliance.actions.requests import body_bytes
from engine.api_types import Request


def preview_roster(request: Request) -> object:
    from appliance.importing.choices import choices_in
    from appliance.importing.reader import read_as_json
    from appliance.importing.rosters.roster import Roster

    return read_as_json(Roster, _file(request), choices_in(request.arguments))


def preview_words(request: Request) -> object:
    from appliance.importing.choices import choices_in
    from appliance.importing.reader import read_as_json
    from appliance.importing.word_lists.word_list import WordList

    return read_as_json(WordList, _file(request), choices_in(request.arguments))


def _file(request: Request) -> bytes:
    from appliance.importing.tables import LARGEST_FILE

    return body_bytes(request, LARGEST_FILE)
