"""Coming and going: who may join a game that is under way, leave it, or take it over."""

from collections.abc import Collection

from appliance.box.setups import PupilAt, with_pupils
from appliance.box.states import Playing
from appliance.storage.games import RunningGame
from engine.game.lobby import Lobby
from engine.game.views import DoorView, LobbySeat
from engine.timing.hold import LONG_HOLD
from engine.values import FIRST_PHONE, Button, Nanos

_MOST_NAMED = 12


def is_hosted(running: RunningGame) -> bool:
    return running.game.setup.is_hosted or running.class_id is not None


def abandoned_from(playing: Playing) -> Nanos | None:
    """From when a new group may take over. Never, in a lesson."""
    running = playing.running
    if running.class_id:
        return None
    game = running.game
    waits_for_host = game.setup.is_hosted or (game.phase == "paused" and game.view(0).paused_by == "host")
    return playing.attendance.abandoned_from(waits_for_host)


def admit(playing: Playing, lobby: Lobby, button: Button, pupil_at: PupilAt, now: Nanos) -> None:
    """Into this game if no host runs it and it has room, and otherwise into the next."""
    running, attendance = playing.running, playing.attendance
    game = running.game
    if button in attendance.present:
        return
    can_play = button >= FIRST_PHONE or not game.is_crowd  # a wired button cannot type
    if is_hosted(running) or not (button in game.buttons or (game.has_room and can_play)):
        if button not in attendance.waiting and not running.class_id:
            attendance.waiting.append(button)
        return
    if button not in game.buttons:
        lobby.characters.make_distinct(button, [other for other in game.buttons if other is not None])
    game.join(lobby.name_of(button), button, now)
    game.change_setup(with_pupils(game.setup, pupil_at))
    attendance.arrive(button, now)
    running.save(with_summary=True)


def see_out(playing: Playing, button: Button, now: Nanos) -> None:
    attendance = playing.attendance
    attendance.waiting = [other for other in attendance.waiting if other != button]
    if button in attendance.present:
        if not is_hosted(playing.running):
            playing.running.game.leave(button, now)
        attendance.leave(button, now)


def view(playing: Playing, lobby: Lobby, wired: Collection[Button]) -> DoorView:
    game, attendance, look_of = playing.running.game, playing.attendance, lobby.characters.look_of
    since, leaving = abandoned_from(playing), attendance.leaving(LONG_HOLD)
    present, seats_latecomers = attendance.present, not is_hosted(playing.running)
    waiting = attendance.waiting[:_MOST_NAMED] if seats_latecomers else []
    return DoorView(
        free=() if game.is_crowd else tuple(button for button in wired if button not in present),
        open=game.has_room and seats_latecomers,
        abandoned=since is not None and since <= attendance.now,
        invites=since is not None and attendance.invites_takeover(since),
        waiting=tuple(LobbySeat(b, lobby.name_of(b), True, look_of(b)) for b in waiting),
        leaving=game.buttons.index(leaving[0]) if leaving else None,
        seats_latecomers=seats_latecomers,
    )
