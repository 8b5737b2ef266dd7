"""Shows each new view: on the pages, and on the lamps, speaker and LED display."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from appliance.box.views import SharedView
from appliance.clients.clients import Clients
from appliance.clients.notices import HostView
from engine.game.base import Game
from engine.game.views import BoxView
from engine.values import Nanos


class Presenter:
    """`view` is what is on show, and each of `outputs` is given every new one."""

    def __init__(
        self,
        shared: SharedView,
        for_host: Callable[[], HostView],
        clients: Clients,
        game: Callable[[], Game | None],
        clock: Callable[[], Nanos],
    ) -> None:
        self.view = BoxView()
        self.outputs: list[Callable[[BoxView], None]] = []
        self.matrix_works = False
        self._shared, self._for_host, self._clients, self._game, self._clock = shared, for_host, clients, game, clock

    def show(self) -> None:
        clients = self._clients
        self._publish(view := self._shared.build(clients.has_screen))
        if view.game and view.game.phase == "race" and not (clients.has_screen or self.matrix_works):
            self.painted(view.stage, self._clock())
        self.show_private()

    def show_private(self) -> None:
        self._clients.phones.tell_each()
        self._clients.show_invitation()
        if self._clients.has_host:
            self._clients.tell_hosts(self._for_host())

    def show_claim_alone(self) -> None:
        """A slap that wins outright is shown at once, though its score must wait for the disk."""
        before, game = self.view.game, self._game()
        if before and before.phase == "race" and game and (after := game.view(self._clock())).claimant is not None:
            claimed = replace(before, claimant=after.claimant, lit=after.lit, cue=after.cue)
            self._publish(replace(self.view, game=claimed))

    def painted(self, stage: str, at: Nanos) -> None:
        """A display has shown this stage, so its race's times count from `at`."""
        if self.view.game and stage == self.view.stage and (game := self._game()):
            game.shown(self.view.game.turn, at)

    def _publish(self, view: BoxView) -> None:
        if view != self.view:
            self.view, self._clients.phones.stage = view, view.stage
            self._clients.show_state(msgspec.json.encode(view).decode())
            for show in self.outputs:
                show(view)
