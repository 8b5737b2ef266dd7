"""Scenarios of Everyone: writing a game down, and playing one back through the judge and the scoring."""

from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from engine.decoding import convert
from engine.everyone.facts import Closed, Tried
from engine.everyone.marking import marked
from engine.everyone.sheet import Sheet
from engine.everyone.table import MOST_TRIES, Table
from engine.game.commands import Words
from engine.game.teams import MOST_TEAM_PLAYERS
from engine.penguin.facts import Ended, Removed
from engine.penguin.setup import PenguinSetup
from engine.questions.cards import MOST_CARDS
from engine.questions.judging import as_recorded
from engine.values import Index, Refused, Value

_KEPT = ("game", "players", "seed", "variant", "judge", "teams", "team_names", "repeat_begins")


class Answer(Value, frozen=True, omit_defaults=True):
    """A `ruling` overrides the dictionary. On Slap, it has no words."""

    seat: Index
    ms: Index
    say: Words = ()
    ruling: Literal["right", "wrong"] | None = None


class ScriptedCard(Value, frozen=True, omit_defaults=True):
    """`here` has those who played it, by side, if not everyone. On slates, the sides `marked` were right."""

    answers: Annotated[tuple[Answer, ...], Meta(max_length=MOST_TEAM_PLAYERS * MOST_TRIES)] = ()
    marked: tuple[Index, ...] | None = None
    here: tuple[tuple[Index, ...], ...] | None = None
    skip: bool = False


class Scenario(PenguinSetup, frozen=True, kw_only=True):
    """Each of `removed` has a number of cards played, and a seat that cannot win from then on."""

    removed: Annotated[tuple[tuple[Index, Index], ...], Meta(max_length=MOST_TEAM_PLAYERS)] = ()
    cards: Annotated[tuple[ScriptedCard, ...], Meta(max_length=MOST_CARDS)] = ()
    ended: bool = False
    allows_empty_teams: ClassVar[bool] = True


def written(table: Table) -> dict[str, Any]:
    setup, ledger = table.setup, table.ledger
    scenario = {name: value for name, value in msgspec.to_builtins(setup).items() if name in _KEPT}
    scenario.update(accents=setup.accents, deck=ledger.pile and ledger.pile.cards, ice=ledger.ice)
    scenario["cards"] = [_card_written(sheet, setup) for sheet in ledger.played]
    if ledger.removed:
        scenario["removed"] = [(played, seat) for seat, played in ledger.removed.items()]
    if ledger.ended and ledger.left:
        scenario["ended"] = True
    return dict(msgspec.to_builtins(scenario))


def _card_written(sheet: Sheet, setup: PenguinSetup) -> ScriptedCard:
    assert sheet.closed is not None
    answers = (
        Answer(tried.seat, tried.ms, tried.words, "right" if right else "wrong") for tried, right in sheet.judged()
    )
    here = None if sheet.closed.here == setup.sides else sheet.closed.here
    return ScriptedCard(tuple(answers), sheet.closed.marked, here, not sheet.is_played)


def replay(plain: Any) -> dict[str, object]:
    scenario = convert({"judge": "typed", **plain}, Scenario)
    scenario.check()
    table = Table(replace(scenario, minutes=None, cards=()), ())
    table.tidy()
    ledger = table.ledger
    for number, (_, seat) in enumerate(scenario.removed):
        scenario.check_seat(f"removed[{number}]", seat)
        ledger.record(Removed(seat))
    for number, card in enumerate(scenario.cards):
        if ledger.ended:
            break
        _check(card, scenario, f"cards[{number}]")
        _play(card, table)
    if scenario.ended and not ledger.ended:
        ledger.record(Ended(table.leaders(), "host"))
    return {
        "won_by": [sheet.first for sheet in ledger.played],
        "scores": tuple(ledger.side_scores[side] for side in range(len(scenario.sides))),
        "finished": ledger.ended is not None,
        "winners": table.leaders() if ledger.ended else (),
    }


def _check(card: ScriptedCard, scenario: Scenario, field: str) -> None:
    here = scenario.sides if card.here is None else card.here
    if not 0 < len(here) <= len(scenario.sides):
        raise Refused(f"{field}.here: expected a list for each of the {len(scenario.sides)} sides")
    for seat in (*(answer.seat for answer in card.answers), *(seat for side in here for seat in side)):
        scenario.check_seat(field, seat)
    if (unknown := max(card.marked or (0,))) >= len(here):
        raise Refused(f"{field}.marked: unknown side {unknown}")


def _play(card: ScriptedCard, table: Table) -> None:
    ledger, sheet = table.ledger, table.ledger.sheet
    answers = sorted(card.answers, key=lambda answer: answer.ms)
    for answer in answers if sheet.demand else answers[:1]:
        if answer.ruling or sheet.demand is None:
            reason = "wrong" if answer.ruling == "wrong" else None
            ledger.record(Tried(answer.seat, answer.ms, as_recorded(answer.say, sheet.card, table.judge), reason))
        else:
            used = ledger.used_on(sheet.card, answer.seat)
            ledger.record(marked(table.judge, sheet, used, answer.seat, answer.ms, answer.say))
    ledger.record(Closed("skip" if card.skip else "played", card.here or table.setup.sides, 0, card.marked))
    table.tidy()
