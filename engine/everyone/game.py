"""Everyone as the box runs it: signals go to the table, and views come from it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from engine.everyone import commands, history, picking, scenario, screens
from engine.everyone.facts import Closed, EveryoneFact, Tried
from engine.everyone.ledger import Rewrite
from engine.everyone.seats import Seats
from engine.everyone.table import Table, Writing
from engine.everyone.views import EveryoneHostView, EveryoneStory, EveryoneView, OwnView
from engine.game.base import Game
from engine.game.commands import Command, Verb
from engine.game.outcomes import Outcome
from engine.game.pause import Paused
from engine.game.setup import Setup
from engine.game.views import PauseCause, PhaseName, Summary
from engine.penguin.facts import Left, Removed, Seated
from engine.penguin.phases import FaceDown, Over, Racing, Result
from engine.penguin.setup import PenguinSetup
from engine.timing.signals import Press, Signal
from engine.values import HOST_RIGHT, Button, Nanos, NotNow, Seat

_RIGHT_BUTTON: dict[type, Verb] = {FaceDown: "flip", Result: "flip", Writing: "reveal", Paused: "resume"}


class EveryoneGame(Game):
    setup: PenguinSetup

    def __init__(self, setup: PenguinSetup, facts: Sequence[EveryoneFact] = ()) -> None:
        super().__init__(setup, facts)
        self.is_crowd = setup.inputs == "devices"
        self.table = Table(setup, facts)
        self.journal = self.table.ledger.journal
        self._is_new = not facts
        self._to_tell: set[Button] = set()
        self._told_places: tuple[int, dict[int, int]] = -1, {}

    @property
    def phase(self) -> PhaseName:
        return screens.PHASE_NAMES[type(self.table.phase)]

    @property
    def revision(self) -> int:
        return self.table.revision

    def prepare(self) -> None:
        self.table.tidy()

    def start(self, now: Nanos) -> None:
        self.prepare()
        if self._is_new:
            self.table.carry_on(now)

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        self.table.advance(now, tie_window)

    def due(self) -> Nanos | None:
        return self.table.due()

    def take(self, signal: Signal) -> None:
        table, phase = self.table, self.table.phase
        if signal.button == HOST_RIGHT:
            if isinstance(signal, Press) and (verb := _RIGHT_BUTTON.get(type(phase))):
                self.command(Command(verb), signal.at)
            return
        self._to_tell.add(signal.button)
        if (seat := table.seats.at.get(signal.button)) is None:
            return
        if isinstance(signal, Press) and signal.words:
            table.unproven.discard(seat)
        if isinstance(phase, Paused):
            if not (isinstance(signal, Press) and signal.words):  # a typed word has no release
                phase.take(signal)
        elif isinstance(signal, Press):
            table.press(seat, signal)

    def shown(self, turn: int, at: Nanos) -> None:
        if isinstance(self.table.phase, Racing):
            self.table.phase.race.shown(turn, at)

    def pause(self, cause: PauseCause, now: Nanos) -> None:
        self.table.pause(cause, now)

    def command(self, command: Command, now: Nanos) -> None:
        commands.obey(self.table, command, now)

    # Coming and going

    @property
    def has_room(self) -> bool:
        return self.setup.has_room and self.is_crowd and not self.table.ledger.ended

    def join(self, name: str, button: Button, now: Nanos) -> None:
        if button not in self.table.seats.at:
            self._seat(self.setup.with_player(name, button))
        self.table.ledger.record(Seated(self.table.seats.at[button], 0))
        self._to_tell.add(button)
        self.table.count_heads()

    def leave(self, button: Button, now: Nanos) -> None:
        if (seat := self.table.seats.at.get(button)) is not None:
            self.table.ledger.record(Left(seat))
            self._to_tell.add(button)
            self.table.count_heads()

    def remove(self, seat: Seat, now: Nanos) -> None:
        table = self.table
        if seat not in table.ledger.removed:
            table.ledger.record(Left(seat))
            table.ledger.record(Removed(seat))
            table.now, table.revision = now, table.revision + 1
            table.count_heads()

    def gone(self) -> frozenset[Button]:
        return frozenset(button for seat in self.table.ledger.gone if (button := self.buttons[seat]) is not None)

    def mark_unavailable(self, buttons: frozenset[Button]) -> None:
        if buttons != self.table.seats.offline:
            self.table.seats.offline = buttons
            self.table.count_heads()

    def excuse(self, seats: tuple[Seat, ...], now: Nanos) -> None:
        self.reseat(self.setup, seats, now)

    def reseat(self, setup: Setup, away: tuple[Seat, ...], now: Nanos) -> None:
        self.change_setup(setup)
        self.table.now = now
        commands.excuse(self.table, away)

    def bind(self, seat: Seat, button: Button | None, now: Nanos) -> None:
        if not self.is_crowd:
            raise NotNow("this game is played with no devices")
        self.setup.check_seat("seat", seat)
        self._to_tell.update(one for one in (self.buttons[seat], button) if one is not None)
        buttons = [None if other == button else other for other in self.buttons]
        buttons[seat] = button
        self._seat(replace(self.setup, buttons=tuple(buttons)))
        self.table.now = now
        self.table.count_heads()

    def away(self) -> frozenset[Seat]:
        return self.table.away

    def move_answers(self, moves: Mapping[Seat, tuple[Seat, int]], from_card: int | None) -> None:
        self._read_again(picking.moving(moves, from_card, self.table.seats.side_of), moves)
        self.table.forget_visits(moves)

    def has_answered(self, seat: Seat, since: int) -> bool:
        return any(isinstance(fact, Tried) and fact.seat == seat for fact in self.table.ledger.journal[since:])

    def forget_visit(self, seat: Seat, since: int) -> bool:
        if has_cards := any(isinstance(fact, Closed) for fact in self.journal[since:]):
            self._read_again(picking.unseating(seat, since, self.table.seats.side_of), [seat])
        self.table.forget_visits([seat])
        return has_cards

    def hide_marks(self, seat: Seat, hidden: bool, since: int) -> None:
        table = self.table
        table.held_since[seat] = min(since, len(self.journal))  # a power cut may have taken the journal's end
        if hidden:
            table.unproven.add(seat)
            table.told.pop(seat, None)
        else:
            table.unproven.discard(seat)

    def change_setup(self, setup: Setup) -> None:
        assert isinstance(setup, PenguinSetup)
        self._seat(setup)
        self.table.revision += 1

    def forget_answers(self, seats: Collection[Seat]) -> None:
        self._read_again(lambda _, fact: fact.without_answers(seats), seats)

    def _read_again(self, change: Rewrite, changed: Collection[Seat]) -> None:
        table = self.table
        table.ledger = table.ledger.rewritten(change)
        self.journal = table.ledger.journal
        table.told = {seat: told for seat, told in table.told.items() if seat not in changed}
        table.revision += 1

    def _seat(self, setup: PenguinSetup) -> None:
        table = self.table
        self.setup = table.setup = setup
        table.seats = Seats(setup, table.seats.offline)
        self.buttons = table.seats.buttons

    # Views, and history

    def view(self, now: Nanos) -> EveryoneView:
        return screens.shared_view(self.table, now)

    def crowd_view(self, now: Nanos) -> EveryoneView:
        return screens.crowd_view(self.table, now)

    def host_view(self) -> EveryoneHostView:
        return screens.host_view(self.table)

    def player_view(self, button: Button) -> OwnView | None:
        seat, is_over = self.table.seats.at.get(button), isinstance(self.table.phase, Over)
        return None if seat is None else screens.own_view(self.table, seat, self._final_places() if is_over else None)

    def answered(self) -> list[Button]:
        buttons, self._to_tell = list(self._to_tell), set()
        return buttons

    def places(self) -> tuple[int, ...]:
        return screens.places(self.table)

    def _final_places(self) -> dict[int, int]:
        """They are kept, since every phone is told its own."""
        if self._told_places[0] != self.revision:
            self._told_places = self.revision, screens.told_places(self.table)
        return self._told_places[1]

    def summary(self) -> Summary:
        setup, ledger = self.setup, self.table.ledger
        scores = tuple(ledger.side_scores[side] for side in range(len(setup.sides)))
        winners = self.table.leaders() if ledger.ended else ()
        return Summary(setup.title_in_history, setup.side_names, scores, winners, bool(ledger.ended))

    def story(self) -> list[EveryoneStory]:
        return list(map(history.told, self.table.ledger.played))

    def outcomes(self) -> list[Outcome]:
        return [history.outcome(sheet, self.setup) for sheet in self.table.ledger.played]

    def scenario(self) -> dict[str, Any]:
        return scenario.written(self.table)
