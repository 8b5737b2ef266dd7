"""The box itself. One thread owns it; each `step` reads the buttons, runs the game, stores it and shows it."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from datetime import datetime

import msgspec
from msgspec.structs import replace

from appliance.box.platform import Platform
from appliance.clients.clients import Audience
from appliance.clients.room import Room
from appliance.config import Config
from appliance.faults import Faults
from appliance.floor import Floor
from appliance.inputs.source import Switches
from appliance.inputs.virtual import Fingers
from appliance.lifecycle import Lifecycle
from appliance.preferences import Preferences, is_quiet, wired_name
from appliance.storage.games import best_records
from appliance.storage.notes import read_note, write_note
from appliance.storage.store import Store
from appliance.timers import Timers
from engine.game.views import BestOfDay, BoxView
from engine.timing.arbiter import Arbiter
from engine.timing.signals import Edge
from engine.values import FIRST_PHONE, SECOND, Button, Nanos, NotNow, Refused, earliest

SLOW_DISK = 2 * SECOND
RECORDS_KEEP = 600 * SECOND
"""How soon after midnight yesterday's records leave the screen."""
KIOSK_LENGTH, FULL_LENGTH = 20, 100


class Box:
    """While a write of scores is `awaited`, the game stands still and nothing new is shown."""

    def __init__(self, config: Config, store: Store, around: Platform) -> None:
        self.file_config, self.store, self.around = config, store, around
        self.clock, self.post = around.clock, around.post
        self.preferences = read_note(store, "preferences", Preferences())
        self.config = self.preferences.over(config)
        self.kiosk = around.installed if config.box.kiosk is None else config.box.kiosk
        self.view = BoxView()
        self.outputs: list[Callable[[BoxView], None]] = []
        self.on_preview: Callable[[], None] = lambda: None
        self.matrix_works = self.microphone_on = False
        self.spotlight: object = None
        self.hotspot: dict[str, str] | None = None
        self.awaited: Future[bool] | None = None
        self.agenda, self.arbiter = Timers(), Arbiter()
        self.floor = Floor(self.name_of, self.usual_length)
        self.floor.watches_for_leavers = self.kiosk
        self.faults = Faults(self.touch)
        self.room = Room(store, self.clock)
        self.audience = Audience(self)
        self.lifecycle = Lifecycle(self)
        self.switches = Switches(around.open_buttons, self.arbiter, self.agenda, self.faults, self, self.clock)
        self.fingers = Fingers(self.switches.push, self.agenda, self.clock)
        self._today: tuple[BestOfDay, ...] = ()
        self._store_resets = store.resets
        store.changed = lambda: self.post(self._review_store)
        self.lifecycle.recover()
        self._review_store()
        self.refresh_records()

    @property
    def usual_length(self) -> int:
        return int(self.config.game.get("length") or (KIOSK_LENGTH if self.kiosk else FULL_LENGTH))

    def name_of(self, button: Button) -> str:
        if button < FIRST_PHONE:
            return wired_name(self.config, button)
        member = self.room.register.members.get(button)  # it may have been removed with a press on its way
        return member.name if member else "?"

    def touch(self) -> None:
        """Something that people can see has changed."""
        self.floor.changed = True

    def step(self) -> None:
        self.agenda.run(self.clock())
        # The clock is read first, so that every edge stamped before `now` is in this batch or still in the kernel.
        now = self.clock()
        self.switches.read(now)
        if self.awaited is None:
            self.arbiter.run(self.floor, now)
            self.lifecycle.grant_wishes()
        self.switches.review()
        if self.floor.changed:
            self._show_and_store()

    def due(self) -> Nanos | None:
        return earliest(self.agenda.due(), None if self.awaited else self.arbiter.due(self.floor))

    def prefer(self, preferences: Preferences) -> None:
        self.preferences, self.config = preferences, preferences.over(self.file_config)
        write_note(self.store, "preferences", preferences)
        self.touch()

    def painted(self, stage: str, at: Nanos) -> None:
        if self.floor.sitting and self.view.game and stage == self.view.stage:
            self.floor.sitting.game.shown(self.view.game.turn, at)

    def trace(self, edge: Edge) -> None:
        if self.floor.sitting:
            self.floor.sitting.game.trace(edge)

    def lost_events(self) -> None:
        if self.floor.sitting:
            self.floor.sitting.game.lost_events(self.clock())
            self.touch()

    def lost_buttons(self) -> None:
        if self.floor.sitting and self.view.game and self.view.game.phase != "paused":
            self.floor.sitting.game.pause("buttons", self.clock())

    def power_off(self) -> None:
        if self.around.power_off is None:
            raise NotNow("only an installed box can switch its machine off")
        self.around.power_off()

    def refresh_records(self) -> None:
        """Reads today's records on the store's thread, once all that is waiting has been written."""

        def read(_: object) -> None:
            with suppress(Refused):
                today = best_records(self.store, datetime.now().date())
                self.post(lambda: self._show_records(today))

        if not self.store.fault:
            self.store.write(lambda database: None).add_done_callback(read)

    def _show_and_store(self) -> None:
        sitting = self.floor.sitting
        if sitting:
            offline = {b for b in sitting.game.buttons if b and b >= FIRST_PHONE and b not in self.room.online}
            sitting.game.set_aside(frozenset({*self.switches.out_of_order, *offline}))
        facts = sitting.unsaved() if sitting else []
        if sitting and any(fact.scores for fact in facts) and not self.store.fault:
            self._show_claim_alone()
            self._await(sitting.save())
        if self.awaited is None:
            self.floor.changed = False
            self._publish(self._look())
        if sitting and not all(fact.can_wait for fact in sitting.unsaved()):
            sitting.save()

    def _show_claim_alone(self) -> None:
        """A slap that wins outright is shown at once, and its score once that is stored."""
        before = self.view.game
        if before and before.phase == "race" and (after := self._look().game) and after.claimant is not None:
            game = replace(before, claimant=after.claimant, lit=after.lit, cue=after.cue)
            self._publish(replace(self.view, game=game), private=False)

    def _await(self, stored: Future[bool] | None) -> None:
        def carry_on(slow: bool = False) -> None:
            if self.awaited is stored:
                self.awaited = None
                self.agenda.cancel("disk")
            self._review_store("Games are not being saved: the disk is not answering." if slow else None)

        if stored:
            self.awaited = stored
            self.agenda.at(self.clock() + SLOW_DISK, "disk", lambda: carry_on(slow=True))
            stored.add_done_callback(lambda _: self.post(carry_on))

    def _look(self) -> BoxView:
        floor, sound = self.floor, self.config.sound
        sitting, now = floor.sitting, self.clock()
        game = sitting.game.view(now) if sitting else None
        silent = (game and game.calm) or is_quiet(sound.quiet_hours, datetime.now().time())
        return BoxView(
            game=game,
            lobby=None if game else floor.lobby.view(list(range(len(self.config.pins.buttons)))),
            stage=f"{sitting.id % 10**6}-{game.turn}" if sitting and game else "lobby",
            attract=self.kiosk and not game and not floor.lobby.seated,
            again=bool(sitting and not sitting.class_id),
            prompt=(floor.wizard.prompt or "Wiring done") if floor.wizard else None,
            faults=self.faults.public(),
            today=self._today,
            spotlight=self.spotlight,
            microphone=self.microphone_on,
            simulated=self.around.simulated,
            volume=0 if silent else sound.volume,
            screen_sound=sound.output == "screen" or (sound.output == "auto" and self.audience.has_screen),
        )

    def _publish(self, view: BoxView, private: bool = True) -> None:
        if view != self.view:
            self.view = view
            self.audience.show_state(msgspec.json.encode(view).decode())
            for show in self.outputs:
                show(view)
        if private:
            if view.game and view.game.phase == "race" and not (self.audience.has_screen or self.matrix_works):
                self.painted(view.stage, self.clock())
            self.floor.podium(bool(view.game and view.game.phase == "over"), self.clock())
            self.audience.show_private()

    def _show_records(self, today: tuple[BestOfDay, ...]) -> None:
        self._today = today
        if today:
            self.agenda.at(self.clock() + RECORDS_KEEP, "records", self.refresh_records)
        self.touch()

    def _review_store(self, slow: str | None = None) -> None:
        store = self.store
        self.faults.report("storage", store.fault or slow)
        self.faults.report("database", store.notice)
        if store.resets != self._store_resets:
            self._store_resets = store.resets
            self.prefer(self.preferences)
            self.room.save()
            if sitting := self.floor.sitting:
                sitting.forget_saved()
                sitting.save()
                write_note(store, "table", sitting.id)
        self.touch()
