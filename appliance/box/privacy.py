"""Makes the view for guests, who are neither hosts nor the box's screens. Pupils are not in it."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.game.setup import Setup
from engine.game.views import BoxView, LobbySeat
from engine.values import Button
from engine.wording import say


def for_guests(view: BoxView, setup: Setup | None, pupil_of: Callable[[Button], int | None]) -> BoxView:
    """Returns a view with no pupil's name. A lesson keeps only its card and its phase."""
    if not view.has_pupils:
        return view

    def unnamed(seats: tuple[LobbySeat, ...]) -> tuple[LobbySeat, ...]:
        numbered = enumerate(seats, 1)
        return tuple(replace(s, name=say("name.pupil", number=n)) if pupil_of(s.button) else s for n, s in numbered)

    game = view.game
    if game and setup and setup.lesson:
        game = game.without_players()
    elif game and setup:
        seats = (seat for seat, pupil in enumerate(setup.pupils) if pupil)
        game = _renamed(game, {setup.players[seat]: say("name.pupil", number=seat + 1) for seat in seats})
    return replace(
        view,
        game=game,
        lobby=view.lobby and replace(view.lobby, seats=unnamed(view.lobby.seats)),
        door=view.door and replace(view.door, waiting=unnamed(view.door.waiting)),
        league=tuple(row for row in view.league if not row.pupil),
        spotlight=None,
    )


def _renamed(part: Any, names: Mapping[str, str]) -> Any:
    """Changes each field called `name`, at any depth, so that a new game need do nothing to be private."""
    if isinstance(part, tuple):
        return tuple(_renamed(item, names) for item in part)
    if not isinstance(part, Struct):
        return part
    fields = ((field, getattr(part, field)) for field in part.__struct_fields__)
    return replace(part, **{f: names.get(v, v) if f == "name" else _renamed(v, names) for f, v in fields})
