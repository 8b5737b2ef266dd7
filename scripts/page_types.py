"""Prints the JSON Schema of all that the pages receive. `make lint` checks the pages against it."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from appliance.actions.buttons import UsbList
from appliance.actions.classes import ClassList
from appliance.actions.game import Warnings
from appliance.actions.history import GameDetails, GameList
from appliance.actions.lists import ListPage, WordLists
from appliance.actions.settings import SettingsView
from appliance.actions.updates import UpdateView
from appliance.box.checkups import OwnersPin
from appliance.classroom.entries import EntryEdit
from appliance.clients import notices
from appliance.importing.rosters.roster import Roster
from appliance.importing.word_lists.word_list import WordList
from appliance.system.doctor import Diagnosis
from appliance.voice.judge import VoiceTrial
from engine.game.events import EventView
from engine.game.views import BoxView, CrowdSeat
from engine.games import GAMES

_ON_THE_SOCKET = (
    BoxView,
    CrowdSeat,
    EventView,
    OwnersPin,
    notices.Dismissed,
    notices.Frame,
    notices.HostView,
    notices.Invitation,
    notices.JoinRefused,
    notices.LateTouch,
    notices.LinkQuality,
    notices.Names,
    notices.Paired,
    notices.PickRefused,
    notices.Ping,
    notices.ScreenNumber,
    notices.SoundLevel,
    notices.Taken,
    notices.Welcome,
    notices.You,
)
_REPLIES = (
    ClassList,
    Diagnosis,
    EntryEdit,
    GameDetails,
    GameList,
    ListPage,
    Roster,
    SettingsView,
    UpdateView,
    UsbList,
    VoiceTrial,
    Warnings,
    WordList,
    WordLists,
)


def page_types() -> tuple[Any, ...]:
    return (*_ON_THE_SOCKET, *_REPLIES, *(kind for spec in GAMES.values() for kind in spec.page_types))


def structs(base: type[msgspec.Struct] = msgspec.Struct) -> Iterator[type[msgspec.Struct]]:
    for subclass in base.__subclasses__():
        yield subclass
        yield from structs(subclass)


def as_sent(schema: dict[str, Any], leave_out_defaults: set[str]) -> dict[str, Any]:
    """Turns what msgspec would accept into what it sends, which has every field unless the struct omits defaults."""
    if "prefixItems" in schema:
        return {
            "title": schema["title"],
            "type": "array",
            "items": schema["prefixItems"],
            "minItems": schema["minItems"],
        }
    if "properties" in schema and schema["title"] not in leave_out_defaults:
        return {**schema, "required": list(schema["properties"])}
    return schema


def main() -> None:
    # A field typed `object` holds something of a game's own, which any schema would describe too narrowly.
    _, components = msgspec.json.schema_components(
        page_types(), schema_hook=lambda _: {"tsType": "unknown"}, ref_template="#/definitions/{name}"
    )
    leave_out_defaults = {struct.__name__ for struct in structs() if struct.__struct_config__.omit_defaults}
    definitions = {name: as_sent(schema, leave_out_defaults) for name, schema in components.items()}
    print(json.dumps({"title": "Views", "type": "object", "definitions": definitions}, indent=1))


if __name__ == "__main__":
    main()
