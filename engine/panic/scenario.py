"""Scenarios of Panic: writing a game down, and playing one back."""

from typing import Annotated, Any

from msgspec import Meta

from engine.decoding import convert
from engine.facts import Removed
from engine.panic.facts import Dealt, Flipped, Played
from engine.panic.game import PanicGame
from engine.panic.setup import SUITS, PanicSetup
from engine.panic.state import Moves
from engine.values import Refused


class Scenario(PanicSetup, frozen=True, kw_only=True):
    moves: Annotated[tuple[tuple[int | str, ...], ...], Meta(max_length=500_000)] = ()
    ended: bool = False


def written(game: PanicGame) -> dict[str, Any]:
    setup, dealt = game.setup, game.journal.facts[0]
    assert isinstance(dealt, Dealt)
    moves: list[list[int | str]] = []
    for fact in game.journal.facts:
        if isinstance(fact, Flipped):
            moves.append([fact.seat, "flip"])
        elif isinstance(fact, Played):
            moves.append([fact.seat, "waste"] if fact.slot is None else [fact.seat, "row", fact.slot])
        elif isinstance(fact, Removed):
            moves.append([fact.seat, "remove"])
    return {
        "game": "panic",
        "cards": setup.cards,
        "follow_suit": setup.follow_suit,
        "players": list(setup.players),
        "seed": setup.seed,
        "decks": [[card // SUITS for card in deck] for deck in dealt.decks],
        "suits": [[card % SUITS for card in deck] for deck in dealt.decks],
        "moves": moves,
        "ended": bool(game.state.ended and game.state.ended.by == "host"),
    }


def replay(plain: Any) -> dict[str, object]:
    scenario = convert(plain, Scenario)
    scenario.check()
    moves = Moves(scenario)
    cards = moves.state
    moves.deal()
    for number, move in enumerate(scenario.moves):
        if move and isinstance(move[0], int):
            scenario.check_seat(f"moves[{number}]", move[0])
        match move:
            case (int(seat), "flip"):
                moves.flip(seat)
            case (int(seat), "waste"):
                moves.play(seat, None)
            case (int(seat), "row", int(slot)):
                moves.play(seat, slot)
            case (int(seat), "remove"):
                moves.remove(seat)
            case _:
                raise Refused(
                    f'moves[{number}]: expected [seat, "row", slot], or a seat and "waste", "flip" or "remove"'
                )
    if scenario.ended and not cards.ended:
        moves.end()
    return {
        "left": cards.left,
        "rows": [[card // SUITS for card in spread.row] for spread in cards.spreads],
        "waste_tops": [spread.waste[-1] // SUITS if spread.waste else None for spread in cards.spreads],
        "stacks": sorted(stack[-1] // SUITS for stack in cards.centre.places if stack),
        "finished": cards.ended is not None,
        "winners": cards.ended.winners if cards.ended else (),
    }
