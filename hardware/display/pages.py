"""What an LED display says for each view."""

from collections.abc import Sequence

from engine.game.led import Page, wrapped
from engine.game.views import BoxView, GameView, LobbyView
from engine.games import GAMES
from engine.wording import say


def pages_of(view: BoxView, columns: int, notices: Sequence[str] = ()) -> list[Page]:
    """`notices` are shown while nobody is playing."""
    if view.game:
        return _game(view.game, view.again, columns)
    if view.prompt:
        return wrapped([view.prompt], columns)
    faults = [say("led.fault"), *view.faults] if view.faults else []
    if view.lobby and any(seat.seated for seat in view.lobby.seats):
        return wrapped([*faults, *_lobby(view.lobby)], columns)
    records = [say(f"led.record.{best.kind}", name=best.name) for best in view.today]
    return wrapped([*faults, say("led.title"), say("led.join"), *records, *notices], columns)


def _game(game: GameView, again: bool, columns: int) -> list[Page]:
    if game.phase == "paused":
        return wrapped([say("led.paused"), *([] if game.paused_by == "host" else [say("led.hold-to-go-on")])], columns)
    own_pages = GAMES[game.game].led_pages
    if own_pages is None:
        return wrapped([game.title, say("led.needs-screen")], columns)
    pages = own_pages(game, columns)
    return pages + wrapped([say("led.play-again")], columns) if again and game.phase == "over" else pages


def _lobby(lobby: LobbyView) -> list[str]:
    if lobby.holding is not None:
        return [say("led.holding")]
    return [
        say("led.seated", count=sum(seat.seated for seat in lobby.seats)),
        lobby.mode,
        *([say("led.length", count=lobby.length)] if lobby.uses_length else []),
        say("led.needs", count=lobby.needs) if lobby.needs else say("led.hold-to-start"),
    ]
