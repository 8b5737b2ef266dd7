"""Starts a game, passes the host's commands to it, and puts it aside."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypedDict

from msgspec.structs import replace

from appliance.actions.base import Actions, route
from appliance.actions.on_loop import OnLoop
from appliance.box.highlights import Spotlight
from appliance.box.setups import setup_for_box
from appliance.classroom.requests import with_class, with_lists
from appliance.storage.classes import load_class, saving_last_lesson
from engine.api_types import Request
from engine.game.setup import Lesson, Setup
from engine.games import GAMES, default_setup, named_game, new_game, read_command, settings_in_vain, spec_of, spelt_out
from engine.values import Button, NotNow, Refused, is_usb
from engine.words.phonics import PRESETS


class Warnings(TypedDict):
    warnings: list[str]


def _on_shared_buttons(setup: Setup, buttons: tuple[Button, ...]) -> Setup:
    """Gives team n the nth of `buttons`, on a box with USB buttons. By default, it has wired button n."""
    if setup.buttons or not any(map(is_usb, buttons)):
        return setup
    of_team: dict[Button | None, Button] = dict(enumerate(buttons))
    return replace(setup, buttons=tuple(map(of_team.get, setup.seat_buttons())))


@dataclass
class GameActions(Actions):
    spotlight: Spotlight

    @route("GET /api/defaults")
    def defaults(self, request: Request) -> object:
        """Returns what the admin page's forms start from: each game's defaults, the presets, and the phonics sets.

        A preset is as it would be for a request with the query's settings. `limits` says what has no effect where.
        """
        games = {name: spelt_out(default_setup(spec)) for name, spec in GAMES.items() if not spec.variant_of}
        usual, _ = named_game({})
        presets = {name: preset(request.arguments) for name, preset in usual.presets.items()}
        limits = {
            name: [limit for own, spec in GAMES.items() if name in (own, spec.variant_of) for limit in spec.limits]
            for name in games
        }
        return {**games, **presets, "phonics": list(PRESETS.values()), "limits": limits}

    @route("POST /api/game")
    def start(self, body: Any) -> object:
        with self.store.editing:  # or a pupil who is deleted at this moment would be in the game
            setup, in_vain = self._setup(body)
            game = new_game(setup)
            warnings = spec_of(game.setup).warnings(game.setup) if game.setup.lesson else []
            running = self.loop.run(lambda: self.states.start(game))
            if running.class_id:
                self.store.edit(saving_last_lesson(self.store, running.class_id, body, warnings))
        self.store.wait()
        return {"id": running.id, "warnings": in_vain}

    @route("POST /api/game/check")
    def check(self, body: Any) -> Warnings:
        setup, in_vain = self._setup(body)
        setup.check()
        return {"warnings": [*in_vain, *spec_of(setup).warnings(setup)]}

    @route("POST /api/commands")
    def command(self, body: Any) -> None:
        def handle() -> Lesson | None:
            """Carries out the command, and returns the lesson whose ending it has undone, if any."""
            game = self.states.game
            command = read_command(body, game)
            if game is None:
                raise NotNow("no game is running")
            was_over = game.phase == "over"
            game.handle_command(command, self.runtime.clock())
            self.spotlight.clear()
            return game.setup.lesson if was_over and game.phase != "over" else None

        if lesson := self.loop.change(handle):  # the class may have changed while the podium showed
            with self.store.editing:
                whole = load_class(self.store, lesson.class_id)
                self.loop.change(lambda: self.follow_class(whole))

    @route("POST /api/game/put-aside", via=OnLoop.change)
    def put_aside(self) -> None:
        self.states.put_aside()

    def _setup(self, body: Any) -> tuple[Setup, list[str]]:
        """Fills in the preset, word lists and class that the body names, and says what it asks for in vain."""
        spec, plain = named_game(body)
        if "pupils" in plain:
            raise Refused("pupils: give class_id, and the box seats the class")
        usual: Mapping[str, Any] = {}
        if (preset := plain.pop("preset", None)) is not None:
            if not isinstance(preset, str) or preset not in spec.presets:
                raise Refused(f"preset: this game has {', '.join(spec.presets) or 'none'}")
            usual = spec.presets[preset](plain)
        asked = {name: value for name, value in plain.items() if value != usual.get(name)}
        plain, buttons = with_lists({**usual, **plain}, self.store), self.settings.buttons
        if plain.get("class_id") is not None:
            plain = with_class(plain, self.store, len(buttons))
        setup, known = setup_for_box(plain, self.settings.config), self.settings.usb.buttons
        for seat, button in enumerate(setup.buttons or ()):
            if is_usb(button) and button not in known:
                raise Refused(f"buttons[{seat}]: there is no button {button}")
        in_vain = settings_in_vain(setup, asked)
        return _on_shared_buttons(setup, buttons) if plain.get("shared_buttons") else setup, in_vain
