"""Decides who may join or leave the running game, and who is in the next one."""

from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from appliance.box.setups import PupilAt, with_pupils
from appliance.storage.games import RunningGame
from engine.game.base import Game
from engine.game.lobby import Lobby
from engine.game.protocols import Joinable, gone_buttons, is_crowd
from engine.game.views import LobbySeat, SeatingView
from engine.timing.hold import LONG_HOLD, Holds
from engine.timing.signals import Press, Signal
from engine.values import SECOND, Button, Nanos, is_phone
from engine.wording import say

LEAVING_HOLD = 5 * SECOND
_MOST_NAMED = 12


def is_hosted(running: RunningGame) -> bool:
    return running.game.setup.is_hosted or running.class_id is not None


def waits_for_host(running: RunningGame) -> bool:
    game = running.game
    return is_hosted(running) or (game.phase == "paused" and game.view(0).paused_by == "host")


def take_out_removed(game: Game, now: Nanos) -> None:
    """Takes out of the game each player whose name has been removed."""
    for seat, name in enumerate(game.setup.players):
        if name == say("name.removed") and isinstance(game, Joinable):
            game.remove(seat, now)


class Seating:
    """The buttons that are `present` in a game, and those that are `waiting` for the next.

    A player who completes one of `holds` leaves. Anyone else who does stops the game, so that the box asks.
    """

    def __init__(self, running: RunningGame) -> None:
        self._running, self._game = running, running.game
        self.present = {button for button in self._game.buttons if button is not None} - gone_buttons(self._game)
        self.waiting: list[Button] = []
        self.holds = Holds(LEAVING_HOLD)

    def take(self, signal: Signal) -> bool:
        """Follows a signal, and says whether it ends a slap by someone who is not playing."""
        is_player = signal.button in self.present
        if isinstance(signal, Press) and is_player and not self._may_leave():
            return False
        down_for = self.holds.take(signal)
        return down_for is not None and down_for < LONG_HOLD and not is_player

    def has_left(self, button: Button) -> bool:
        return button not in self.present and not is_hosted(self._running) and button in gone_buttons(self._game)

    def admit(self, button: Button, lobby: Lobby, pupil_at: PupilAt, now: Nanos) -> None:
        """Seats a button in this game if no host runs it and it has room, and otherwise in the next."""
        running, game = self._running, self._game
        if button in self.present:
            return
        can_play = is_phone(button) or not is_crowd(game)  # a wired button cannot type
        if is_hosted(running) or not (
            isinstance(game, Joinable) and (button in game.buttons or (game.has_room and can_play))
        ):
            if button not in self.waiting and not running.class_id:
                self.waiting.append(button)
            return
        if button not in game.buttons:
            lobby.characters.make_distinct(button, [other for other in game.buttons if other is not None])
        game.join(lobby.name_of(button), button, now)
        game.setup = with_pupils(game.setup, pupil_at)
        self.present.add(button)
        running.save(with_summary=True)

    def leave(self, button: Button, now: Nanos) -> None:
        self.waiting = [other for other in self.waiting if other != button]
        if button in self.present:
            if isinstance(self._game, Joinable) and not is_hosted(self._running):
                self._game.leave(button, now)
            self.present.remove(button)
            self.holds.down.pop(button, None)

    def due(self, now: Nanos) -> Nanos | None:
        moments = (since + length for since in self.holds.down.values() for length in (LONG_HOLD, LEAVING_HOLD))
        return min((moment for moment in moments if moment > now), default=None)

    def view(self, lobby: Lobby, offered: Collection[Button], now: Nanos) -> SeatingView:
        game, present = self._game, self.present
        if is_hosted(self._running):
            return SeatingView()
        holding = [button for button, since in self.holds.down.items() if since + LONG_HOLD <= now]
        return replace(
            _waiting_view(self.waiting, lobby, {}),
            free=() if is_crowd(game) else tuple(button for button in offered if button not in present),
            open=isinstance(game, Joinable) and game.has_room,
            leaving=next((game.buttons.index(button) for button in holding if button in present), None),
            stopping=not present.issuperset(holding) and not waits_for_host(self._running),
        )

    def _may_leave(self) -> bool:
        return isinstance(self._game, Joinable) and not (is_hosted(self._running) or self._game.asks_for_holds)


def in_rematch(players: Collection[Button], lobby: Lobby) -> list[Button]:
    """Returns the box's own buttons among these players, and the phones that are seated and awake."""
    wired = (button for button in players if not is_phone(button) and button not in lobby.asleep)
    return sorted({*wired, *filter(is_phone, lobby.players)})


def rematch_view(running: RunningGame, players: Collection[Button], lobby: Lobby) -> SeatingView:
    if is_hosted(running):
        return SeatingView()
    seats = zip_longest(running.game.buttons, running.game.setup.players, running.game.setup.pupils)
    names = {button: name for button, name, pupil in seats if not pupil}
    return _waiting_view(in_rematch(players, lobby), lobby, names)


def _waiting_view(coming: Sequence[Button], lobby: Lobby, names: Mapping[Button | None, str]) -> SeatingView:
    look_of, named = lobby.characters.look_of, coming[:_MOST_NAMED]
    waiting = tuple(LobbySeat(b, names.get(b) or lobby.name_of(b), True, look_of(b)) for b in named)
    return SeatingView(seats_latecomers=True, waiting=waiting, unnamed=len(coming) - len(named))
