"""Decides what an LED display says for each view."""

from collections.abc import Sequence

from engine.game.led import Page, name_page, plain, score_page, wrapped
from engine.game.views import BoxView, CheckupView, GameView, LobbyView
from engine.games import spec_of
from engine.wording import say

_LEAGUE_ROWS, _MOST_TEAMS_TOLD = 3, 12


def pages_of(view: BoxView, columns: int, notices: Sequence[str] = (), pin: str = "") -> list[Page]:
    """Lists the pages to show in turn. `notices` are for when nobody is playing, and `pin` for the first-run check."""
    if view.notice:
        return wrapped([say(f"led.notice.{view.notice.kind}", subject=view.notice.subject)], columns)
    if view.checkup:
        return _checkup(view, view.checkup, columns, pin)
    if view.question:
        choice = say("led.new-game" if view.question.new_game else "led.carry-on")
        how = [] if view.question.held else [say("led.hold-for-yes"), say("led.slap-to-change")]
        return wrapped([choice, *how], columns)
    if view.checking:
        return wrapped([say("led.checking")], columns)
    if view.game:
        return _game(view, view.game, columns)
    if view.prompt:
        return wrapped([view.prompt], columns)
    faults = wrapped([say("led.fault"), *view.faults] if view.faults else [], columns)
    if view.lobby and any(seat.seated for seat in view.lobby.seats):
        return [*faults, *_lobby(view.lobby, columns)]
    records = [say(f"led.record.{best.kind}", name=best.name) for best in view.today]
    return faults + wrapped([say("led.title"), say("led.join"), *records, *notices], columns) + _league(view, columns)


def _checkup(view: BoxView, checkup: CheckupView, columns: int, pin: str) -> list[Page]:
    if checkup.held:
        return wrapped([say("led.holding")], columns)
    go_on = [say("led.hold-to-go-on")]
    faults = [say("led.fault"), *texts] if (texts := (*view.faults, *checkup.faults)) else []
    if checkup.step == "pin":
        return wrapped(_pin_lines(checkup, pin), columns)
    if checkup.step != "buttons":
        return wrapped([say(f"led.checkup.{checkup.step}"), *go_on, *faults], columns)
    if not checkup.found:
        return wrapped([say("led.checkup.hello"), *faults], columns)
    seats, newest = (view.lobby.seats, view.lobby.newest) if view.lobby else ((), None)
    slapped = [name_page(seat.name, columns, look=seat.look) for seat in seats if seat.button == newest]
    return slapped + wrapped([say("led.checkup.found", count=len(checkup.found)), *go_on, *faults], columns)


def _pin_lines(checkup: CheckupView, pin: str) -> list[str]:
    if checkup.pin_on is None:
        return [say("led.checkup.offer"), say("led.checkup.or-wait")]
    if checkup.pin_on == "screen":
        return [say("led.checkup.on-screen")]
    slowly = [pin] * 3  # six digits take longer to read than one page lasts
    return [say("led.checkup.pin"), *slowly, say("led.checkup.write"), *slowly, say("led.hold-to-go-on")]


def _game(view: BoxView, game: GameView, columns: int) -> list[Page]:
    door = view.door
    if door and door.leaving is not None:
        return [name_page(game.players[door.leaving].name, columns), *wrapped([say("led.leaving")], columns)]
    if door and door.stopping:
        return wrapped([say("led.holding")], columns)
    if game.phase == "paused":
        how = [] if game.paused_by == "host" else [say("led.hold-to-go-on")]
        return wrapped([say("led.paused"), *how], columns)
    own_pages = spec_of(game).led_pages
    if own_pages is None:
        return wrapped([game.title, say("led.needs-screen")], columns)
    pages = own_pages(game, columns)
    if game.phase != "over":
        return pages
    awards = wrapped((say(f"led.award.{award.kind}", name=award.name) for award in game.awards), columns)
    return pages + wrapped([say("led.play-again")] if view.again else [], columns) + awards + _league(view, columns)


def _league(view: BoxView, columns: int) -> list[Page]:
    rows = [score_page(row.name, row.points, columns) for row in view.league[:_LEAGUE_ROWS]]
    return [*wrapped([say("led.to-league")], columns), *rows] if view.league_games > 1 else []


def _lobby(lobby: LobbyView, columns: int) -> list[Page]:
    """Lists the lobby's pages, with whatever has just changed first."""
    if lobby.held:
        return wrapped([say("led.holding")], columns)
    parts = {
        "seat": wrapped([say("led.seated", count=sum(seat.seated for seat in lobby.seats))], columns),
        "mode": wrapped([lobby.mode], columns),
        "length": wrapped([say("led.length", count=lobby.length)] if lobby.uses_length else [], columns),
        "start": wrapped([say("led.needs", count=lobby.needs) if lobby.needs else say("led.hold-to-start")], columns),
        "how": wrapped([say("led.slap-to-change")], columns),
    }
    if newest := next((seat for seat in lobby.seats if seat.seated and seat.button == lobby.newest), None):
        parts["seat"].insert(0, name_page(newest.name, columns, look=newest.look))
    for seat in lobby.seats:
        if seat.team is not None and len(lobby.seats) <= _MOST_TEAMS_TOLD:
            parts["how"].append(Page(plain(f"{seat.name[: columns - 3]} T{seat.team + 1}"), look=seat.look))
    order = sorted(parts, key=lambda part: part != lobby.latest)
    return [page for part in order for page in parts[part]]
