"""Every type that a page receives. `make lint` turns them into the types that the pages are checked against."""

from typing import Any

from appliance.actions.classes import ClassList
from appliance.actions.game import Warnings
from appliance.actions.history import GameDetails, GameList
from appliance.actions.lists import ListPage, WordLists
from appliance.actions.settings import SettingsView
from appliance.actions.updates import UpdateView
from appliance.actions.usb import UsbList
from appliance.box.checkups import OwnersPin
from appliance.classroom.entries import EntryEdit
from appliance.clients import notices
from appliance.importing.rosters.roster import Roster
from appliance.importing.word_lists.word_list import WordList
from appliance.system.doctor import Diagnosis
from appliance.voice.judge import VoiceTrial
from engine.game.views import BoxView, CrowdSeat
from engine.games import GAMES

_ON_THE_SOCKET = (
    BoxView,
    CrowdSeat,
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
