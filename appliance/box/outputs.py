"""Connects the lamps, piezo, speaker and matrix to the box, each on a worker of its own."""

import textwrap
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from appliance.box.presenter import Presenter
from appliance.clients.clients import Clients
from appliance.clients.notices import Frame, HotspotKey
from appliance.config import Config
from appliance.inputs.usb.devices import UsbDevices
from appliance.runtime import Runtime
from engine.game.views import BoxView
from engine.wording import say
from hardware.display.panel import Panel
from hardware.inputs.usb.lamps import BuzzLamps
from hardware.sound.speaker import Speaker
from hardware.worker import Output, Worker

if TYPE_CHECKING:
    from PIL import Image

PREVIEW = Panel(kind="ws2812", width=64)
"""The display that /matrix shows when no display is set up. Any dealt word fits on it."""


def hotspot_lines(hotspot: HotspotKey | None) -> list[str]:
    return [say("led.wifi-key"), *textwrap.wrap(hotspot["password"], 4)] if hotspot else []


class Outputs:
    """Starts a worker for each output that the box has. `led_pin` gives the PIN while the LEDs should show it.

    gpiozero and Pillow are imported on the workers, so that a slow or missing library cannot hold up the start.
    """

    def __init__(
        self,
        runtime: Runtime,
        config: Config,
        presenter: Presenter,
        clients: Clients,
        pin_factory: Callable[[], Any],
        simulated: bool,
        led_pin: Callable[[], str],
        usb: UsbDevices,
    ) -> None:
        self._runtime, self._config, self._presenter, self._clients = runtime, config, presenter, clients
        self._pin_factory, self._simulated, self._led_pin, self._usb = pin_factory, simulated, led_pin, usb
        self._workers: dict[str, Worker] = {}
        if config.pins.lamps:
            self._start("lamps", self._lamps)
        if config.pins.piezo is not False:
            self._start("piezo", self._piezo)
        if config.sound.output == "speaker" or (config.sound.output == "auto" and not simulated):
            self._start("speaker", self._speaker)
        if config.matrix:
            self._start("matrix", partial(self._matrix, config.matrix))
        clients.on_preview.append(partial(self._start, "matrix", partial(self._matrix, PREVIEW)))
        usb.on_change.append(self._light_usb)

    def close(self) -> None:
        for worker in self._workers.values():
            worker.close()

    def _light_usb(self) -> None:
        """Drives the lamps of Buzz handsets, from when the first has a seat."""
        if self._usb.lamps:
            self._start("buzz-lamps", partial(BuzzLamps, lambda: self._usb.lamps))
        if worker := self._workers.get("buzz-lamps"):
            worker.show(self._presenter.view)

    def _start(self, name: str, open_output: Callable[[], Output]) -> None:
        def report(fault: str | None) -> None:
            self._runtime.post(partial(self._report, name, fault))

        if name not in self._workers:
            self._workers[name] = worker = Worker(name, open_output, report, self._presenter.view)
            self._presenter.outputs.append(worker.show)

    def _report(self, name: str, fault: str | None) -> None:
        self._runtime.faults.report(name, fault)
        if name == "matrix" and self._config.matrix:
            self._presenter.matrix_works = fault is None

    def _lamps(self) -> Output:
        factory = self._pin_factory()
        from hardware.lamps import Lamps

        return Lamps(self._config.pins.lamps, factory)

    def _piezo(self) -> Output:
        factory = self._pin_factory()
        from hardware.lamps import Piezo

        return Piezo(self._config.pins.piezo, factory)

    def _speaker(self) -> Output:
        return Speaker(self._config.sound.device)

    def _matrix(self, panel: Panel) -> Output:
        from hardware.display.matrix import Matrix, open_port

        port = None if panel is PREVIEW or self._simulated else open_port(panel)
        return Matrix(panel, port, self._written, notices=self._hotspot_lines, pin=self._led_pin)

    def _hotspot_lines(self) -> list[str]:
        return hotspot_lines(self._clients.unseen_hotspot)

    def _written(self, view: BoxView, image: "Image.Image") -> None:
        at = self._runtime.clock()
        frame = Frame(type="frame", width=image.width, mono=image.mode == "1", rgb=image.convert("RGB").tobytes())

        def announce() -> None:
            if self._config.matrix and view.game and view.game.phase == "race":
                self._presenter.painted(view.stage, at)
            self._clients.show_frame(frame, view.has_pupils)

        self._runtime.post(announce)
