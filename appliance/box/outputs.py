"""Connects the lamps, piezo, speaker and matrix to the box, each on a worker of its own."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from appliance.box.box import Box
from appliance.private_views import led_invitation
from engine.game.views import BoxView
from hardware.display.panel import Panel
from hardware.worker import Output, Worker

if TYPE_CHECKING:
    from PIL import Image

PREVIEW = Panel(kind="ws2812", width=64)
"""What /matrix shows when no display is set up. Any dealt word fits on it."""


class Outputs:
    """The drivers are imported on the workers, so that a slow import or a missing library cannot hold up the start."""

    def __init__(self, box: Box, pin_factory: Callable[[], Any]) -> None:
        self._box, self._pin_factory = box, pin_factory
        self._workers: dict[str, Worker[BoxView]] = {}
        config = box.config
        if config.pins.lamps:
            self._start("lamps", self._lamps)
        if config.pins.piezo is not False:
            self._start("piezo", self._piezo)
        if config.sound.output == "speaker" or (config.sound.output == "auto" and not box.around.simulated):
            self._start("speaker", self._speaker)
        if config.matrix:
            self._start("matrix", partial(self._matrix, config.matrix))
        box.on_preview = partial(self._start, "matrix", partial(self._matrix, PREVIEW))

    def close(self) -> None:
        for worker in self._workers.values():
            worker.close()

    def _start(self, name: str, open_output: Callable[[], Output[BoxView]]) -> None:
        if name not in self._workers:
            box = self._box
            worker = Worker(name, open_output, lambda fault: box.post(partial(self._report, name, fault)), box.view)
            self._workers[name] = worker
            box.outputs.append(worker.show)

    def _report(self, name: str, fault: str | None) -> None:
        box = self._box
        box.faults.report(name, fault)
        if name == "matrix" and box.config.matrix:
            box.matrix_works = fault is None

    def _lamps(self) -> Output[BoxView]:
        factory = self._pin_factory()
        from hardware.lamps import Lamps

        return Lamps(self._box.config.pins.lamps, factory)

    def _piezo(self) -> Output[BoxView]:
        factory = self._pin_factory()
        from hardware.lamps import Piezo

        return Piezo(self._box.config.pins.piezo, factory)

    def _speaker(self) -> Output[BoxView]:
        from hardware.sound.speaker import Speaker

        return Speaker(self._box.config.sound.device)

    def _matrix(self, panel: Panel) -> Output[BoxView]:
        from hardware.display.matrix import Matrix

        real = panel is not PREVIEW and not self._box.around.simulated
        matrix = Matrix.on_spi(panel, self._written) if real else Matrix(panel, None, self._written)
        matrix.notices = partial(led_invitation, self._box)
        return matrix

    def _written(self, view: BoxView, image: "Image.Image") -> None:
        box, at = self._box, self._box.clock()
        frame = {
            "type": "frame",
            "width": image.width,
            "mono": image.mode == "1",
            "rgb": image.convert("RGB").tobytes(),
        }

        def announce() -> None:
            if box.config.matrix and view.game and view.game.phase == "race":
                box.painted(view.stage, at)
            box.audience.show_frame(frame)

        box.post(announce)
