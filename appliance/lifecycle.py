"""Starts games, puts them aside and brings them back."""

import secrets
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import msgspec

from appliance.config import Config
from appliance.storage.games import Sitting, load_game
from appliance.storage.notes import read_note, write_note
from engine.game.lobby import Lobby
from engine.game.spec import Game, Setup
from engine.games import new_game, read_setup
from engine.penguin.cards import WordCard
from engine.values import FIRST_PHONE, WIRED_BUTTONS, Button, NotFound, NotNow, Refused

if TYPE_CHECKING:
    from appliance.box.box import Box


def setup_for_box(plain: Any, config: Config) -> Setup:
    """A setup from outside, with a fresh seed and with what this box's hardware asks of it."""
    setup = read_setup(plain)
    fitted: dict[str, Any] = {"seed": secrets.randbits(53) if setup.seed is None else setup.seed}
    if hasattr(setup, "dead_heat_us") and "dead_heat_us" not in plain:
        fitted["dead_heat_us"] = config.pins.dead_heat_us
    if config.matrix and hasattr(setup, "longest_word"):
        fitted["longest_word"] = longest = min(setup.longest_word, config.matrix.longest_word)
        for place, card in enumerate(getattr(setup, "deck", None) or ()):
            if isinstance(card, WordCard) and len(card.word) > longest:
                raise Refused(f"deck[{place}].word: the LED display has room for {longest} letters")
    return msgspec.structs.replace(setup, **fitted)


class Lifecycle:
    def __init__(self, box: "Box") -> None:
        self._box = box

    def recover(self) -> None:
        """Brings back the game that was on the table when the box last stopped."""
        box = self._box
        if game_id := read_note(box.store, "table", 0):
            try:
                self.seat(load_game(box.store, game_id), game_id)
            except NotFound:
                pass
            except Refused as error:
                box.faults.report("start", f"The last game could not be brought back: {error}")

    def seat(self, game: Game, stored_id: int | None = None) -> Sitting:
        """Puts a game on the table, in place of any other."""
        box = self._box
        if box.floor.wizard:
            raise NotNow("finish the wiring wizard first")
        for seat, button in enumerate(() if stored_id else game.buttons):
            if button is not None and button >= FIRST_PHONE and button not in box.room.register.members:
                raise Refused(f"buttons[{seat}]: there is no phone {button} in the room")
        box.spotlight = None
        sitting = Sitting(box.store, game, stored_id)
        game.start(box.clock())
        self.put_aside(remember=False)
        box.floor.sitting = sitting
        box.floor.last_activity = box.clock()
        sitting.save()
        write_note(box.store, "table", sitting.id)
        box.faults.report("start", None)
        box.audience.phones.allow_for_links()
        return sitting

    def put_aside(self, remember: bool = True) -> None:
        """Back to the lobby. An unfinished game can be taken up again from history."""
        box = self._box
        if sitting := box.floor.sitting:
            sitting.save(with_summary=True)
            if remember:
                write_note(box.store, "table", 0)
        box.floor.sitting = None
        box.floor.podium(False, 0)
        box.audience.phones.allow_for_links()
        box.refresh_records()
        box.touch()

    def rename(self, button: Button, name: str) -> None:
        sitting = self._box.floor.sitting
        if sitting and not sitting.class_id and sitting.game.buttons.count(button) == 1:
            seats = zip(sitting.game.setup.players, sitting.game.buttons, strict=True)
            sitting.game.rename([name if its_button == button else old for old, its_button in seats])
            sitting.save(with_summary=True)

    def grant_wishes(self) -> None:
        box = self._box
        floor = box.floor
        if wanted := floor.lobby.wanted:
            floor.lobby.wanted = None
            self._start_unattended(self._with_house_settings(wanted))
        while floor.wishes:
            wish, sitting = floor.wishes.pop(0), floor.sitting
            if wish == "shutdown":
                with suppress(NotNow):
                    box.power_off()
            elif wish == "again" and sitting and not sitting.class_id:
                fresh = dict.fromkeys(("seed", "deck", "decks", "suits", "ice", "later_piles"))
                plain = msgspec.to_builtins(sitting.game.setup)
                self._start_unattended({name: value for name, value in plain.items() if name not in fresh})
            elif wish == "lobby" and sitting and not sitting.class_id:
                self.put_aside()
                # Whoever has left cannot slap to say so, so the wired seats start empty.
                floor.lobby.seated = [button for button in floor.lobby.seated if button >= FIRST_PHONE]
            elif wish == "walked-away" and not self._is_hosted():
                self.put_aside()
                floor.lobby = Lobby(box.name_of, box.usual_length)

    def _is_hosted(self) -> bool:
        """A host may talk for minutes between cards, so only a finished game of theirs is cleared away."""
        sitting, view = self._box.floor.sitting, self._box.view.game
        if sitting is None or view is None or view.phase == "over":
            return False
        return view.paused_by == "host" or getattr(sitting.game.setup, "judge", None) == "host"

    def _with_house_settings(self, wanted: dict[str, Any]) -> dict[str, Any]:
        house = dict(self._box.config.game)
        if wanted["game"] != "penguin":
            return {"calm": house.get("calm", False), **wanted}
        by_button = [*house.pop("handicap_ms", ()), *[0] * WIRED_BUTTONS]
        handicaps = [by_button[button] if button < FIRST_PHONE else 0 for button in wanted["buttons"]]
        return {**house, **wanted, "handicap_ms": handicaps if any(handicaps) else []}

    def _start_unattended(self, plain: dict[str, Any]) -> None:
        box = self._box
        try:
            self.seat(new_game(setup_for_box(plain, box.config)))
        except Refused as error:
            self.put_aside()
            box.faults.report("start", f"The game could not start: {error}")
