"""Decides what each peer on the live socket may see, and what each may do."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import msgspec
from msgspec import Struct

from appliance.clients.messages import ANY_MESSAGE, Choose, Join, Key, Message, Painted, Rejoin, Watch
from appliance.clients.notices import Frame, HotspotKey, Invitation, send
from appliance.clients.phones import Phones
from appliance.clients.room import Room
from appliance.clients.screens import Screens
from appliance.runtime import Runtime
from engine.api_types import Peer
from engine.game.events import EventView
from engine.game.lobby import Lobby
from engine.values import Button, Nanos, Refused

_decode = msgspec.json.Decoder(ANY_MESSAGE).decode


class Told(Struct, frozen=True):
    """A state as it is sent. A peer is sent it again only when its `version` is another object."""

    text: str
    version: object


class States(Struct, frozen=True):
    """The state for each kind of peer. A phone whose button is in `seated` gets that one."""

    whole: Told
    guests: Told
    phones: Told
    seated: Mapping[Button, Told] = {}


class Clients:
    """All the peers on the live socket.

    `key` works a button for a page, `painted` is told when a screen has shown a stage, and `choose` works the lobby's
    menu for a touchscreen.
    """

    def __init__(
        self,
        runtime: Runtime,
        room: Room,
        phones: Phones,
        key: Callable[[Button, bool], None],
        painted: Callable[[str, Nanos], None],
        choose: Callable[[Callable[[Lobby], None]], None],
    ) -> None:
        self._choose = choose
        self.phones, self.screens = phones, Screens(room, runtime.redraw)
        self.on_preview: list[Callable[[], None]] = []
        """Each of these is called when a page asks for the LED display."""
        self._runtime, self._room, self._key, self._painted = runtime, room, key, painted
        self._peers: dict[Peer, object] = {}
        """Every peer is here, with the version of the state that it has."""
        self._watching: dict[str, set[Peer]] = {page: set() for page in ("screen", "admin", "matrix", "overlay")}
        self._listeners: set[Peer] = set()
        """The peers that have asked for events."""
        self._painters: set[Peer] = set()
        self._keys: dict[Peer, set[int]] = {}
        self._states = States(nothing := Told("", None), nothing, nothing)
        self._frame = self._guests_frame = ""
        self._invitation: Invitation | None = None

    @property
    def has_screen(self) -> bool:
        return bool(self._painters)

    @property
    def own_screens(self) -> list[Peer]:
        """The screens on this machine, which is to say its television."""
        return [peer for peer in self._painters if peer.local]

    @property
    def has_host(self) -> bool:
        return bool(self._watching["admin"])

    @property
    def unseen_hotspot(self) -> HotspotKey | None:
        """The hotspot's key while there is no screen, and only the LED display can tell people."""
        return None if self.has_screen else self._room.hotspot

    def opened(self, peer: Peer) -> None:
        self._peers[peer] = None
        self._send_state(peer)

    def closed(self, peer: Peer) -> None:
        self._peers.pop(peer, None)
        self.screens.closed(peer)
        if peer in self._watching["admin"]:
            self._runtime.redraw()
        for peers in (*self._watching.values(), self._listeners):
            peers.discard(peer)
        if peer in self._painters:
            self._painters.remove(peer)
            self._runtime.redraw()
        for button in self._keys.pop(peer, ()):
            self._key(button, False)
        self.phones.closed(peer)

    def said(self, peer: Peer, text: str) -> None:
        try:
            self._handle(peer, _decode(text))
        except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
            peer.close(f"bad message: {error}")
        except Refused as error:
            peer.close(str(error))

    def show(self, states: States | None, events: Sequence[tuple[EventView, EventView]]) -> None:
        """Sends any new states, and then the events, each of which comes whole and as guests may see it.

        Listeners get every event. A phone gets those that play its own call.
        """
        self._states = states or self._states
        # The shared screen comes first: it is the one that people are looking at.
        for peer in (*self._painters, *self._listeners.difference(self._painters)):
            self._send_state(peer)
            for whole, for_guests in events if peer in self._listeners else ():
                send(peer, whole if self._is_trusted(peer) and self.phones.button_of(peer) is None else for_guests)
        for peer in list(self._peers):
            self._send_state(peer)
        for _, event in events:
            phone = None if event.call is None or event.button is None else self._room.online.get(event.button)
            if phone and phone.peer not in self._listeners:
                send(phone.peer, event)

    def _is_trusted(self, peer: Peer) -> bool:
        """Says whether a peer is a host or one of the box's screens, which may see pupils and the room code."""
        return peer.local or peer.host or peer in self.screens

    def _send_state(self, peer: Peer) -> None:
        states = self._states
        if (button := self.phones.button_of(peer)) is not None:
            told = states.seated.get(button, states.phones)
        elif any(peer in peers for peers in self._watching.values()):
            told = states.whole if self._is_trusted(peer) else states.guests
        elif peer in self._listeners:
            return
        elif peer.host:
            told = states.whole
        else:  # also a page on the box that has not said what it is, which may yet join as a pupil
            told = states.guests
        if self._peers.get(peer, told.version) is not told.version:
            self._peers[peer] = told.version
            peer.send(told.text)

    def show_invitation(self) -> None:
        invitation = self._room.invitation()
        if invitation != self._invitation:
            self._invitation = invitation
            for peer in list(self._painters):
                send(peer, invitation)

    def tell_hosts(self, message: object) -> None:
        for peer in list(self._watching["admin"]):
            if peer.host:
                send(peer, message)
            else:
                peer.close("the PIN has changed")

    def show_frame(self, frame: Frame, has_pupils: bool) -> None:
        """Sends the LEDs to /matrix. Guests get them dark if they could spell a pupil's name or the hotspot's key."""
        self._frame = self._guests_frame = msgspec.json.encode(frame).decode()
        if has_pupils or self._room.hotspot:
            self._guests_frame = msgspec.json.encode({**frame, "rgb": bytes(len(frame["rgb"]))}).decode()
        for peer in list(self._watching["matrix"]):
            self._send_frame(peer)

    def _send_frame(self, peer: Peer) -> None:
        if self._frame:
            peer.send(self._frame if self._is_trusted(peer) else self._guests_frame)

    def _handle(self, peer: Peer, message: Message) -> None:
        match message:
            case Watch():
                self._watch(peer, message)
            case Painted():
                if peer in self._painters:
                    self._painted(message.stage, self._runtime.clock())
            case Key():
                if not self._is_trusted(peer):
                    raise Refused("only the box's own screen and the host may press buttons")
                if not (peer.local or peer.host):
                    return  # a paired screen only shows: keys could rule on an answer, or ask for the PIN
                held = self._keys.setdefault(peer, set())
                (held.add if message.down else held.discard)(message.button)
                self._key(message.button, message.down)
            case Choose() if peer in self._painters:
                self._choose(message.carry_out)
            case _:
                self.phones.said(peer, message)
                if isinstance(message, Join | Rejoin):
                    self._send_state(peer)
                    self._peers[peer] = None  # a crowd's state may have an old clock, so the next is sent too

    def _watch(self, peer: Peer, watch: Watch) -> None:
        if watch.page == "admin" and not peer.host:
            raise Refused("the admin page needs the PIN")
        self.screens.recognise(peer, watch.token)
        if watch.page == "events":
            self._listeners.add(peer)
            return
        trusted = self._is_trusted(peer)
        self._watching[watch.page].add(peer)
        self._send_state(peer)
        if watch.page == "overlay":
            return  # it may be on a stream, so it is not told the room code
        if watch.page == "matrix":
            for start in self.on_preview:
                start()
            self._send_frame(peer)
        if watch.page == "screen" and trusted:
            (self._painters.add if watch.visible else self._painters.discard)(peer)
        if trusted:
            send(peer, self._room.invitation())
            self._runtime.redraw()
        else:
            self.screens.offer_number(peer)


class SteppingSockets:
    """Passes the socket's messages to the box. `run` does a task and then a step, so each has its effect at once."""

    def __init__(self, clients: Clients, run: Callable[[Callable[[], object]], None]) -> None:
        self._clients, self._run = clients, run

    def opened(self, peer: Peer) -> None:
        self._clients.opened(peer)

    def said(self, peer: Peer, text: str) -> None:
        self._run(partial(self._clients.said, peer, text))

    def closed(self, peer: Peer) -> None:
        self._run(partial(self._clients.closed, peer))
