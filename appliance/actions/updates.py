"""Tells the box's version, and takes an update from a file or a stick."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from appliance.actions.base import Actions, read_number, route
from appliance.actions.on_loop import OnLoop
from appliance.files import MEGABYTE
from appliance.updates.home import LARGEST_RELEASE, Status
from appliance.updates.receiving import on_sticks
from appliance.updates.updater import Updater
from appliance.version import VERSION
from engine.api_types import Request
from engine.values import NotFound, NotNow, Refused, Value

LARGEST_UPLOAD = LARGEST_RELEASE + MEGABYTE
"""The limit on a body leaves room for the updater to see that a file is too large, and say so in its own words."""
_BEGINNING = 1024


class UpdateView(Status, kw_only=True):
    version: str
    possible: bool
    simulated: bool
    on_sticks: tuple[str, ...]


class StickForm(Value, frozen=True):
    name: Annotated[str, Meta(max_length=255)]


@dataclass
class UpdateActions(Actions):
    simulated: bool
    updater: Updater | None
    """The updater, which only a box with a folder for updates has."""

    @route("GET /api/version", public=True)
    def version(self) -> object:
        return {"version": VERSION, "on_trial": bool(self.updater and self.updater.status.stage == "trying")}

    @route("GET /api/update")
    def show(self) -> UpdateView:
        return UpdateView(
            **asdict(self.updater.status if self.updater else Status()),
            version=VERSION,
            possible=self.updater is not None,
            simulated=self.simulated,
            on_sticks=tuple(on_sticks(self.updater.sticks if self.updater else None)),
        )

    @route("POST /api/update/offer")
    def check_offer(self, request: Request) -> None:
        self._between_games().check_offer(request.body.read(_BEGINNING), read_number(request, "size"))

    @route("POST /api/update/file", largest_body=LARGEST_UPLOAD, bulky=True)
    def upload(self, request: Request) -> None:
        try:
            self._between_games().upload(request.body, read_number(request, "size"))
        except Refused as refusal:
            # A browser reads no reply until it has sent all.
            left = 0 if refusal.status == 413 else LARGEST_RELEASE
            while left > 0 and request.body.read(MEGABYTE // 4):
                left -= MEGABYTE // 4
            raise

    @route("POST /api/update/stick")
    def take_from_stick(self, form: StickForm) -> None:
        updater = self._between_games()
        with suppress(KeyError, OSError):
            updater.copy_from(on_sticks(updater.sticks)[form.name].open("rb"))
            return
        raise NotFound("name: no stick in the box has that file, or it cannot be read")

    @route("POST /api/update/install", via=OnLoop.run)
    def install(self) -> None:
        self._own_updater().ask()

    @route("DELETE /api/update")
    def cancel(self) -> None:
        self._own_updater().cancel()

    def _own_updater(self) -> Updater:
        if self.updater is None:
            raise NotNow("only an installed box takes updates")
        return self.updater

    def _between_games(self) -> Updater:
        """Returns the updater unless a game is on, since a large file would take the Wi-Fi and the disk from it."""
        updater = self._own_updater()
        if self.loop.run(self.is_game_on):
            raise NotNow("a game is on: pause it or put it aside before updating")
        return updater
