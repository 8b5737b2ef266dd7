"""Scenarios of Everyone: writing a game down, and playing one back through the judge and the scoring."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.decoding import convert
from engine.everyone.facts import Closed, Tried
from engine.everyone.game import EveryoneGame
from engine.everyone.round import MOST_TRIES
from engine.everyone.setup import EveryoneSetup
from engine.everyone.sheet import Sheet, marked
from engine.facts import Removed
from engine.game.commands import Words
from engine.game.scenario import replay_result, written_settings
from engine.game.teams import MOST_TEAM_PLAYERS
from engine.questions.cards import MOST_CARDS
from engine.questions.judging import as_recorded
from engine.values import Index, Refused, Value


class Answer(Value, frozen=True, omit_defaults=True):
    """One answer. A `ruling` overrides the dictionary. On Slap, it has no words."""

    seat: Index
    ms: Index
    say: Words = ()
    ruling: Literal["right", "wrong"] | None = None


class ScriptedCard(Value, frozen=True, omit_defaults=True):
    """One card. `here` has those who played it, by side, if not everyone. On slates, the sides `marked` were right."""

    answers: Annotated[tuple[Answer, ...], Meta(max_length=MOST_TEAM_PLAYERS * MOST_TRIES)] = ()
    marked: tuple[Index, ...] | None = None
    here: tuple[tuple[Index, ...], ...] | None = None
    skip: bool = False


class Scenario(EveryoneSetup, frozen=True, kw_only=True):
    """A whole game. Each of `removed` has a number of cards played, and a seat that cannot win from then on."""

    removed: Annotated[tuple[tuple[Index, Index], ...], Meta(max_length=MOST_TEAM_PLAYERS)] = ()
    cards: Annotated[tuple[ScriptedCard, ...], Meta(max_length=MOST_CARDS)] = ()
    ended: bool = False
    allows_empty_teams = True


def written(game: EveryoneGame) -> dict[str, Any]:
    setup, state = game.setup, game.state
    scenario = written_settings(setup, ("judge", "repeat_begins"))
    scenario.update(variant=setup.variant, accents=setup.accents, deck=state.piles[-1].cards, ice=state.ice)
    scenario["cards"] = [_card_written(sheet, setup) for sheet in state.past]
    if state.removals:
        scenario["removed"] = [(played, seat) for seat, played in state.removals.items()]
    if state.ended and state.pile:
        scenario["ended"] = True
    return scenario


def _card_written(sheet: Sheet, setup: EveryoneSetup) -> ScriptedCard:
    assert sheet.closed is not None
    answers = (
        Answer(tried.seat, tried.ms, tried.words, "right" if right else "wrong") for tried, right in sheet.judged()
    )
    here = None if sheet.closed.here == setup.sides else sheet.closed.here
    return ScriptedCard(tuple(answers), sheet.closed.marked, here, not sheet.is_played)


def replay(plain: Any) -> dict[str, object]:
    scenario = convert({"judge": "typed", **plain}, Scenario)
    game = EveryoneGame(replace(scenario, minutes=None, cards=()))
    for number, (_, seat) in enumerate(scenario.removed):
        scenario.check_seat(f"removed[{number}]", seat)
        game.journal.record(Removed(seat))
    for number, card in enumerate(scenario.cards):
        if game.state.ended:
            break
        _check(card, scenario, f"cards[{number}]")
        _play(card, game)
    return replay_result(game, [sheet.first for sheet in game.state.past], scenario.ended)


def _check(card: ScriptedCard, scenario: Scenario, field: str) -> None:
    here = scenario.sides if card.here is None else card.here
    if not 0 < len(here) <= len(scenario.sides):
        raise Refused(f"{field}.here: expected a list for each of the {len(scenario.sides)} sides")
    for seat in (*(answer.seat for answer in card.answers), *(seat for side in here for seat in side)):
        scenario.check_seat(field, seat)
    if (unknown := max(card.marked or (0,))) >= len(here):
        raise Refused(f"{field}.marked: unknown side {unknown}")


def _play(card: ScriptedCard, game: EveryoneGame) -> None:
    sheet = game.state.sheet
    answers = sorted(card.answers, key=lambda answer: answer.ms)
    for answer in answers if sheet.demand else answers[:1]:
        if answer.ruling or sheet.demand is None:
            reason = "wrong" if answer.ruling == "wrong" else None
            game.journal.record(Tried(answer.seat, answer.ms, as_recorded(answer.say, sheet.card, game.judge), reason))
        else:
            used = game.state.used_on(sheet.card, answer.seat)
            game.journal.record(marked(game.judge, sheet, used, answer.seat, answer.ms, answer.say))
    game.journal.record(Closed("skip" if card.skip else "played", card.here or game.setup.sides, 0, card.marked))
    game.prepare_next_card()
