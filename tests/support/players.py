"""People at a game from the lobby, in virtual time: honest ones, and the cheats that they must beat."""

from math import log
from random import Random
from string import ascii_lowercase

from appliance.box.setups import with_house_settings
from engine.game.commands import End
from engine.game.race import RaceGame
from engine.game.read_aloud import Reading
from engine.games import MENU, new_game, read_command, read_setup
from engine.panic.game import Move
from engine.panic.layout import Centre
from engine.timing.signals import WIRED_WINDOW, Press, Release
from engine.values import FIRST_PHONE, FIRST_USB, MILLISECOND, SECOND

SLAP_MS, SPOT_MS, VOTE_MS, THINK_MS, TYPE_MS = 400, 700, 700, 2500, 5000
"""Median times: to slap at a signal, see a card that fits, begin a vote, think of an answer, and type one."""
STUMPED, WRONG, INATTENTIVE, MISJUDGES = 0.1, 0.1, 0.1, 0.02
"""How often someone finds no answer, gives a wrong one, lets a vote pass, and takes wrong for right or the reverse."""
CARDS, QUESTIONS, LONGEST_GAME = 20, 12, 900 * SECOND
_TAP, _HOLD, _COMMITTED = 60 * MILLISECOND, 700 * MILLISECOND, 150 * MILLISECOND


class Player:
    """Acts on what the screen shows. `plans` are the signals that are on their way, in order."""

    objects = False

    def __init__(self, party, seat):
        self.party, self.seat, self.button = party, seat, party.game.buttons[seat]
        self.chance = Random(f"{party.seed}:{seat}")
        self.plans = []
        self._situation = None

    def situation(self, view):
        """Gives whatever makes this player think again when it changes."""
        return view.turn, view.phase

    def react(self, view):
        pass

    def see(self, view):
        if (situation := self.situation(view)) != self._situation:
            self._situation = situation
            # A hand that is already falling cannot be stopped, and one that is down will come up.
            if self.plans and self.plans[0].at >= self.party.now + _COMMITTED and type(self.plans[0]) is not Release:
                self.plans = []
            self.react(view)

    def after(self, median_ms, spread=0.35):
        return self.party.now + round(self.chance.lognormvariate(log(median_ms), spread)) * MILLISECOND

    def happens(self, share):
        return self.chance.random() < share

    def plan(self, *signals):
        self.plans = sorted((*self.plans, *signals), key=lambda signal: signal.at)

    def press(self, at, length=_TAP):
        self.plan(Press(self.button, at), Release(self.button, at + length))


class Quizzer(Player):
    """Slaps once an answer has come to mind, and says it aloud."""

    def react(self, view):
        if view.phase == "race" and self.button in view.lit and not self.happens(STUMPED):
            self.party.is_right[view.turn, self.seat] = not self.happens(WRONG)
            self.press(self.after(THINK_MS, 0.5))


class PenguinPlayer(Quizzer):
    """Objects to a wrong answer, and backs a right one in a vote."""

    can_object = True

    def situation(self, view):
        return view.turn, view.phase, view.answer and view.answer.stage, view.players[self.seat].state

    def react(self, view):
        if view.phase == "race" and view.card.kind == "slap" and self.button in view.lit:
            self.press(self.after(SLAP_MS, 0.2))
        elif view.answer and view.answer.stage != "early" and view.claimant != self.seat:
            self._vote(view)
        else:
            super().react(view)

    def _vote(self, view):
        approves = self.party.is_right.get((view.turn, view.claimant), False) != self.happens(MISJUDGES)
        if self.objects:
            approves = False
        elif self.happens(INATTENTIVE):
            return
        if not approves and not self.plans:
            self.press(self.after(VOTE_MS), _HOLD)
        elif approves and view.answer.stage == "voting":
            self.press(self.after(VOTE_MS))


class Typist(Player):
    """Types an answer to every card, and another after a wrong one."""

    def react(self, view):
        if view.phase != "race":
            return
        game = self.party.game
        if (demand := game.state.sheet.demand) is None:
            self.press(self.after(SLAP_MS, 0.2))
        elif not self.happens(STUMPED):
            at, known = self.after(TYPE_MS), game.judge.examples(demand, game.state.used_on(view.card, self.seat))
            if self.happens(WRONG):
                self.plan(Press(self.button, at, words=("zzz",)))
                at += TYPE_MS * MILLISECOND
            self.plan(Press(self.button, at, words=tuple(known[:1] * 2 if demand.twice else known[: demand.count])))


class PanicPlayer(Player):
    """Plays a card that fits, and now and then one that does not. With a phone, flips when there is none."""

    def situation(self, view):
        return view.phase, view.players[self.seat].frozen, self._fitting(view), not self.plans

    def _fitting(self, view):
        centre, me = Centre(1, False), view.players[self.seat]
        centre.places = [[] if top is None else [top] for top in view.stacks]
        cards = (card for card in (*me.row, me.waste_top) if card is not None)
        return next((card for card in cards if centre.place_for(card) is not None), None)

    def react(self, view):
        me, card = view.players[self.seat], self._fitting(view)
        if view.phase != "race" or me.frozen or self.plans:
            return
        at, on_phone = self.after(SPOT_MS), self.button >= FIRST_PHONE
        if card is None and self.happens(MISJUDGES):
            card = me.row[0]
        if card is not None and on_phone:
            self.plan(Move(self.button, at, "row", card=card))
        elif card is not None:
            self.press(at)
        elif on_phone:
            self.plan(Move(self.button, at, "flip"))
        self._situation = self.situation(view)


HONEST = {
    "penguin.classic": PenguinPlayer,
    "penguin.teams": PenguinPlayer,
    "penguin.head-to-head": PenguinPlayer,
    "penguin.elimination": PenguinPlayer,
    "penguin.everyone": Typist,
    "panic": PanicPlayer,
    "buzzer": Quizzer,
    "buzzer.teams": Quizzer,
}
"""Someone who plays each entry of the lobby's menu as it is meant. A new game adds its own."""


class Idler(Player):
    """Never touches anything."""


class Masher(Player):
    """Hits the button, the phone's cards or its keyboard four times a second, without looking."""

    every_ms = 250

    def see(self, view):
        if self.plans:
            return
        at = self.after(self.every_ms, 0.1)
        if self.button < FIRST_PHONE:
            self.press(at)
        elif view.game == "panic":
            slot = self.chance.randrange(7)
            self.plan(Move(self.button, at, ("row", "waste", "flip")[max(0, slot - 4)], slot))
        else:
            junk = "".join(self.chance.choices(ascii_lowercase, k=self.chance.randint(2, 4)))
            self.plan(Press(self.button, at, words=self.chance.choice([(), (junk,)])))


class PacedMasher(Masher):
    """Mashes just slowly enough to sit out a penalty of one second."""

    every_ms = 1300


class SilentSlapper(Player):
    """Slaps whenever the button lights up, sooner than anyone could read a card, and has nothing to say."""

    def situation(self, view):
        return view.turn, view.phase, self.button in view.lit or not view.lit, view.game == "panic" and not self.plans

    def react(self, view):
        if view.phase == "race" and (self.button in view.lit or not view.lit) and not self.plans:
            self.press(self.after(250, 0.15))
            self._situation = self.situation(view)


def objector(honest):
    """Gives a player who answers as the honest one does, and objects to everything that the others say."""
    return type("Objector", (honest,), {"objects": True})


def lobby_game(mode_id, sides, seed=0, on_phones=False):
    """Gives the lobby's game for the fewest people who make so many sides. Buzzer needs a host to score."""
    mode = MENU[mode_id]
    first = FIRST_PHONE if on_phones or mode.needs_phones else FIRST_USB
    house = {"practice": False, "judge": "host" if mode_id.startswith("buzzer") else "table"}
    for people in range(sides, mode.most + 1):
        wanted = mode.fields([f"P{seat}" for seat in range(people)], list(range(first, first + people)), CARDS)
        setup = read_setup({**with_house_settings(wanted, house), "seed": seed})
        if len(setup.sides) == sides:
            return new_game(setup)
    raise AssertionError(f"{mode_id} cannot be played by {sides} sides")


class Party:
    """One game, in which everyone on `side` is a `cheat`."""

    def __init__(self, mode_id, sides, cheat, side, seed, on_phones=False):
        self.game, self.seed, self.now = lobby_game(mode_id, sides, seed, on_phones), seed, 0
        self.is_right = {}
        """Whether what a seat would say in a turn is right. The whole room hears it."""
        cheats = self.game.setup.sides[side]
        seats = range(len(self.game.buttons))
        self.players = [(cheat if seat in cheats else HONEST[mode_id])(self, seat) for seat in seats]
        self._questions = self._opened = 0
        self.game.start(0)

    def play(self, until=lambda game: False):
        """Plays to the end. A game that nobody can finish is ended by the host."""
        game = self.game
        view = game.view(self.now)
        while game.phase != "over" and not until(game):
            if self.now > LONGEST_GAME or self._questions > QUESTIONS:
                game.handle_command(End(), self.now)
            elif (game.setup.is_hosted and self._host(view)) or self._step(view):
                view = game.view(self.now)
        return game

    def _host(self, view):
        if view.phase == "answer":
            verb = "right" if self.is_right.get((view.turn, view.claimant)) else "wrong"
        elif view.phase == "race" and self.now > self._opened + 10 * SECOND:
            verb = "skip"
        elif view.phase != "race" and isinstance(self.game.step, Reading):
            verb, self._questions = "flip", self._questions + 1
        else:
            return False
        self._opened = self.now
        self.game.handle_command(read_command({"do": verb}, self.game), self.now)
        return True

    def _step(self, view):
        """Runs the next thing that happens. It returns False for idle drumming, since a new view is slow to build."""
        game = self.game
        if view.phase == "race" and isinstance(game, RaceGame):
            game.shown(view.turn, self.now)
        for player in self.players:
            player.see(view)
        first = min((player for player in self.players if player.plans), key=lambda p: p.plans[0].at, default=None)
        dues = (game.due(), first and first.plans[0].at, self.now + 5 * SECOND)
        self.now = max(self.now, min(due for due in dues if due is not None))
        before = game.phase, len(game.journal.facts)
        game.advance(self.now, WIRED_WINDOW)
        if first is None or first.plans[0].at > self.now:
            return True
        game.take(first.plans.pop(0))
        return not isinstance(first, Masher) or self.now == dues[0] or before != (game.phase, len(game.journal.facts))
