"""The phones in the room: who they are, how they come back, and how far away each one is."""

import hashlib
import secrets
from collections.abc import Callable, Collection
from itertools import count

from msgspec import Struct, field

from appliance.clients.names import NameFilter, look_of
from appliance.clients.notices import HotspotKey, Invitation
from appliance.storage.notes import read_note, write_note
from appliance.storage.store import Store
from engine.ports import Peer
from engine.rate import Allowance
from engine.timing.link import Link
from engine.values import FIRST_PHONE, SECOND, Button, Nanos, NotFound, Refused, check_name
from engine.wording import say
from engine.words.names import is_rude_name, visible

MOST_PHONES = 400
LONGEST_NAME = 20
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so that a code never spells a word


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(5))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Member(Struct, omit_defaults=True):
    """With no `digest`, the host has freed the seat for another phone."""

    name: str
    digest: str
    has_left: bool = False
    """They chose to, so a reconnection does not seat them."""


class Register(Struct):
    """The stored part of the room. A button's number is never given out twice."""

    code: str = field(default_factory=_new_code)
    locked: bool = False
    next_button: Button = FIRST_PHONE
    members: dict[Button, Member] = {}


class Phone:
    """A member's present connection."""

    def __init__(self, button: Button, peer: Peer, now: Nanos) -> None:
        self.button, self.peer = button, peer
        self.link = Link()
        self.pings: dict[int, Nanos] = {}
        self.next_ping = self.last_heard = now
        self.told: object = None


class Room:
    """`address` gives where phones can reach the box, and `hotspot` is its own Wi-Fi while that is open."""

    def __init__(self, store: Store, clock: Callable[[], Nanos], address: Callable[[], str] = str) -> None:
        self._store, self._clock, self._address = store, clock, address
        self.hotspot: HotspotKey | None = None
        self.register = read_note(store, "room", Register())
        self.names = NameFilter(store)
        self.online: dict[Button, Phone] = {}
        self.last_message: dict[Button, int] = {}
        # Thirty phones may share an address, so the tight limit goes by the name that is tried.
        self._guesses = Allowance(5, 12 * SECOND)
        self._address_guesses = Allowance(120, 2 * SECOND)
        self._all_guesses = Allowance(200, SECOND)

    def save(self) -> None:
        write_note(self._store, "room", self.register)

    def show_hotspot(self, hotspot: HotspotKey | None) -> None:
        self.hotspot = hotspot

    def invitation(self) -> Invitation:
        code = None if self.register.locked else self.register.code
        return Invitation(type="invitation", code=code, address=self._address(), hotspot=self.hotspot)

    def enrol(
        self, address: str, code: str, name: str, family: bool, playing: Collection[object]
    ) -> tuple[Button, str]:
        """Gives a newcomer a button, and the token that brings them back to it."""
        register, now = self.register, self._clock()
        guesser = f"{address} {name.strip().casefold()}"
        limits = ((self._guesses, guesser), (self._address_guesses, address), (self._all_guesses, ""))
        if wait := max(allowance.wait(key, now) for allowance, key in limits):
            raise Refused(say("room.too-many-codes", seconds=wait // SECOND + 1))
        if not secrets.compare_digest(code.strip().upper().encode(), register.code.encode()):
            for allowance, key in limits:
                allowance.spend(key, now)
            raise Refused(say("room.wrong-code"))
        token, namesake = secrets.token_urlsafe(24), self.called(name)
        if namesake is not None and not register.members[namesake].digest:
            register.members[namesake].digest = _digest(token)
            self.save()
            return namesake, token
        if register.locked:
            raise Refused(say("room.locked"))
        name = self.checked_name(name, family and self.names.refuses(visible(name)))
        gone = [button for button in register.members if button not in self.online and button not in playing]
        if namesake is not None and namesake not in gone:
            raise Refused(say("room.name-taken"))
        if namesake is None and len(register.members) >= MOST_PHONES and not gone:
            raise Refused(say("room.full", count=MOST_PHONES))
        if namesake is not None or len(register.members) >= MOST_PHONES:
            del register.members[gone[0] if namesake is None else namesake]
        button = register.next_button
        register.members[button] = Member(name, _digest(token))
        register.next_button += 1
        self.save()
        return button, token

    def called(self, name: str) -> Button | None:
        """Who has this name, or one that looks like it."""
        wanted = look_of(name)
        return next((b for b, member in self.register.members.items() if look_of(member.name) == wanted), None)

    def stand_in(self, button: Button) -> str:
        """A name that nobody else has, for a phone whose own cannot be shown."""
        spare = (say("room.stand-in", number=number) for number in count(button - FIRST_PHONE + 1))
        return next(name for name in spare if self.called(name) in (None, button))

    def recognise(self, token: str) -> Button | None:
        digest = _digest(token)
        return next((button for button, member in self.register.members.items() if member.digest == digest), None)

    def member(self, button: Button) -> Member:
        if button not in self.register.members:
            raise NotFound("there is no such phone")
        return self.register.members[button]

    @staticmethod
    def checked_name(name: str, family: bool) -> str:
        check_name(" ".join(name.split()), "name")
        if not (name := visible(name)):
            raise Refused("name: a name cannot be blank")
        if len(name) > LONGEST_NAME:
            raise Refused(f"name: at most {LONGEST_NAME} letters")
        if family and is_rude_name(name):
            raise Refused(say("room.rude-name"))
        return name
