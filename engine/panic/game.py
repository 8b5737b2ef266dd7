"""Panic as the box runs it: its clocks, its practice and its computer players."""

from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import field

from engine.facts import Fact, Undone
from engine.game.base import buttons_at
from engine.game.commands import Command, End, Skip
from engine.game.protocols import Joinable
from engine.game.steps import Paused, Step
from engine.panic.facts import Back, Dealt
from engine.panic.players import Computer, Freezes
from engine.panic.setup import SUITS, PanicSetup
from engine.panic.state import Moves, Standing
from engine.timing.hold import Holds
from engine.timing.signals import Input, Press, Signal
from engine.values import MILLISECOND, Button, Index, Nanos, NotNow, Seat, is_phone

_JUST_BEATEN = 1000 * MILLISECOND
"""A tap of a card that fitted this recently is slow, and not wrong."""
_PRACTICE_ROW = (6, 0, 9, 1, 4)
"""The practice's ranks above the lowest. They are out of order, so that the right card has to be looked for."""

Source = Literal["row", "waste", "flip"]


class Move(Signal, frozen=True):
    """A tap on a phone. With `card`, it counts only if that card still lies there."""

    source: Source
    slot: int = 0
    card: int | None = None


class MoveMessage(Input, frozen=True, tag="move"):
    source: Source
    slot: Index = 0
    card: Index | None = None

    def signal(self, button: Button, at: Nanos) -> Move:
        return Move(button, at, self.source, self.slot, self.card)


class Countdown(Step):
    """The cards are about to be turned up: at the start, after a pause, or after a redeal."""

    until: Nanos
    redealt: bool

    def due(self) -> Nanos:
        return self.until


class Playing(Step):
    """The race. `moves` has when each hand next flips or each computer acts, and `played` when each rank last was."""

    phase = "race"
    moves: dict[Seat, Nanos]
    freezes: Freezes
    played: dict[int, Nanos] = {}

    def due(self) -> Nanos | None:
        return min((*self.moves.values(), *self.freezes.thaws.values()), default=None)


class Practising(Step):
    """A rigged deal with no clocks, which lasts until someone has built on a stack. A hold skips it."""

    phase = "race"
    moves: Moves
    holds: Holds = field(default_factory=Holds)

    def due(self) -> Nanos | None:
        return self.holds.due()


class PanicGame(Joinable):
    setup: PanicSetup
    journal: Moves
    state: Standing

    def __init__(self, setup: PanicSetup, facts: Sequence[Fact] = ()) -> None:
        super().__init__(setup, facts)
        self.bounced: dict[Button, Move] = {}
        self.computers = {
            seat: Computer(speed, setup.chance("computer", seat, len(facts)))
            for seat, speed in enumerate(setup.computers)
            if speed
        }
        self._after_seating(0)

    @property
    def asks_for_holds(self) -> bool:
        return isinstance(self.step, Paused | Practising)

    def join(self, name: str, button: Button, now: Nanos) -> None:
        if (seat := self.buttons.index(button)) in self.state.gone - self.state.removed:
            self.journal.record(Back(seat))
            del self.computers[seat]

    def remove(self, seat: Seat, now: Nanos) -> None:
        if seat not in self.state.removed:
            self.journal.remove(seat)
            self._after_seating(now)

    def rivals(self) -> Collection[Button]:
        seats = range(len(self.buttons)) if isinstance(self.step, Countdown | Playing) else ()
        return buttons_at(self.buttons, (seat for seat in seats if seat not in self.state.gone))

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        while (due := self.due()) is not None and due <= now:
            if isinstance(self.step, Countdown):
                self.turn += 1
                self.events.post("open")
                moves = {seat: due + self._plan(seat) for seat in range(len(self.buttons))}
                self.step = Playing(moves, Freezes(self.setup.freeze_ms))
            elif isinstance(self.step, Playing):
                self._act(self.step, due)
            else:
                self.resume(due)

    def _read(self, facts: Sequence[Fact]) -> Moves:
        return Moves(self.setup, facts)

    def _deal(self) -> None:
        self.journal.deal()

    def _begin(self, now: Nanos) -> None:
        setup = self.setup
        if setup.practice and any(button is not None for button in self.buttons):
            row = [(setup.lowest + rank) * SUITS for rank in _PRACTICE_ROW]
            deck = (*row, *(card for card in reversed(setup.whole_deck()) if card not in row))
            self.step = Practising(Moves(setup, [Dealt((deck,) * len(setup.players))]))
        else:
            self.resume(now)

    def _go_on(self, now: Nanos, redealt: bool = False) -> None:
        self.step = Countdown(now + self.setup.countdown_ms * MILLISECOND, redealt)

    def _after_seating(self, now: Nanos) -> None:
        """Has the box play the cards of whoever has gone, since the others need them on the stacks."""
        for seat in self.state.gone.difference(self.computers):
            self.computers[seat] = Computer("slow", self.setup.chance("stand-in", seat, len(self.journal.facts)))
        if self.state.ended:
            self.resume(now)

    def _carry_out(self, command: Command, now: Nanos) -> None:
        match command:
            case End():
                self.journal.end()
            case Skip() if isinstance(self.step, Practising):
                self.resume(now)
            case Skip():
                raise NotNow("only the practice can be skipped")
            case _:
                super()._carry_out(command, now)

    def _undo(self, now: Nanos) -> None:
        self.journal.record(Undone())
        self.pause("host", now)

    def _play(self, signal: Signal) -> None:
        seat = self.buttons.index(signal.button)
        if isinstance(self.step, Practising):
            self._practise(self.step, seat, signal)
        elif isinstance(self.step, Playing) and seat not in self.computers and isinstance(signal, Press | Move):
            self._move(self.step, seat, signal)

    def _move(self, playing: Playing, seat: Seat, move: Press | Move) -> None:
        is_frozen = seat in playing.freezes.thaws
        if isinstance(move, Move) and move.source == "flip":
            if not is_frozen:
                self.journal.flip(seat)
        elif is_frozen:
            playing.freezes.freeze(seat, move.at)
        elif not (self._slap(playing, seat, move) if isinstance(move, Press) else self._tap(playing, seat, move)):
            playing.freezes.freeze(seat, move.at)
            self.events.post("false-start", seat)

    def _slap(self, playing: Playing, seat: Seat, press: Press) -> bool:
        """Plays the first card that fits, and says whether there was one."""
        found = self.journal.playable(seat)
        return found is not None and self._play_card(playing, seat, *found, press.at)

    def _tap(self, playing: Playing, seat: Seat, move: Move) -> bool:
        """Plays or bounces the card, and says whether it was a fair try."""
        slot = move.slot if move.source == "row" else None
        card = dict(self.state.spreads[seat].face_up()).get(slot) if move.card is None else move.card
        if self._play_card(playing, seat, slot, move.card, move.at):
            return True
        self.bounced[move.button] = move
        last = None if card is None else playing.played.get(card // SUITS)
        return last is not None and move.at - last < _JUST_BEATEN

    def _practise(self, practising: Practising, seat: Seat, signal: Signal) -> None:
        moves, played = practising.moves, len(practising.moves.state.plays)
        practising.holds.take(signal)
        if isinstance(signal, Press):
            moves.play(seat, None, (self.setup.lowest + bool(played)) * SUITS)
        elif isinstance(signal, Move) and signal.source == "row" and not moves.play(seat, signal.slot, signal.card):
            self.bounced[signal.button] = signal
        if any(len(stack) > 1 for stack in moves.state.centre.places):
            self.events.post("play", seat, sound="right")
            self.resume(signal.at)
        elif len(moves.state.plays) > played:
            self.events.post("play", seat)

    def _plan(self, seat: Seat) -> Nanos:
        if computer := self.computers.get(seat):
            centre = self.state.centre
            return computer.look(self.state.spreads[seat].face_up(), lambda card: centre.place_for(card) is not None)
        return self.setup.flip_ms * MILLISECOND

    def _act(self, playing: Playing, now: Nanos) -> None:
        playing.freezes.thaw(now)
        for seat in [seat for seat, due in playing.moves.items() if due <= now]:
            computer, button = self.computers.get(seat), self.buttons[seat]
            if self.step is not playing:
                return
            if computer and computer.plan:
                self._play_card(playing, seat, *computer.plan, now)
            elif computer or not is_phone(button):
                self.journal.flip(seat)
            playing.moves[seat] = now + self._plan(seat)

    def _play_card(self, playing: Playing, seat: Seat, slot: int | None, card: int | None, now: Nanos) -> bool:
        deals = self.state.deals
        if not self.journal.play(seat, slot, card):
            return False
        self.events.post("play", seat)
        playing.played[self.state.plays[-1].card // SUITS] = now
        if self.state.ended:
            self.resume(now)
        elif self.state.deals > deals:
            self._go_on(now, redealt=True)
        return True
