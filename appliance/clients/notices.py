"""The messages that the box sends on the live socket, beside the state and the events."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

import msgspec

from appliance.inputs.usb.devices import UsbEntry
from engine.api_types import Peer
from engine.timing.edge_filter import Health
from engine.timing.link import Quality
from engine.values import Button

PickState: TypeAlias = Literal["needed", "open", "settled", "between-lessons"]


def send(peer: Peer, message: object) -> None:
    peer.send(msgspec.json.encode(message).decode())


class HotspotKey(TypedDict):
    name: str
    password: str


class Invitation(TypedDict):
    """Says how to join. Anyone on the network can open `/`, so only hosts and the box's screens are told."""

    type: Literal["invitation"]
    code: str | None
    address: str
    hotspot: HotspotKey | None


class ScreenNumber(TypedDict):
    """The number that an unpaired screen shows, for the host to pair it by."""

    type: Literal["unpaired"]
    number: str


class Paired(TypedDict):
    """Gives a screen its token. From now on, a `watch` with it makes the page one of the box's screens."""

    type: Literal["paired"]
    token: str


class ButtonHealth(Health, frozen=True):
    pin: int | None


class WizardProgress(TypedDict):
    prompt: str | None
    found: list[int | None]


class PhoneEntry(TypedDict):
    """A phone in the room. It has no `error_us` or `quality` while away, and is `freed` while it awaits another."""

    button: Button
    name: str
    error_us: int | None
    quality: Quality | None
    freed: bool


class PickEntry(TypedDict):
    """A pupil who is in a lesson on devices, and the phone that has picked their name."""

    pupil: int
    name: str
    button: Button | None


class HostView(TypedDict):
    """All that only the admin page is told.

    `game` is the running game's own view for the host, and `report` says whether it has a report.
    `revision` changes whenever classes, lists, settings or history do, so that a page knows to load them again.
    So many `screens` have been paired. It `wants_screen` while another is waiting for that, and is missing something.
    """

    type: Literal["host"]
    game_id: int | None
    class_id: int | None
    game: object
    report: bool
    faults: dict[str, str]
    buttons: list[ButtonHealth]
    usb: list[UsbEntry]
    wizard: WizardProgress | None
    locked: bool
    code: str
    screens: int
    wants_screen: bool
    phones: list[PhoneEntry]
    picks: list[PickEntry] | None
    revision: int
    can_undo_restore: bool


class SoundLevel(TypedDict):
    type: Literal["level"]
    decibels: float


class Frame(TypedDict):
    """A picture of the LED display, row by row."""

    type: Literal["frame"]
    width: int
    mono: bool
    rgb: bytes


class Welcome(TypedDict):
    """Lets a phone in. `n` is the number of the last message that the box had from it."""

    type: Literal["welcome"]
    token: str
    n: int


class JoinRefused(TypedDict):
    """Turns a phone away. With `forget`, its token is no good any more."""

    type: Literal["refused"]
    why: str
    forget: NotRequired[bool]


class You(TypedDict):
    """Tells a phone who it is. `whisper` is the running game's view for it: `in_crowd`, a `CrowdSeat` or None.

    There is a `pick` in a lesson on devices. During a party, a phone that is `unseated` will not be in the next game.
    """

    type: Literal["you"]
    button: Button
    name: str
    look: int
    whisper: object
    in_crowd: NotRequired[bool]
    unseated: NotRequired[bool]
    pick: NotRequired[PickState | None]


class Names(TypedDict):
    """The screen names of the pupils who are here, from which a phone that has given the room code may pick."""

    type: Literal["names"]
    names: list[str]


class Taken(TypedDict):
    """The places in `names` of those that have been picked. They change far more often than the names do."""

    type: Literal["taken"]
    places: list[int]


class PickRefused(TypedDict):
    type: Literal["unpicked"]
    why: str


class Dismissed(TypedDict):
    type: Literal["dismissed"]
    why: str


class Ping(TypedDict):
    type: Literal["ping"]
    n: int


class LinkQuality(TypedDict):
    """Tells a phone that its link's quality has changed. One that has just joined may take it to be good."""

    type: Literal["link"]
    quality: Quality


class LateTouch(TypedDict):
    """Tells a phone that a touch took `ms` to come, and was counted as later than it says."""

    type: Literal["late"]
    ms: int
