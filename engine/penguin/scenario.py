"""Scenarios of Penguin Panic: writing a game down, and playing one back through the rules of a live game."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.decoding import convert
from engine.facts import Excused, Removed, Seated
from engine.game.commands import Skip, Words
from engine.game.scenario import RaceInputs, ScriptedHost, blaming, replay_result, written_inputs, written_settings
from engine.penguin import variants
from engine.penguin.commands import Give, Pick
from engine.penguin.facts import Given, Lineup, Rescored
from engine.penguin.game import PenguinGame
from engine.penguin.setup import PenguinSetup
from engine.penguin.state import Play, Round
from engine.values import Index, Refused, Value

_LONGEST_RUN = 240


class Gift(Value, frozen=True):
    """Who is given a card. With `side`, that team scores, whichever the player is in by the end."""

    to: int | None
    side: Index | None = None


class ScriptedRace(RaceInputs, frozen=True):
    """One race. A `ruling` overrides the dictionary. `playing` names who plays the card, where people came and went."""

    say: Words | None = None
    ruling: Literal["right", "wrong", "skip"] | None = None
    give: Gift | None = None
    up: tuple[int, ...] = ()
    playing: tuple[int, ...] = ()


class Scenario(PenguinSetup, frozen=True, kw_only=True):
    """A whole game. Each of `rescored` has a number of cards played, a seat, and its score from then on.

    Each of `removed` has a number of cards played, and a seat that cannot win from then on.
    """

    rescored: Annotated[tuple[tuple[Index, Index, Index], ...], Meta(max_length=1000)] = ()
    removed: Annotated[tuple[tuple[Index, Index], ...], Meta(max_length=1000)] = ()
    races: Annotated[tuple[ScriptedRace, ...], Meta(max_length=20_000)] = ()
    ended: bool = False
    allows_empty_teams = True
    keeps_thin_pairs = True

    def check(self) -> None:
        super().check()
        for number, (_, seat, _) in enumerate(self.rescored):
            self.check_seat(f"rescored[{number}]", seat)
            if self.variant != "elimination":
                raise Refused('rescored: only the variant "elimination" has it')
        for number, (_, seat) in enumerate(self.removed):
            self.check_seat(f"removed[{number}]", seat)
        for number, race in enumerate(self.races):
            race.check_seats(f"races[{number}]", self.check_seat)
            if race.give and (race.give.side or 0) >= len(self.sides):
                raise Refused(f"races[{number}].give.side: unknown side {race.give.side}")
            if race.playing and self.variant in ("head-to-head", "elimination") and len({*race.playing}) < 2:
                raise Refused(f"races[{number}].playing: a duel takes two")
            for seat in (
                *race.up,
                *race.playing,
                *([] if race.give is None or race.give.to is None else [race.give.to]),
            ):
                self.check_seat(f"races[{number}]", seat)


def written(game: PenguinGame) -> dict[str, Any]:
    setup, standing, facts = game.setup, game.state, game.journal.facts
    scenario = written_settings(setup, ("starter", "tie_cards", "penalty_limit", "repeat_begins"))
    scenario.update(variant=setup.variant, accents=setup.accents, deck=standing.piles[0].cards, ice=standing.ice)
    if len(standing.piles) > 1:
        scenario["later_piles"] = [pile.cards for pile in standing.piles[1:]]
    teams_changed = setup.teams and any(isinstance(fact, Excused | Seated) for fact in facts)
    seats_changed = any(isinstance(fact, Lineup | Seated) for fact in facts)
    scenario["races"] = []
    for so_far, play in (*((play.round, play) for play in standing.plays), (standing.round, None)):
        races = _races(so_far, play, game)
        if races and teams_changed:
            _spell_out(races, so_far, play, setup)
        elif races and seats_changed:
            races[0]["playing"] = play.settled.playing if play else variants.playing(setup, standing)
        scenario["races"] += races
    if standing.rescored:
        scenario["rescored"] = [(played, fact.seat, fact.score) for played, fact in standing.rescored]
    if standing.removals:
        scenario["removed"] = standing.removals
    if len(setup.players) == 1:
        scenario["minutes"] = setup.minutes
    if standing.ended and standing.ended.by != "rules":
        scenario["ended"] = True
    return scenario


def _races(so_far: Round, play: Play | None, game: PenguinGame) -> list[dict[str, Any]]:
    """Returns one card's races, but for those that led to nothing because they were interrupted or undone."""
    misses = {miss.turn: miss for miss in so_far.misses}
    races: list[dict[str, Any]] = []
    for raced in so_far.races:
        entry = written_inputs(raced, game)
        if raced.turn in misses:
            races.append({**entry, "say": misses[raced.turn].words, "ruling": "wrong"})
        elif play and raced.turn == play.settled.turn and play.settled.how == "right":
            races.append({**entry, "say": play.settled.words, "ruling": "right"})
        elif len(raced.first) > 1 or (play and raced.turn == play.settled.turn):
            races.append(entry)
    if play and play.settled.turn is None:  # skipped, or given with no claim
        races.append({"ruling": "skip"})
    if play and play.settled.winner != play.earned_by:
        races[-1]["give"] = {"to": play.settled.winner}
    if races and so_far.picks:
        races[0]["up"] = so_far.picks
    return races


def _spell_out(races: list[dict[str, Any]], so_far: Round, play: Play | None, setup: PenguinSetup) -> None:
    """Names who played a card and which team it went to, since a scenario has only the teams as they ended.

    A replay ends a card once all of its players have missed, so it has one who did not, until the race that did end it.
    """
    missed = {miss.seat for miss in so_far.misses}
    raced = {seat for race in so_far.races for seat in race.playing}.union(play.settled.playing if play else ())
    spare = [] if raced - missed else [seat for seat in range(len(setup.players)) if seat not in missed][:1]
    races[0].pop("up", None)
    races[0]["playing"] = sorted(raced.union(spare))
    if play and play.settled.how == "missed":
        races[-1]["playing"] = sorted(missed)
    winner, side = (play.settled.winner, play.settled.charged) if play else (None, None)
    if winner is not None and ("give" in races[-1] or side != setup.side_of(winner)):
        races[-1]["give"] = {"to": winner, "side": side}


def replay(plain: Any) -> dict[str, object]:
    scenario = convert(plain, Scenario)
    scenario.check()
    # One player alone is allowed only against the clock, which a scenario cannot run out.
    minutes = _LONGEST_RUN if len(scenario.players) == 1 else None
    game = PenguinGame(replace(scenario, judge="host", flip="box", minutes=minutes, computers=(), races=()))
    host, removed, rescored = ScriptedHost(game), sorted(scenario.removed), sorted(scenario.rescored)

    def follow_players() -> None:
        """Removes and rescores those whom the scenario says to, by the present card."""
        while removed and removed[0][0] <= game.state.played:
            game.journal.record(Removed(removed.pop(0)[1]))
            game.prepare_next_card()
        while rescored and rescored[0][0] <= game.state.played:
            game.journal.record(Rescored(*rescored.pop(0)[1:]))
            if not rescored or rescored[0][0] > game.state.played:
                game.prepare_next_card()

    follow_players()
    for number, race in enumerate(scenario.races):
        if game.state.ended:
            break
        with blaming(f"races[{number}]"):
            _play(race, game, host)
        follow_players()
    return replay_result(game, [play.settled.winner for play in game.state.plays], scenario.ended)


def _play(script: ScriptedRace, game: PenguinGame, host: ScriptedHost) -> None:
    if game.phase == "paused":
        game.resume(host.now)
    for seat in script.up:
        host.tell(Pick(seat))
    if script.playing:
        game.journal.record(Lineup(script.playing))
        game.open_race(host.now)
    if script.ruling != "skip" or script.edges or script.presses:
        host.run_race(script)
    if script.ruling == "skip":
        host.tell(Skip())
    elif game.phase == "answer" and (demand := game.demand):
        verdict = game.judge.answer(script.say or (), demand, game.state.used)
        is_right = script.ruling == "right" if script.ruling else verdict.verdict != "no"
        game.rule("right" if is_right else "wrong", script.say or (), verdict.reason, host.now)
    if script.give and script.give.side is not None:
        if (before := game.state.before_last) is None:
            raise Refused("no card has been played yet")
        ending = variants.awarded(game.setup, before, game.state.plays[-1].settled, script.give.to)
        game.journal.record(Given(replace(ending, charged=script.give.side)))
        game.prepare_next_card()
    elif script.give:
        host.tell(Give(script.give.to))
    game.pause("host", host.now)
