"""Buzzer as the box runs it: signals go to the table, and views come from it."""

from collections.abc import Collection, Sequence
from typing import Any

from engine.buzzer import commands, history, screens
from engine.buzzer.facts import BuzzerFact, Removed
from engine.buzzer.phases import Answering, Asking, Open, Waiting
from engine.buzzer.setup import BuzzerSetup
from engine.buzzer.table import Table
from engine.buzzer.views import BuzzerHostView, BuzzerNews, BuzzerStory, BuzzerView
from engine.buzzer.writing import as_scenario
from engine.decoding import convert
from engine.game.awards import places_by
from engine.game.base import Game
from engine.game.commands import Command, Verb
from engine.game.pause import Paused
from engine.game.setup import Setup
from engine.game.views import PauseCause, PhaseName, Summary
from engine.journal import Began
from engine.timing.facts import Raced
from engine.timing.hold import Holds
from engine.timing.race import Race, RaceView
from engine.timing.signals import Edge, Press, Signal
from engine.values import HOST_RIGHT, HOST_WRONG, SECOND, Button, Nanos, Seat, earliest

FINISH_HOLD = 5 * SECOND
"""There is no last card, so a hold ends the game: of any player's button with no host, or else of the host's Wrong."""
_DOUBLE_TAP = 1 * SECOND


class BuzzerGame(Game):
    setup: BuzzerSetup
    finish_hold = FINISH_HOLD

    def __init__(self, setup: BuzzerSetup, facts: Sequence[BuzzerFact] = ()) -> None:
        super().__init__(setup, facts)
        self.table = Table(setup, facts)
        self.journal = self.table.ledger.journal
        self._is_new = not facts
        self._holds = Holds(self.finish_hold)

    @property
    def phase(self) -> PhaseName:
        return screens.PHASE_NAMES[type(self.table.phase)]

    def prepare(self) -> None:
        if not self.journal:
            self.table.ledger.record(Began())

    def start(self, now: Nanos) -> None:
        self.prepare()
        if self._is_new:
            self.table.carry_on(now)

    def take(self, signal: Signal) -> None:
        phase, from_host = self.table.phase, signal.button in (HOST_RIGHT, HOST_WRONG)
        if not from_host and signal.button not in self.buttons:
            return
        if from_host == self.setup.is_hosted and not (isinstance(signal, Press) and self.phase in ("paused", "over")):
            self._holds.take(signal)
        if from_host:
            if isinstance(signal, Press) and (verb := self._host_button_means(signal)):
                commands.obey(self.table, Command(verb), signal.at)
        elif isinstance(phase, Paused):
            phase.take(signal)
        elif isinstance(signal, Press) and not signal.words:
            self.table.press(signal)

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        self.table.advance(now, tie_window)
        if held := self._holds.completed(now):
            # Both of the host's buttons together switch the box off, and the game is there when it comes back.
            if HOST_RIGHT not in (*held, *self._holds.down) and self.phase not in ("paused", "over"):
                self.table.end(now)
            self._holds.down.clear()

    def due(self) -> Nanos | None:
        return earliest(self.table.due(), self._holds.due())

    def rivals(self) -> Collection[Button]:
        """The host may open the buttons at any moment, with no wait in which a radio could wake."""
        table = self.table
        seats = () if self.phase in ("paused", "over") else table.race.playing if table.race else table.seats_in()
        return {button for seat in seats if (button := table.buttons[seat]) is not None}

    def open_race(self) -> Race | None:
        return phase.race if isinstance(phase := self.table.phase, Open) else None

    def pause(self, cause: PauseCause, now: Nanos) -> None:
        self.table.pause(cause)

    @property
    def has_room(self) -> bool:
        return self.setup.has_room

    @property
    def asks_for_holds(self) -> bool:
        """A long hold ends this game, so nobody is told that it would only take them out of it."""
        return True

    def join(self, name: str, button: Button, now: Nanos) -> None:
        if button not in self.buttons:
            self.reseat(self.setup.with_player(name, button), (), now)

    def reseat(self, setup: Setup, away: tuple[Seat, ...], now: Nanos) -> None:
        assert isinstance(setup, BuzzerSetup)
        table, before = self.table, (self.table.ledger.here, self.buttons)
        table.reseat(setup, away)
        self.setup, self.buttons, self.journal = table.setup, table.buttons, table.ledger.journal
        if isinstance(table.phase, Waiting | Open) and before != (table.ledger.here, self.buttons):
            table.open_soon(now)  # or a newcomer's button would be dead until someone else had slapped

    def excuse(self, seats: tuple[Seat, ...], now: Nanos) -> None:
        self.reseat(self.setup, seats, now)

    def remove(self, seat: Seat, now: Nanos) -> None:
        ledger = self.table.ledger
        if seat not in ledger.removed:
            ledger.record(Removed(seat))
            self.excuse(tuple(set(range(len(self.buttons))).difference(*ledger.here)), now)

    def places(self) -> tuple[int, ...]:
        ledger = self.table.ledger
        return places_by([(ledger.is_removed(side), -score) for side, score in enumerate(ledger.standing.scores)])

    def obey(self, plain: Any, now: Nanos) -> None:
        match plain:
            case {"do": "worth"}:
                commands.set_worth(self.table, convert(plain, commands.SetWorth))
            case {"do": "correct"}:
                commands.correct_score(self.table, convert(plain, commands.CorrectScore))
            case _:
                super().obey(plain, now)

    def command(self, command: Command, now: Nanos) -> None:
        commands.obey(self.table, command, now)

    def change_setup(self, setup: Setup) -> None:
        super().change_setup(setup)
        self.table.setup = self.setup

    def trace(self, edge: Edge) -> None:
        if (race := self.table.race) and (seat := self.table.seat_at(edge.button)) is not None:
            race.trace(seat, edge)

    def shown(self, turn: int, at: Nanos) -> None:
        if isinstance(self.table.phase, Open):
            self.table.phase.race.shown(turn, at)

    def lost_events(self, now: Nanos) -> None:
        if isinstance(self.table.phase, Waiting | Open):
            self.table.open_soon(now)
            self.table.news = BuzzerNews("rerun")

    def view(self, now: Nanos) -> BuzzerView:
        return screens.shared_view(self.table, now)

    def host_view(self) -> BuzzerHostView:
        return screens.host_view(self.table)

    def summary(self) -> Summary:
        return history.summary(self.setup, self.table.ledger)

    def story(self) -> BuzzerStory:
        return history.told(self.setup, self.table.ledger)

    def race(self, turn: int) -> RaceView | None:
        raced = next((fact for fact in self.journal if isinstance(fact, Raced) and fact.turn == turn), None)
        return history.race_told(raced, self.setup, self.table.ledger) if raced else None

    def scenario(self) -> dict[str, Any]:
        return as_scenario(self.setup, self.table.ledger)

    def _host_button_means(self, press: Press) -> Verb | None:
        right = press.button == HOST_RIGHT
        match self.table.phase:
            case Answering() if self.setup.is_hosted:
                return "right" if right else "wrong"
            case Asking() if right:
                return "flip"
            case Paused() if right:
                return "resume"
            case Open(race) if not right and press.at - race.flip >= _DOUBLE_TAP:
                return "skip"
            case _:
                return None
