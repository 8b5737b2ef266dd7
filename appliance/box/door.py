"""Coming and going: who may join a game that is under way or leave it, and who is in the next."""

from collections.abc import Collection
from itertools import zip_longest

from msgspec.structs import replace

from appliance.box.setups import PupilAt, with_pupils
from appliance.box.states import Playing, Podium
from appliance.storage.games import RunningGame
from engine.game.base import Game
from engine.game.lobby import Lobby
from engine.game.protocols import Joinable, is_crowd
from engine.game.views import DoorView, LobbySeat
from engine.values import Button, Nanos, is_phone
from engine.wording import say

_MOST_NAMED = 12


def is_hosted(running: RunningGame) -> bool:
    return running.game.setup.is_hosted or running.class_id is not None


def waits_for_host(running: RunningGame) -> bool:
    game = running.game
    return is_hosted(running) or (game.phase == "paused" and game.view(0).paused_by == "host")


def admit(playing: Playing, lobby: Lobby, button: Button, pupil_at: PupilAt, now: Nanos) -> None:
    """Into this game if no host runs it and it has room, and otherwise into the next."""
    running, attendance = playing.running, playing.attendance
    game = running.game
    if button in attendance.present:
        return
    can_play = is_phone(button) or not is_crowd(game)  # a wired button cannot type
    if is_hosted(running) or not (
        isinstance(game, Joinable) and (button in game.buttons or (game.has_room and can_play))
    ):
        if button not in attendance.waiting and not running.class_id:
            attendance.waiting.append(button)
        return
    if button not in game.buttons:
        lobby.characters.make_distinct(button, [other for other in game.buttons if other is not None])
    game.join(lobby.name_of(button), button, now)
    game.setup = with_pupils(game.setup, pupil_at)
    attendance.present.add(button)
    running.save(with_summary=True)


def see_out(playing: Playing, button: Button, now: Nanos) -> None:
    attendance = playing.attendance
    attendance.waiting = [other for other in attendance.waiting if other != button]
    if button in attendance.present:
        if isinstance(game := playing.running.game, Joinable) and not is_hosted(playing.running):
            game.leave(button, now)
        attendance.present.remove(button)
        attendance.holds.down.pop(button, None)


def take_out_removed(game: Game, now: Nanos) -> None:
    for seat, name in enumerate(game.setup.players):
        if name == say("name.removed") and isinstance(game, Joinable):
            game.remove(seat, now)


def in_rematch(podium: Podium, lobby: Lobby) -> list[Button]:
    """Gives the buttons that had not left the game or were waiting, and the phones that are seated and awake."""
    wired = (button for button in podium.players if not is_phone(button) and button not in lobby.asleep)
    return sorted({*wired, *(button for button in lobby.players if is_phone(button))})


def view(state: Playing | Podium, lobby: Lobby, wired: Collection[Button], now: Nanos) -> DoorView:
    game = state.running.game
    if is_hosted(state.running):
        return DoorView()
    coming = in_rematch(state, lobby) if isinstance(state, Podium) else state.attendance.waiting
    seats = zip_longest(game.buttons, game.setup.players, game.setup.pupils) if isinstance(state, Podium) else ()
    names = {button: name for button, name, pupil in seats if not pupil}
    look_of, named = lobby.characters.look_of, coming[:_MOST_NAMED]
    waiting = tuple(LobbySeat(b, names.get(b) or lobby.name_of(b), True, look_of(b)) for b in named)
    door = DoorView(seats_latecomers=True, waiting=waiting, unnamed=len(coming) - len(named))
    if isinstance(state, Podium):
        return door
    present, holding = state.attendance.present, state.attendance.holding(now)
    return replace(
        door,
        free=() if is_crowd(game) else tuple(button for button in wired if button not in present),
        open=isinstance(game, Joinable) and game.has_room,
        leaving=next((game.buttons.index(button) for button in holding if button in present), None),
        stopping=not present.issuperset(holding) and not waits_for_host(state.running),
    )
