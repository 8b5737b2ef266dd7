"""Shows each new view, and tells of each event: on the pages, and on the lamps, speaker and LED display."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from appliance.box.state_machine import StateMachine
from appliance.box.views import SharedView
from appliance.clients.clients import Clients, States, Told
from appliance.clients.notices import HostView
from appliance.runtime import Runtime
from engine.game.base import Game
from engine.game.events import Event, EventName, EventView, describe, with_one_sound
from engine.game.protocols import is_crowd
from engine.game.race import RaceGame
from engine.game.views import BoxView
from engine.values import MILLISECOND, Nanos, is_phone

TALLY_EVERY = 200 * MILLISECOND
"""While a crowd answers, the screen and the host are brought up to date this often."""
_LARGE_ROOM = 60
"""In a room with more phones than this, their coming and going waits for the next tally too."""
_UNSCORED: tuple[EventName, ...] = ("open", "false-start", "dead-heat", "claim")
"""These events tell of no score, so they need not wait for the disk."""


class Presenter:
    """Holds the `view` that is on show, and the `guests_view`, which has no pupil in it.

    Each of `outputs` is given every new view, with the event whose sound goes with it, if there is one.
    """

    def __init__(
        self,
        shared: SharedView,
        for_host: Callable[[], HostView],
        clients: Clients,
        box: StateMachine,
        runtime: Runtime,
    ) -> None:
        self.view = self.guests_view = BoxView()
        self.outputs: list[Callable[[BoxView, EventView | None], None]] = []
        self.matrix_works = False
        self._shared, self._for_host, self._clients, self._box = shared, for_host, clients, box
        self._runtime, self._clock = runtime, runtime.clock
        self._revision: tuple[Game, int] | None = None
        self._buttons: object = None
        self._told: dict[object, tuple[object, Told]] = {}
        self._tally_is_due = False
        self._started: Game | None = None
        """The game that has had its `game-start`, and not yet its `game-over`."""

    def show_answers_alone(self) -> bool:
        """Replies to those of a crowd who have answered. Says whether all else can wait for the next tally."""
        game, phones = self._box.game, self._clients.phones
        if not is_crowd(game):
            return False
        answered = game.answered()
        if self._revision != (game, game.revision):
            return False
        phones.tell(answered)
        are_only_answers = answered and game.buttons is self._buttons
        if self._tally_is_due or not (are_only_answers or phones.count > _LARGE_ROOM):
            return False
        self._runtime.timers.at(self._clock() + TALLY_EVERY, "tally", self._ask_for_tally, keep_earlier=True)
        return True

    def show(self) -> None:
        clients, was_due, before = self._clients, self._tally_is_due, self._revision
        self._tally_is_due = False
        self._runtime.timers.cancel("tally")
        if self._started not in (None, self._box.game):
            self._end_unfinished()
        self._publish(view := self._shared.build(clients.has_screen), self._read_events())
        if view.game and view.game.phase == "race" and not (clients.has_screen or self.matrix_works):
            self.painted(view.stage, self._clock())
        if was_due and before and before == self._revision:  # each phone has had its own news already
            clients.phones.offer_names()
            self._tell_screens_and_hosts()
        else:
            self._show_private()

    def _show_private(self) -> None:
        self._clients.phones.tell_each()
        self._tell_screens_and_hosts()

    def show_claim_alone(self) -> None:
        """Shows at once a slap that wins outright, though its score must wait for the disk."""
        before, game = self.view.game, self._box.game
        if not (before and before.phase == "race" and game) or game is not self._started or is_crowd(game):
            return
        if (after := game.view(self._clock())).claimant is not None:
            claimed = replace(before, claimant=after.claimant, lit=after.lit)
            self._publish(replace(self.view, game=claimed), game.events.read(only=_UNSCORED))

    def painted(self, stage: str, at: Nanos) -> None:
        """Notes that a display has shown this stage, so that its race's times count from `at`."""
        if self.view.game and stage == self.view.stage and isinstance(game := self._box.game, RaceGame):
            game.shown(self.view.game.turn, at)

    def _tell_screens_and_hosts(self) -> None:
        self._clients.show_invitation()
        if self._clients.has_host:
            self._clients.tell_hosts(self._for_host())

    def _ask_for_tally(self) -> None:
        self._tally_is_due = True
        self._runtime.redraw()

    def _end_unfinished(self) -> None:
        """Tells listeners of a game that was replaced or put aside, so that no light of theirs stays on."""
        if game := self.view.game:
            over = EventView("game-over", title=game.title, calm=game.calm)
            self._clients.show(None, [(over, over)])
        self._started = None

    def _read_events(self) -> list[Event]:
        """Returns what has happened in whatever is on. What happened in the lobby behind a game is dropped."""
        game, in_lobby = self._box.game, self._box.lobby.events.read()
        if game is None:
            return in_lobby
        events = game.events.read()
        if not self._started and game.phase != "over" and Event("game-start") not in events:
            events.insert(0, Event("game-start"))  # the host has undone the ending
        for event in events:
            if event.name in ("game-start", "game-over"):
                self._started = game if event.name == "game-start" else None
        return events

    def _described(self, event: Event) -> tuple[EventView, EventView]:
        """Returns an event as the box's screens may see it, and as guests may."""
        game = self._box.game
        in_teams = game is not None and game.setup.side_names != game.setup.players
        whole = describe(event, self.view, in_teams)
        return whole, describe(event, self.guests_view, in_teams) if self.view.has_pupils else whole

    def _publish(self, view: BoxView, events: list[Event]) -> None:
        game, is_news = self._box.game, view != self.view
        self.view = view
        self._clients.phones.show_stage(view.stage)
        self._revision, self._buttons = ((game, game.revision), game.buttons) if is_crowd(game) else (None, None)
        states = None
        if is_news or is_crowd(game):
            self.guests_view = self._shared.for_guests(view)
            states = self._states(game)
        told = [self._described(event) for event in with_one_sound(events)]
        if states or told:
            self._clients.show(states, told)
        heard = next((whole for whole, _ in told if whole.sound), None)
        for show in self.outputs if is_news or heard else ():
            show(view, heard)

    def _states(self, game: Game | None) -> States:
        view, guests_view, before, self._told = self.view, self.guests_view, self._told, {}

        def told(audience: object, shown: BoxView, news: object = None) -> Told:
            """Encodes a state, which keeps its version while `news`, or else all that is shown, stays the same."""
            was, last = before.get(audience, (None, None))
            state = Told(
                msgspec.json.encode(shown).decode(), last.version if last and was == (news or shown) else object()
            )
            self._told[audience] = news or shown, state
            return state

        whole, is_lesson = told("whole", view), game is not None and game.setup.lesson is not None
        if is_crowd(game):
            # It changes only with the card. Its clock is always fresh for a newcomer, but that is no news to the rest.
            door = view.door and replace(view.door, waiting=(), unnamed=0)
            around = replace(guests_view, game=None, spotlight=None, door=door)
            shown = self._shared.for_guests(replace(around, game=game.crowd_view(self._clock())))
            crowd = told("crowd", shown, (self._revision, around))
            return States(
                whole, crowd if is_lesson else whole if guests_view is view else told("guests", guests_view), crowd
            )
        guests = whole if guests_view is view else told("guests", guests_view)
        seats = enumerate(game.buttons) if game and is_lesson else ()
        own = {b: view.game.seen_from(seat) for seat, b in seats if view.game and is_phone(b)}
        return States(whole, guests, guests, {b: told(b, replace(guests_view, game=part)) for b, part in own.items()})
