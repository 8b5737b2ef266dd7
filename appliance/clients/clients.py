"""Everyone on the live socket: what each may see, and what each may do."""

from typing import TYPE_CHECKING

import msgspec

from appliance import private_views
from appliance.clients.messages import Key, Message, Painted, Watch
from appliance.clients.phones import Phones, send
from engine.ports import Peer
from engine.values import Refused

if TYPE_CHECKING:
    from appliance.box.box import Box

_decode = msgspec.json.Decoder(Message).decode


def _is_trusted(peer: Peer) -> bool:
    """A page on this machine, or one that has given the PIN, may press keys, say when it painted, and see secrets."""
    return peer.local or peer.host


class Audience:
    def __init__(self, box: "Box") -> None:
        self.phones = Phones(box)
        self._box = box
        self._peers: set[Peer] = set()
        self._watching: dict[str, set[Peer]] = {"screen": set(), "admin": set(), "matrix": set()}
        self._painters: set[Peer] = set()
        self._keys: dict[Peer, set[int]] = {}
        self._state = self._frame = ""
        self._invitation: object = None

    @property
    def has_screen(self) -> bool:
        return bool(self._painters)

    @property
    def has_host(self) -> bool:
        return bool(self._watching["admin"])

    def opened(self, peer: Peer) -> None:
        self._peers.add(peer)
        peer.send(self._state)

    def closed(self, peer: Peer) -> None:
        self._peers.discard(peer)
        for peers in self._watching.values():
            peers.discard(peer)
        if peer in self._painters:
            self._painters.remove(peer)
            self._box.touch()
        for button in self._keys.pop(peer, ()):
            self._box.fingers.key(button, False)
        self.phones.closed(peer)

    def said(self, peer: Peer, text: str) -> None:
        try:
            self._heed(peer, _decode(text))
        except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
            peer.close(f"bad message: {error}")
        except Refused as error:
            peer.close(str(error))

    def show_state(self, state: str) -> None:
        self._state = state
        # The shared screen first: it is the one that people are looking at.
        for peer in (*self._painters, *(peer for peer in self._peers if peer not in self._painters)):
            peer.send(state)

    def show_private(self) -> None:
        self.phones.tell_each()
        invitation = private_views.invitation(self._box)
        if invitation != self._invitation:
            self._invitation = invitation
            for peer in list(self._painters):
                send(peer, invitation)
        self.tell_hosts(private_views.host_view(self._box) if self.has_host else None)

    def tell_hosts(self, message: object) -> None:
        for peer in list(self._watching["admin"]):
            if peer.host:
                send(peer, message)
            else:
                peer.close("the PIN has changed")

    def show_frame(self, frame: object) -> None:
        self._frame = msgspec.json.encode(frame).decode()
        for peer in list(self._watching["matrix"]):
            self._send_frame(peer)

    def _send_frame(self, peer: Peer) -> None:
        # The LEDs spell out the hotspot's password.
        if self._frame and (_is_trusted(peer) or not self._box.hotspot):
            peer.send(self._frame)

    def _heed(self, peer: Peer, message: Message) -> None:
        box = self._box
        match message:
            case Watch():
                self._watch(peer, message)
            case Painted():
                if peer in self._painters:
                    box.painted(message.stage, box.clock())
            case Key():
                if not _is_trusted(peer):
                    raise Refused("only the box's own screen and the host may press buttons")
                held = self._keys.setdefault(peer, set())
                (held.add if message.down else held.discard)(message.button)
                box.fingers.key(message.button, message.down)
            case _:
                self.phones.said(peer, message)

    def _watch(self, peer: Peer, watch: Watch) -> None:
        trusted = _is_trusted(peer)
        if watch.page == "admin" and not peer.host:
            raise Refused("the admin page needs the PIN")
        self._watching[watch.page].add(peer)
        if watch.page == "matrix":
            self._box.on_preview()
            self._send_frame(peer)
        if watch.page == "screen" and trusted:
            (self._painters.add if watch.visible else self._painters.discard)(peer)
        if trusted:
            send(peer, private_views.invitation(self._box))
            self._box.touch()
