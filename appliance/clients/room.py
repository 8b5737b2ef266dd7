"""Keeps the phones in the room: who they are, what they may be called, and how they come back."""

import hashlib
import re
import secrets
from collections.abc import Callable, Collection, Iterable
from functools import cache, lru_cache
from itertools import count

from msgspec import Struct, field

from appliance.classroom.classes import screen_names
from appliance.clients.notices import HotspotKey, Invitation
from appliance.storage.classes import load_classes
from appliance.storage.key_values import read_value, write_value
from appliance.storage.store import Store, Unreadable
from engine.api_types import Peer
from engine.games import MENU
from engine.rate import Allowance
from engine.timing.edge_filter import LONG_AGO
from engine.timing.link import Link, Quality
from engine.values import FIRST_PHONE, SECOND, Button, Nanos, NotFound, Refused, check_name
from engine.wording import say
from engine.words import names
from engine.words.names import visible

MOST_PHONES = 400
LONGEST_NAME = 20
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so that a code never spells a word
_REMEMBERED = 2048

look_of = lru_cache(_REMEMBERED)(names.look_of)
_seems_rude = lru_cache(_REMEMBERED)(names.is_rude_name)


def is_placeholder(name: str) -> bool:
    """Says whether the box shows this where it has no player's name to show, as it does "Nobody" and "Pupil 3"."""
    number = "".join(re.findall(r"\d", name))
    numbered = (say(key, number=number) for key in ("name.pupil", "name.team") if number)
    return look_of(name) in map(look_of, (say("name.removed"), say("name.nobody"), *numbered))


class NameFilter:
    """Refuses rude names. A name on one of the box's class lists is a real child's, whatever it looks like."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._revision: int | None = None
        self._pupils: frozenset[str] = frozenset()

    def refuses(self, name: str) -> bool:
        return _seems_rude(name) and name.casefold() not in self._pupils_names()

    def _pupils_names(self) -> frozenset[str]:
        """Returns every pupil's names. They are read only for a name that seems rude, and once for each edit."""
        if self._revision != self._store.revision:
            try:
                self._revision, classes = self._store.revision, load_classes(self._store)
            except Unreadable:
                return self._pupils
            known = [name for whole in classes for name in screen_names(whole.pupils)]
            known += [name for whole in classes for pupil in whole.pupils for name in (pupil.first, pupil.name)]
            self._pupils = frozenset(name.casefold() for name in known)
        return self._pupils


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(5))


@cache
def _robot_names() -> frozenset[str]:
    """Returns the names of whoever is seated beside someone who plays alone."""
    games = (mode.fields([""], [0], 1) for mode in MENU.values() if mode.fewest == 1)
    return frozenset(name for game in games for name in game["players"] if name)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Pick(Struct, frozen=True, omit_defaults=True):
    """The pupil that a phone is. It was picked, or last answered for, in the game `lesson`.

    That game's answers under this name are this phone's from the place `since` in its journal.
    """

    class_id: int
    pupil: int
    lesson: int
    has_answered: bool = False
    since: int = 0


class Member(Struct, omit_defaults=True):
    """A phone that has joined the room. With no `digest`, the host has freed its seat for another phone."""

    name: str
    digest: str
    has_left: bool = False
    """Says whether they chose to leave, in which case a reconnection does not seat them."""
    pick: Pick | None = None


class Register(Struct):
    """The stored part of the room. A button's number is never given out twice.

    `screens` has a digest of the token of each screen that the host has paired.
    """

    code: str = field(default_factory=_new_code)
    locked: bool = False
    next_button: Button = FIRST_PHONE
    members: dict[Button, Member] = {}
    screens: list[str] = []


class Phone:
    """A member's present connection."""

    def __init__(self, button: Button, peer: Peer, now: Nanos) -> None:
        self.button, self.peer = button, peer
        self.link = Link()
        self.pings: dict[int, Nanos] = {}
        self.pinged_at, self.last_heard = LONG_AGO, now
        self.quality: Quality = "good"
        self.released_at = LONG_AGO
        self.told: object = None
        self.offered: tuple[object, object] = (None, None)

    def unanswered_for(self, now: Nanos) -> Nanos:
        """Returns how long the phone's oldest ping has waited."""
        return now - next(iter(self.pings.values()), now)


class Room:
    """The members of the room, and those that are `online`.

    `address` gives where phones can reach the box, and `hotspot` is its own Wi-Fi while that is open. No phone may take
    one of `button_names`.
    """

    def __init__(
        self,
        store: Store,
        clock: Callable[[], Nanos],
        address: Callable[[], str],
        button_names: Callable[[], Iterable[str]],
    ) -> None:
        self._store, self._clock, self._address, self._button_names = store, clock, address, button_names
        self.hotspot: HotspotKey | None = None
        self.register = read_value(store, "room", Register())
        self.names = NameFilter(store)
        self.online: dict[Button, Phone] = {}
        self._digest_at: dict[str, str] = {}
        self.last_message: dict[Button, int] = {}
        # Thirty phones may share an address, so the tight limit goes by the name that is tried.
        self._guesses = Allowance(5, 12 * SECOND)
        self._address_guesses = Allowance(120, 2 * SECOND)
        self._all_guesses = Allowance(200, SECOND)

    def save(self) -> None:
        write_value(self._store, "room", self.register)

    def show_hotspot(self, hotspot: HotspotKey | None) -> None:
        self.hotspot = hotspot

    def invitation(self) -> Invitation:
        code = None if self.register.locked else self.register.code
        return Invitation(type="invitation", code=code, address=self._address(), hotspot=self.hotspot)

    def enrol(
        self, name: str, family: bool, playing: Collection[object], replacing: Button | None = None
    ) -> tuple[Button, str]:
        """Gives a newcomer a button, and the token that brings them back to it.

        A member who is changing their name gives the button that they are `replacing`, and is not locked out.
        """
        if (freed := self.freed_for(name)) is not None:
            return freed, self._new_token(freed)
        if replacing is None:
            self.check_unlocked()
        name = self.checked_name(name)
        if family and self.names.refuses(name):
            raise Refused(say("room.rude-name"))
        if self.is_reserved(name):
            raise Refused(say("room.name-reserved"))
        if (namesake := self.called(name)) is not None and namesake != replacing:
            if namesake in self.online or namesake in playing:
                raise Refused(say("room.name-taken"))
            del self.register.members[namesake]
        return self.add(name, playing)

    def note_address(self, address: str, button: Button) -> None:
        """Remembers a phone by its address, but only on the box's hotspot, where an address is sure to be one phone."""
        if self.hotspot and self._address().startswith(f"http://{address.rpartition('.')[0]}."):
            self._digest_at[address] = self.register.members[button].digest

    def take_back(self, address: str, code: str, name: str) -> tuple[Button, str] | None:
        """Gives a phone's real browser the seat that it took in its sign-in window, which closed with the token."""
        if not (self.hotspot and (digest := self._digest_at.get(address))):
            return None
        for button, member in self.register.members.items():
            if member.digest == digest and (look_of(name) == look_of(member.name) if name else member.pick):
                self.check_code(address, code, name)
                return button, self._new_token(button)
        return None

    def check_code(self, address: str, code: str, name: str) -> None:
        now, limits = self._clock(), [(self._address_guesses, address), (self._all_guesses, "")]
        if name:
            limits.append((self._guesses, f"{address} {name.strip().casefold()}"))
        if wait := max(allowance.wait(key, now) for allowance, key in limits):
            raise Refused(say("room.too-many-codes", seconds=wait // SECOND + 1))
        if not secrets.compare_digest(code.strip().upper().encode(), self.register.code.encode()):
            for allowance, key in limits:
                allowance.spend(key, now)
            raise Refused(say("room.wrong-code"))

    def check_unlocked(self) -> None:
        if self.register.locked:
            raise Refused(say("room.locked"))

    def add(self, name: str | None, playing: Collection[object]) -> tuple[Button, str]:
        """Adds a member. In a full room, the oldest one that is neither here nor `playing` makes way."""
        register = self.register
        if len(register.members) >= MOST_PHONES:
            gone = next((b for b in register.members if b not in self.online and b not in playing), None)
            if gone is None:
                raise Refused(say("room.full", count=MOST_PHONES))
            del register.members[gone]
        button = register.next_button
        register.members[button] = Member(name or self.stand_in(button), "")
        register.next_button += 1
        return button, self._new_token(button)

    def freed_for(self, name: str) -> Button | None:
        """Returns the button that the host has freed for the next phone with this name."""
        namesake = self.called(name)
        return namesake if namesake is not None and not self.register.members[namesake].digest else None

    def _new_token(self, button: Button) -> str:
        token = secrets.token_urlsafe(24)
        self.register.members[button].digest = digest_of(token)
        self.save()
        return token

    def called(self, name: str) -> Button | None:
        """Returns the member who has this name, or one that looks like it."""
        wanted = look_of(name)
        return next((b for b, member in self.register.members.items() if look_of(member.name) == wanted), None)

    def is_reserved(self, name: str) -> bool:
        """Says whether the box itself uses this name, as it does for a button or a robot."""
        return is_placeholder(name) or look_of(name) in map(look_of, (*self._button_names(), *_robot_names()))

    def pupil_of(self, button: Button) -> int | None:
        member = self.register.members.get(button)
        return member.pick.pupil if member and member.pick else None

    def pupil_at(self, button: Button | None, name: str) -> int | None:
        """Says which pupil has this phone, or else which of those whose phones are here has this name."""
        members = self.register.members
        if button is not None and button in members:
            return self.pupil_of(button)
        here = (members[other] for other in self.online)
        return next((one.pick.pupil for one in here if one.pick and look_of(one.name) == look_of(name)), None)

    def stand_in(self, button: Button) -> str:
        """Returns a name that nobody else has, for a phone whose own cannot be shown."""
        spare = (say("room.stand-in", number=number) for number in count(button - FIRST_PHONE + 1))
        return next(name for name in spare if self.called(name) in (None, button))

    def recognise(self, token: str) -> Button | None:
        digest = digest_of(token)
        return next((button for button, member in self.register.members.items() if member.digest == digest), None)

    def member(self, button: Button) -> Member:
        if button not in self.register.members:
            raise NotFound("there is no such phone")
        return self.register.members[button]

    @staticmethod
    def checked_name(name: str) -> str:
        if not visible(name):
            raise Refused(say("room.blank-name"))
        check_name(" ".join(name.split()), "name")
        name = visible(name)
        if len(name) > LONGEST_NAME:
            raise Refused(f"name: at most {LONGEST_NAME} letters")
        return name
