"""The lobby: slap to take a seat, slap again to work the menu, hold to start."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, Literal, Self, TypeVar

from engine.game.characters import Characters
from engine.game.events import Events
from engine.game.spec import Mode, mode_title
from engine.game.teams import teams_for
from engine.game.views import LobbySeat, LobbyView
from engine.timing.hold import Holds
from engine.timing.signals import Press, Release, Signal
from engine.values import MILLISECOND, Button, Nanos, earliest, is_phone

LONGEST_TAP = 500 * MILLISECOND
LENGTHS = (20, 50, 100)
T = TypeVar("T")


def _after(choices: Sequence[T], chosen: T) -> T:
    return choices[(choices.index(chosen) + 1) % len(choices)]


def game_of(mode_id: str) -> str:
    return mode_id.partition(".")[0]


class Lobby:
    """The seats and the menu. Once someone has held their button, `wanted` has the settings of the game to start.

    `name_of` gives a button's usual name, and `can_show` says whether this box has a display for a mode. The seats of
    phones and USB buttons that are `asleep` wait for them, but they are not dealt in.
    """

    def __init__(
        self,
        name_of: Callable[[Button], str],
        length: int,
        menu: Mapping[str, Mode],
        characters: Characters | None = None,
        can_show: Callable[[str], bool] = lambda mode_id: True,
    ) -> None:
        self.seated: list[Button] = []
        self.asleep: set[Button] = set()
        self.length = self.usual_length = length
        self.wanted: dict[str, Any] | None = None
        self.events = Events()
        self.newest: Button | None = None
        self.characters = characters or Characters()
        self._usual_name, self._menu, self._can_show = name_of, menu, can_show
        self._chosen = next(iter(menu))
        self._holds = Holds()
        self._just_seated: set[Button] = set()
        self._carried_over: set[Button] = set()
        self._latest: Literal["seat", "mode", "length"] | None = None
        self._now: Nanos = 0

    @property
    def players(self) -> list[Button]:
        """The buttons that would be dealt in, in the order in which they sat down."""
        return [button for button in self.seated if button not in self.asleep]

    @property
    def mode_id(self) -> str:
        return self.mode_like(self._chosen, len(self.players))

    @mode_id.setter
    def mode_id(self, mode_id: str) -> None:
        self._chosen = mode_id

    @property
    def choosers(self) -> tuple[Button, ...]:
        """The two buttons that work the menu. One has each line, or eager slappers would never settle on anything."""
        return tuple(sorted(self.players, key=self._carried_over.__contains__)[:2])

    def name_of(self, button: Button) -> str:
        return self.characters.names.get(button) or self._usual_name(button)

    def mode_like(self, mode_id: str, players: int) -> str:
        """Returns this mode if so many can play it, or else another of its game, or else any."""
        offered = self._offered(players)
        kindred = (other for other in offered if game_of(other) == game_of(mode_id))
        return mode_id if mode_id in offered else next(kindred, offered[0])

    def fields(self, mode_id: str, names: list[str], buttons: list[Button]) -> dict[str, Any]:
        return self._menu[mode_id].fields(names, buttons, self.length)

    def reopened(self) -> Self:
        """Returns the same people and choices, with no button down: its release may have gone to a game."""
        fresh = copy(self)
        fresh.seated, fresh.wanted, fresh._holds, fresh._just_seated = list(self.seated), None, Holds(), set()
        # A phone may have been left on a table, so it must not keep the menu from those who are here.
        fresh._carried_over, fresh._latest = {button for button in self.seated if is_phone(button)}, None
        return fresh

    def seat(self, button: Button) -> None:
        self.asleep.discard(button)
        if button not in self.seated and any(len(self.seated) < mode.most for mode in self._menu.values()):
            self.characters.make_distinct(button, self.seated)
            self.seated.append(button)
            self._introduce(button)

    def unseat(self, button: Button) -> None:
        self.seated = [other for other in self.seated if other != button]
        self.asleep.discard(button)
        self._holds.down.pop(button, None)

    def doze(self, button: Button) -> None:
        """Keeps the seat of a button that has gone quiet, but ends any hold that it had begun."""
        self.asleep.add(button)
        self._holds.down.pop(button, None)

    def change_look(self, button: Button) -> None:
        self.characters.next_look(button, self.seated)
        self._introduce(button)

    def choose_mode(self, mode_id: str) -> None:
        if mode_id in self._offered(len(self.players)):
            self._chosen, self._latest, self.newest = mode_id, "mode", None
            self.events.post("menu")

    def choose_length(self, length: int) -> None:
        if length in self._lengths():
            self.length, self._latest, self.newest = length, "length", None
            self.events.post("menu")

    def start(self) -> None:
        if not self._missing():
            buttons = sorted(self.players)
            self.wanted = self.fields(self.mode_id, [self.name_of(button) for button in buttons], buttons)

    def take(self, signal: Signal) -> None:
        button = signal.button
        if isinstance(signal, Press) and button not in self.seated:
            self._just_seated.add(button)
            self.seat(button)
        elif isinstance(signal, Press) and button in self._carried_over and button not in self.choosers:
            self.seated.remove(button)
            self.seated.append(button)
            self._carried_over.remove(button)
        down_for = self._holds.take(signal) if button in self.seated and button not in self.asleep else None
        if down_for is not None and button not in self._just_seated:
            (self._slapped if down_for <= LONGEST_TAP else self._let_go)(button)
        if isinstance(signal, Release):
            self._just_seated.discard(button)

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        self._now = now
        if any(map(self._could_start, self._holds.completed(now))):
            self.start()

    def due(self) -> Nanos | None:
        too_long = (since + LONGEST_TAP for since in self._holds.down.values())
        return earliest(self._holds.due(), *(moment for moment in too_long if moment > self._now))

    def view(self, offered: list[Button]) -> LobbyView:
        mode_ids, mode_id = self._offered(len(self.players)), self.mode_id
        mode, order = self._menu[mode_id], sorted(self.players)
        sides = teams_for(len(order)) if mode.in_teams else []
        teams = {order[seat]: team for team, seats in enumerate(sides) for seat in seats}
        holding = next(filter(self._could_start, self._holds.down), None)
        seated, look_of = set(self.seated), self.characters.look_of
        return LobbyView(
            seats=tuple(
                LobbySeat(b, self.name_of(b), b in seated, look_of(b), teams.get(b), b in self.asleep)
                for b in sorted({*offered, *seated})
            ),
            modes=tuple(map(mode_title, mode_ids)),
            mode=mode_title(mode_id),
            lengths=self._lengths(),
            length=self.length,
            choosers=self.choosers,
            holding=holding,
            needs=self._missing(),
            newest=self.newest,
            mode_ids=mode_ids,
            mode_id=mode_id,
            uses_length=mode.uses_length,
            held=holding is not None and self._holds.down[holding] + LONGEST_TAP <= self._now,
            latest=self._latest,
        )

    def _offered(self, players: int) -> tuple[str, ...]:
        """Returns the modes that so many can play. An empty lobby shows what two could play."""
        all_type = is_phone(min(self.players, default=0))
        playable = ((mode_id, mode) for mode_id, mode in self._menu.items() if all_type or not mode.needs_phones)
        shown = {mode_id: mode for mode_id, mode in playable if self._can_show(mode_id)}
        suited = tuple(mode_id for mode_id, mode in shown.items() if mode.fewest <= (players or 2) <= mode.most)
        return suited or tuple(mode_id for mode_id, mode in shown.items() if players <= mode.most) or tuple(self._menu)

    def _missing(self) -> int:
        return max(0, self._menu[self.mode_id].fewest - len(self.players))

    def _could_start(self, button: Button) -> bool:
        """Says whether a hold would start a game. The first of a group often leans on the button, and wants none."""
        return not self._missing() and not (self.players == [button] and button in self._just_seated)

    def _lengths(self) -> tuple[int, ...]:
        return tuple(sorted({*LENGTHS, self.usual_length, self.length}))

    def _slapped(self, button: Button) -> None:
        choosers = self.choosers
        if choosers[:1] == (button,):
            self.choose_mode(_after(self._offered(len(self.players)), self.mode_id))
        elif choosers[1:] == (button,) and self._menu[self.mode_id].uses_length:
            self.choose_length(_after(self._lengths(), self.length))
        else:
            self.change_look(button)

    def _let_go(self, button: Button) -> None:
        """Changes a player's name and penguin, after a hold that was too short to start the game."""
        if not is_phone(button):
            taken = {self.name_of(other).casefold() for other in self.seated}
            self.characters.next_name(button, self._usual_name(button), taken)
        self.change_look(button)

    def _introduce(self, button: Button) -> None:
        self._latest, self.newest = "seat", button
        self.events.post("seat", button)
