"""Starting a game, and hosting it."""

import threading
from concurrent.futures import Future
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from appliance.classroom import classes, lists
from appliance.desk.call import OK, Call
from appliance.inputs.virtual import TAP
from appliance.lifecycle import setup_for_box
from engine.game.commands import Command
from engine.game.spec import Setup
from engine.games import GAMES, new_game
from engine.reading import convert
from engine.values import HOST_WRONG, MILLISECOND, WIRED_BUTTONS, Button, NotNow, Refused, StoredId, Value

CLASSROOM: dict[str, Any] = {
    "judge": "host",
    "family": True,
    "hints": True,
    "length": 32,
    "clocks": {"race": 30_000, "answer": 5000, "two_part_answer": 7000, "three_words": 10_000, "result": 3000},
}
_LISTS = {"card_list": "card_words", "only_list": "only_words", "extra_list": "extra_words"}


class Tap(Value, frozen=True):
    seat: int | None = None
    button: Annotated[int, Meta(ge=HOST_WRONG, lt=WIRED_BUTTONS)] | None = None
    hold_ms: Annotated[int, Meta(ge=1, le=10_000)] = TAP // MILLISECOND


def state(call: Call) -> object:
    if awaited := call.on_loop(lambda: call.box.awaited):
        # The scores that it is waiting to store are about to be shown.
        told = threading.Event()
        awaited.add_done_callback(lambda _: told.set())
        told.wait(0.5)
    return call.on_loop(lambda: call.box.view)


def _setup(call: Call) -> Setup:
    """The body, with a class and word lists that it names filled in."""
    plain = call.plain()
    if isinstance(plain, dict):
        plain = dict(plain)
        if "pupils" in plain:
            raise Refused("pupils: give class_id, and the box seats the class")
        if (preset := plain.pop("preset", None)) not in (None, "classroom"):
            raise Refused('preset: the only one is "classroom"')
        if preset:
            plain = {**CLASSROOM, **({"length": 500} if plain.get("minutes") else {}), **plain}
        for field, target in _LISTS.items():
            if (list_id := plain.pop(field, None)) is not None:
                plain[target] = lists.words_of(call.store, _checked(field, list_id, StoredId | str))
        if (class_id := plain.get("class_id")) is not None:
            whole = classes.load_class(call.store, _checked("class_id", class_id, StoredId))
            plain |= classes.seating(whole, len(call.box.config.pins.buttons))
    return setup_for_box(plain, call.box.config)


def _checked(field: str, value: object, kind: Any) -> Any:
    try:
        return convert(value, kind)
    except Refused as error:
        raise Refused(f"{field}: {error}") from None


def start_game(call: Call) -> object:
    game = new_game(_setup(call))
    game.prepare()
    return {"id": call.change(lambda: call.box.lifecycle.seat(game)).id}


def check_game(call: Call) -> object:
    setup = _setup(call)
    new_game(setup)
    return {"warnings": GAMES[setup.game].warnings(setup)}


def command(call: Call) -> object:
    order = call.json(Command)

    def obey() -> None:
        call.sitting().game.command(order, call.box.clock())
        call.box.spotlight = None

    call.change(obey)
    return OK


def put_aside(call: Call) -> object:
    call.change(call.box.lifecycle.put_aside)
    return OK


def press(call: Call) -> object:
    box, tap = call.box, call.json(Tap)
    if not box.around.simulated:
        raise NotNow("these are real buttons: only a box started with --sim has simulated ones")
    done: Future[object] = Future()
    call.on_loop(lambda: box.fingers.tap(_button(call, tap), tap.hold_ms * MILLISECOND, lambda: done.set_result(OK)))
    return call.result(done)


def _button(call: Call, tap: Tap) -> Button:
    if tap.seat is None:
        if tap.button is None:
            raise Refused("seat: say which seat to press")
        return tap.button
    sitting, view = call.box.floor.sitting, call.box.view.game
    wired: tuple[Button | None, ...] = tuple(range(len(call.box.config.pins.buttons)))
    buttons = sitting.game.buttons if sitting else wired
    if view and view.phase == "over":
        buttons += wired[len(buttons) :]
    if not 0 <= tap.seat < len(buttons):
        raise Refused(f"seat: unknown seat {tap.seat}; the seats are 0 to {len(buttons) - 1}")
    button = buttons[tap.seat]
    if button is None or button >= WIRED_BUTTONS:
        raise Refused(f"seat: seat {tap.seat} has no wired button")
    return button


def defaults(call: Call) -> object:
    """Every setting of each game at its default, for the admin page's forms."""

    def spelt_out(value: object) -> object:
        if isinstance(value, msgspec.Struct):
            return {name: spelt_out(inner) for name, inner in msgspec.structs.asdict(value).items()}
        return value

    games = {name: spelt_out(plug.setup(game=name, players=())) for name, plug in GAMES.items()}
    return {**games, "classroom": CLASSROOM}
