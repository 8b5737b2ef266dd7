"""A race whose claimant then answers, and is ruled right or wrong by a host."""

from abc import abstractmethod
from typing import Literal

from engine.facts import Claimed
from engine.game.commands import Command, Right, Wrong
from engine.game.race import RaceGame
from engine.game.steps import Paused, Step
from engine.game.teams import TeamSetup
from engine.game.views import News
from engine.timing.race import Race
from engine.timing.signals import Press
from engine.values import HOST_RIGHT, Nanos, NotNow, Seat


class HostedSetup(TeamSetup, frozen=True, kw_only=True, omit_defaults=True):
    """The settings of a race that always has a host, for whom the box waits as long as they like."""

    judge: Literal["host"] = "host"

    @property
    def is_hosted(self) -> bool:
        return True


class Answering(Step):
    """The claimant is answering."""

    phase = "answer"
    began: Nanos


class JudgedGame(RaceGame):
    """A race game in which a claim waits for a ruling. The claim outlasts a pause, an undo and a restart."""

    @abstractmethod
    def _ruled(self, seat: Seat, is_right: bool, now: Nanos) -> None:
        """Records a `Ruling` on this seat's answer, and goes on."""

    def _take_up(self, now: Nanos) -> None:
        if self.state.claimant is None:
            self._go_on(now)
        else:
            self._enter(Answering(now))

    def _claimed(self, seat: Seat, race: Race, now: Nanos) -> None:
        self.journal.record(Claimed(seat))
        self.resume(now)

    def _host_button_means(self, press: Press) -> Command | None:
        if isinstance(self.step, Answering) and self.setup.is_hosted:
            return Right() if press.button == HOST_RIGHT else Wrong()
        return super()._host_button_means(press)

    def _carry_out(self, command: Command, now: Nanos) -> None:
        step, seat = self.step, self.state.claimant
        if not isinstance(command, Right | Wrong):
            super()._carry_out(command, now)
            return
        if not self.setup.is_hosted:
            raise NotNow("this game has no host, so nothing is scored")
        if seat is None:
            raise NotNow("nobody is answering just now")
        ruling: Literal["right", "wrong"] = "right" if isinstance(command, Right) else "wrong"
        before = sum(self._scores())
        self.events.post(ruling, seat)
        self.step = Answering(now)  # even in a pause, from which nobody has resumed
        self._ruled(seat, ruling == "right", now)
        self.news = News(ruling, (seat,), points=sum(self._scores()) - before)
        if isinstance(step, Paused) and not self.state.ended:
            self.step = step
            self.pause(step.cause, now)
