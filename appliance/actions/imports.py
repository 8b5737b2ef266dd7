"""Previews of a teacher's file. The readers are imported on first use, so that a party never pays for them."""

from appliance.actions.requests import body_bytes
from engine.ports import Request


def preview_roster(request: Request) -> object:
    from appliance.classroom.reader import read_apart
    from appliance.classroom.roster import Roster

    return read_apart(Roster, _file(request), request.arguments.get("sheet"), request.arguments.get("columns"))


def preview_words(request: Request) -> object:
    from appliance.classroom.reader import read_apart
    from appliance.classroom.word_list import WordList

    return read_apart(WordList, _file(request), request.arguments.get("sheet"), request.arguments.get("column"))


def _file(request: Request) -> bytes:
    from appliance.classroom.tables import LARGEST_FILE

    return body_bytes(request, LARGEST_FILE)
