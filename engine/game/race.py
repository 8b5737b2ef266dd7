"""The base of a game of races: the wait, the buttons opening, false starts, dead heats and the claim."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import ClassVar

from engine.facts import Excused, Fact
from engine.game.base import buttons_at
from engine.game.commands import Command, Excuse, Flip
from engine.game.protocols import Joinable, PlayedByClass
from engine.game.setup import Setup
from engine.game.steps import FaceDown, Over, Paused, Racing, Step, Waiting
from engine.game.teams import TeamSetup
from engine.game.views import ClockView, News, PauseCause, RaceGameView, RaceHostView, Side, SidePlayer
from engine.timing.facts import Raced
from engine.timing.race import Race, RaceView, race_view
from engine.timing.signals import WIRED_WINDOW, Edge, Press, Signal
from engine.values import HOST_RIGHT, MILLISECOND, SECOND, Button, Nanos, NotNow, Seat, earliest


class RaceGame(Joinable, PlayedByClass):
    """A game in which the buttons open, and the first to press claims something.

    `news` is what has just happened. The last race is `trailing` while it notes late presses for its photo finish.
    """

    setup: TeamSetup
    trail: ClassVar[Nanos] = 1 * SECOND
    """How long a race notes late presses."""

    def __init__(self, setup: TeamSetup, facts: Sequence[Fact] = ()) -> None:
        super().__init__(setup, facts)
        self.now: Nanos = 0
        self.news: News | None = None
        self.last_race: Raced | None = None
        self.trailing: Race | None = None
        self._trail_ends: Nanos = 0
        self._tie_window = WIRED_WINDOW
        self._played: Nanos = self.state.played_ms * MILLISECOND
        self._running_since: Nanos | None = None

    @property
    def race(self) -> Race | None:
        """The race that is open, or is about to be."""
        return self.step.race if isinstance(self.step, Waiting | Racing) else None

    @property
    def has_room(self) -> bool:
        return self.setup.has_room and not self.state.ended

    def time_played(self, now: Nanos) -> Nanos:
        """Returns how long the game has run, without its pauses."""
        return self._played + (0 if self._running_since is None else now - self._running_since)

    def too_early(self) -> dict[Seat, Nanos]:
        """Returns who is paying for a false start, and until when."""
        return {seat: end for seat, end in race.lockouts().items() if end > self.now} if (race := self.race) else {}

    def photo_finish(self, raced: Raced) -> RaceView:
        """Returns a race of this game with its late presses."""
        if self.trailing and self.trailing.turn == raced.turn:
            return race_view(raced, self.trailing.timings(), self.setup)
        return race_view(raced, self.state.trails.get(raced.turn, raced).timings, self.setup)

    def open_race(self, now: Nanos) -> None:
        """Opens the buttons after a random wait."""
        self._enter(Waiting(self._new_race(now)))

    # What the box tells it

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        self._note_time(now, tie_window)
        match self.step:
            case Waiting(race) if now >= race.flip:
                self._open_buttons(race)
            case Racing(race) if race.is_decided(now, tie_window):
                self._end_race(race, race.called_at(now))
            case _:
                super().advance(now, tie_window)

    def due(self) -> Nanos | None:
        return earliest(self._step_due(), self._trail_ends) if self.trailing else self._step_due()

    def pause(self, cause: PauseCause, now: Nanos) -> None:
        self._played, self._running_since = self.time_played(now), None
        super().pause(cause, now)

    def join(self, name: str, button: Button, now: Nanos) -> None:
        if button not in self.buttons:
            self.reseat(self.setup.with_player(name, button), tuple(sorted(self.state.excused)), now)
        super().join(name, button, now)
        self._after_seating(now)

    def reseat(self, setup: Setup, away: tuple[Seat, ...], now: Nanos) -> None:
        self._take_seats(setup)
        self._excuse(away, now)

    def rivals(self) -> Collection[Button]:
        return buttons_at(self.buttons, race.playing) if (race := self.race) else ()

    def shown(self, turn: int, at: Nanos) -> None:
        """Notes that people could first see this turn's signal at `at`."""
        if isinstance(self.step, Racing):
            self.step.race.shown(turn, at)

    def trace(self, edge: Edge) -> None:
        """Notes a raw edge, for the record only."""
        for race in (self.trailing, self.race):
            if race and (seat := self._seat_in(race.playing, edge.button)) is not None:
                race.trace(seat, edge)

    def lost_events(self, now: Nanos) -> None:
        """Runs the race again, because some presses may be missing."""
        if self.race:
            self.open_race(now)
            self.news = News("rerun")

    def view(self, now: Nanos) -> RaceGameView:
        """Returns the sides, the clock and the last race, which the pages can draw with no folder for the game."""
        setup, scores, last = self.setup, self._scores(), self.last_race
        claimant = self._claimant(last) if last and self.phase == "result" else None
        claimant = self.state.claimant if self.phase == "answer" else claimant
        lit = self._racing() if claimant is None else [claimant]
        return RaceGameView(
            **self._common_fields(),
            claimant=claimant,
            lit=buttons_at(self.buttons, lit or [seat for side in self._winners() for seat in setup.sides[side]]),
            players=self._players(),
            sides=tuple(map(Side, setup.side_names, scores)),
            clock=self._race_clock(now),
            news=self.news,
            lesson=setup.class_id is not None,
            race=None if setup.calm else self._last_finish(),
        )

    def host_view(self) -> RaceHostView:
        return RaceHostView(can_undo=self.journal.last_ruling is not None, race=self._last_finish())

    # What a game writes, and what it may override

    @abstractmethod
    def _claimed(self, seat: Seat, race: Race, now: Nanos) -> None:
        """Goes on from a race that this seat has won."""

    def _unclaimed(self, now: Nanos) -> None:
        """Goes on from a race whose clock ran out."""
        self.resume(now)

    def _racers(self) -> tuple[Seat, ...]:
        """Returns whose buttons count in the next race. After a dead heat, only those who tied run again."""
        tied = self.last_race.first if self.last_race and self._claimant(self.last_race) is None else ()
        here = tuple(seat for seat in range(len(self.buttons)) if seat not in self.state.away)
        return tuple(seat for seat in tied if seat in here) or here

    def _step_due(self) -> Nanos | None:
        match self.step:
            case Waiting(race):
                return race.flip
            case Racing(race):
                return earliest(race.due(self._tie_window), *self.too_early().values())
            case step:
                return step.due()

    def _go_on(self, now: Nanos) -> None:
        self.open_race(now)

    def _play(self, signal: Signal) -> None:
        if not isinstance(signal, Press) or signal.words:
            return
        if self.trailing:
            self._add_press(self.trailing, signal)
        match self.step:
            case Waiting(race, forgives) if signal.at - race.opened >= forgives:
                if (seat := self._add_press(race, signal)) is not None:
                    self.events.post("false-start", seat)
            case Racing(race):
                self._press_in_race(race, signal)
            case _:
                pass

    def _press_in_race(self, race: Race, press: Press) -> None:
        """Takes a press while the buttons are open."""
        self._add_press(race, press)

    def _open_buttons(self, race: Race) -> None:
        self._enter(Racing(race))
        self.events.post("open")

    def _end_race(self, race: Race, now: Nanos) -> None:
        self._close_trail()
        self.journal.record(raced := race.result())
        self.last_race, self.trailing, self._trail_ends = raced, race, now + self.trail
        if not raced.first:
            self._unclaimed(now)
        elif (seat := self._claimant(raced)) is None:
            self.news = News("heat", raced.first)
            self.events.post("dead-heat")
            self.open_race(now)
        else:
            self.news = None
            self.events.post("claim", seat)
            self._claimed(seat, race, now)
        self._stop_if_ended(now)

    def _claimant(self, raced: Raced) -> Seat | None:
        """Returns who has claimed in a race that somebody ran, or None for a dead heat."""
        return raced.first[0] if len(raced.first) == 1 else None

    def _host_button_means(self, press: Press) -> Command | None:
        is_flip = isinstance(self.step, FaceDown) and press.button == HOST_RIGHT
        return Flip() if is_flip else super()._host_button_means(press)

    def _carry_out(self, command: Command, now: Nanos) -> None:
        match command:
            case Flip() if isinstance(self.step, FaceDown):
                self.open_race(now)
            case Flip() if isinstance(self.step, Paused):
                raise NotNow("the game is paused: resume it first")
            case Flip():
                raise NotNow("there is nothing to flip just now")
            case Excuse(seats):
                self._excuse(seats, now)
            case _:
                super()._carry_out(command, now)

    def _excuse(self, away: tuple[Seat, ...], now: Nanos) -> None:
        self._note_absent(away)
        self._after_seating(now)

    def _after_seating(self, now: Nanos) -> None:
        """Starts the wait again if it has yet to let a newcomer in."""
        if isinstance(self.step, Waiting) and self.step.race.playing != self._racers():
            self.open_race(now)

    def _enter(self, step: Step) -> None:
        if isinstance(step, Paused | Over):
            self._close_trail()
        self.step = step

    # For a game's own use

    def _new_race(self, now: Nanos, at_once: bool = False) -> Race:
        self._start_clock(now)
        self.turn += 1
        return Race(self.setup, self.turn, self._racers(), now, at_once)

    def _players(self) -> tuple[SidePlayer, ...]:
        setup, scores = self.setup, self._scores()
        states = dict.fromkeys(self._racers(), "playing") | dict.fromkeys(self.too_early(), "early")
        barred = "watching" if self.news and self.news.what == "heat" else "missed"
        return tuple(
            SidePlayer(
                name=name,
                score=scores[setup.side_of(seat)],
                button=self.buttons[seat],
                side=setup.side_of(seat),
                state="away" if seat in self.state.away else states.get(seat, barred),
            )
            for seat, name in enumerate(setup.players)
        )

    def _racing(self) -> list[Seat]:
        """Returns whose buttons count just now. Their lamps come on as the buttons open, so they are a signal too."""
        early = self.too_early()
        return [seat for seat in self.step.race.playing if seat not in early] if isinstance(self.step, Racing) else []

    def _last_finish(self) -> RaceView | None:
        return self.photo_finish(self.last_race) if self.last_race else None

    def _note_time(self, now: Nanos, tie_window: Nanos) -> None:
        self.now, self._tie_window = now, tie_window
        if self.trailing and now >= self._trail_ends:
            self._close_trail()

    def _race_clock(self, now: Nanos) -> ClockView | None:
        if isinstance(step := self.step, Racing) and (length := self.setup.clocks.race):
            return ClockView.between(step.race.flip, step.race.flip + length * MILLISECOND, now)
        return None

    def _start_clock(self, now: Nanos) -> None:
        if self._running_since is None:
            self._running_since = now

    def _note_absent(self, away: tuple[Seat, ...]) -> None:
        """Records that these players are absent, and that all others are here."""
        for seat in away:
            self.setup.check_seat("seats", seat)
        if frozenset(away) != self.state.excused:
            self.journal.record(Excused(away))

    def _take_seats(self, setup: Setup) -> None:
        """Takes a setup with more seats or other teams. A journal reads the same with those."""
        assert isinstance(setup, type(self.setup))
        self.setup = setup
        self.journal = self._read(self.journal.facts)

    def _seat_in(self, seats: Sequence[Seat], button: Button) -> Seat | None:
        """Returns which of these seats has the button. A team's shared one belongs to whoever is racing."""
        return next((seat for seat in seats if self.buttons[seat] == button), None)

    def _add_press(self, race: Race, press: Press) -> Seat | None:
        if (seat := self._seat_in(race.playing, press.button)) is not None:
            race.add(seat, press)
        return seat

    def _close_trail(self) -> None:
        if self.trailing:
            self.journal.record(self.trailing.trail())
            self.trailing = None
