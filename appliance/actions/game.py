"""The game on the table: starting it, hosting it and putting it aside."""

import threading
from collections.abc import Mapping
from typing import Any, TypedDict

from msgspec.structs import replace

from appliance.actions.on_loop import OnLoop
from appliance.actions.requests import OK, body_json
from appliance.box.disk import DiskWatch
from appliance.box.presenter import Presenter
from appliance.box.setups import setup_for_box
from appliance.box.spotlight import Spotlight
from appliance.box.state_machine import StateMachine
from appliance.classroom.requests import with_class, with_lists
from appliance.settings import Settings
from appliance.storage.classes import load_class
from appliance.storage.lessons import remembering
from appliance.storage.store import Store
from engine.api_types import Request
from engine.decoding import convert
from engine.game.commands import Command
from engine.game.setup import Lesson, Setup
from engine.game.views import BoxView
from engine.games import GAMES, named_game, new_game, settings_in_vain, spelt_out
from engine.values import Button, NotNow, Refused, is_usb
from engine.words.phonics import PRESETS

_SCORE_PATIENCE_SECONDS = 0.5


class Warnings(TypedDict):
    warnings: list[str]


def state(on_loop: OnLoop, presenter: Presenter, disk: DiskWatch, request: Request) -> BoxView:
    if awaited := on_loop.run(lambda: disk.awaited):
        # The scores that it is waiting to store are about to be shown.
        told = threading.Event()
        awaited.add_done_callback(lambda _: told.set())  # after the callback that tells the box
        told.wait(_SCORE_PATIENCE_SECONDS)
    return on_loop.run(lambda: presenter.view if request.trusted else presenter.guests_view)


def defaults(request: Request) -> object:
    """For the admin page's forms: each game's settings at their defaults, the first's presets, and those of sounds.

    A preset is as it would be for a request with the query's settings. `limits` says what has no effect where.
    """
    games = {name: spelt_out(spec.setup(game=name, players=())) for name, spec in GAMES.items()}
    usual, _ = named_game({})
    presets = {name: preset(request.arguments) for name, preset in usual.presets.items()}
    limits = {name: spec.limits for name, spec in GAMES.items()}
    return {**games, **presets, "phonics": list(PRESETS.values()), "limits": limits}


def _on_shared_buttons(setup: Setup, buttons: tuple[Button, ...]) -> Setup:
    """By default, team n has wired button n. On a box with USB buttons, it has the nth of `buttons`."""
    if setup.buttons or not any(map(is_usb, buttons)):
        return setup
    of_team: dict[Button | None, Button] = dict(enumerate(buttons))
    return replace(setup, buttons=tuple(map(of_team.get, setup.seat_buttons())))


class GameActions:
    def __init__(
        self, on_loop: OnLoop, states: StateMachine, store: Store, settings: Settings, spotlight: Spotlight
    ) -> None:
        self._on_loop, self._states, self._store = on_loop, states, store
        self._settings, self._spotlight = settings, spotlight

    def start(self, request: Request) -> object:
        plain = body_json(request)
        with self._store.editing:  # or a pupil who is deleted at this moment would be in the game
            setup, in_vain = self._setup(plain)
            game = new_game(setup)
            game.prepare()
            warnings = GAMES[game.setup.game].warnings(game.setup) if game.setup.lesson else []
            running = self._on_loop.run(lambda: self._states.start(game))
            if running.class_id:
                self._store.edit(remembering(self._store, running.class_id, plain, warnings))
        self._store.wait()
        return {"id": running.id, "warnings": in_vain}

    def check(self, request: Request) -> Warnings:
        setup, in_vain = self._setup(body_json(request))
        new_game(setup)
        return {"warnings": [*in_vain, *GAMES[setup.game].warnings(setup)]}

    def command(self, request: Request) -> object:
        plain = body_json(request)

        def obey() -> Lesson | None:
            """Gives the lesson whose ending it has undone, if any."""
            game = self._states.game
            if game is None:
                convert(plain, Command)  # a malformed command is told so, with a game or without
                raise NotNow("no game is running")
            was_over = game.phase == "over"
            game.obey(plain, self._on_loop.clock())
            self._spotlight.clear()
            return game.setup.lesson if was_over and game.phase != "over" else None

        if lesson := self._on_loop.change(obey):  # the class may have changed while the podium showed
            with self._store.editing:
                whole = load_class(self._store, lesson.class_id)
                self._on_loop.change(lambda: self._states.follow_class(whole))
        return OK

    def put_aside(self, request: Request) -> object:
        self._on_loop.change(self._states.put_aside)
        return OK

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
        plain, buttons = with_lists({**usual, **plain}, self._store), self._settings.buttons
        if plain.get("class_id") is not None:
            plain = with_class(plain, self._store, len(buttons))
        setup, known = setup_for_box(plain, self._settings.config), self._settings.usb.buttons
        for seat, button in enumerate(setup.buttons or ()):
            if is_usb(button) and button not in known:
                raise Refused(f"buttons[{seat}]: there is no button {button}")
        in_vain = settings_in_vain(setup, asked)
        return _on_shared_buttons(setup, buttons) if plain.get("shared_buttons") else setup, in_vain
