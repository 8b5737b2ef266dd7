"""The box's version, and updating it."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta
from msgspec.structs import asdict

from appliance.actions.on_loop import OnLoop
from appliance.actions.requests import OK, form, number
from appliance.box.state_machine import StateMachine
from appliance.files import MEGABYTE
from appliance.updates.home import LARGEST_RELEASE, Status
from appliance.version import VERSION
from engine.api_types import Request
from engine.values import NotFound, NotNow, Refused, Value

if TYPE_CHECKING:
    from appliance.updates.updater import Updater

LARGEST_UPLOAD = LARGEST_RELEASE + MEGABYTE
"""With room for the updater to see that a file is too large, and say so in its own words."""
_BEGINNING = 1024


class UpdateView(Status, kw_only=True):
    version: str
    possible: bool
    simulated: bool
    on_sticks: tuple[str, ...]


class _OnStick(Value, frozen=True):
    name: Annotated[str, Meta(max_length=255)]


class UpdateActions:
    """`updater` is None unless the box has a folder for updates."""

    def __init__(self, on_loop: OnLoop, states: StateMachine, simulated: bool, updater: "Updater | None") -> None:
        self._on_loop, self._states, self._simulated, self._updater = on_loop, states, simulated, updater

    def version(self, request: Request) -> object:
        return {"version": VERSION, "on_trial": bool(self._updater and self._updater.status.stage == "trying")}

    def check_offer(self, request: Request) -> object:
        self._between_games().check_offer(request.body.read(_BEGINNING), number(request, "size"))
        return OK

    def show(self, request: Request) -> object:
        return UpdateView(
            **asdict(self._updater.status if self._updater else Status()),
            version=VERSION,
            possible=self._updater is not None,
            simulated=self._simulated,
            on_sticks=tuple(self._on_sticks()),
        )

    def upload(self, request: Request) -> object:
        try:
            self._between_games().upload(request.body, number(request, "size"))
        except Refused as refusal:
            # A browser reads no reply until it has sent all.
            left = 0 if refusal.status == 413 else LARGEST_RELEASE
            while left > 0 and request.body.read(MEGABYTE // 4):
                left -= MEGABYTE // 4
            raise
        return OK

    def take_from_stick(self, request: Request) -> object:
        name, updater = form(request, _OnStick).name, self._between_games()
        with suppress(KeyError, OSError):
            updater.copy_from(self._on_sticks()[name].open("rb"))
            return OK
        raise NotFound("name: no stick in the box has that file, or it cannot be read")

    def install(self, request: Request) -> object:
        self._on_loop.run(self._own_updater().ask)
        return OK

    def cancel(self, request: Request) -> object:
        self._own_updater().cancel()
        return OK

    def _on_sticks(self) -> dict[str, Path]:
        from appliance.updates.receiving import on_sticks

        return on_sticks(self._updater.sticks if self._updater else None)

    def _own_updater(self) -> "Updater":
        if self._updater is None:
            raise NotNow("only an installed box takes updates")
        return self._updater

    def _between_games(self) -> "Updater":
        """A large file would take the Wi-Fi and the disk from the players."""
        updater = self._own_updater()
        if self._on_loop.run(lambda: (game := self._states.game) and game.phase not in ("paused", "over")):
            raise NotNow("a game is on: pause it or put it aside before updating")
        return updater
