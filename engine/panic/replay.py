"""Plays a scenario of Panic."""

from typing import Annotated, Any

from msgspec import Meta

from engine.decoding import convert
from engine.panic.setup import SUITS, PanicSetup
from engine.panic.table import Table
from engine.values import Refused


class Scenario(PanicSetup, frozen=True, kw_only=True):
    moves: Annotated[tuple[tuple[int | str, ...], ...], Meta(max_length=500_000)] = ()
    ended: bool = False


def replay(plain: Any) -> dict[str, object]:
    scenario = convert(plain, Scenario)
    scenario.check()
    table = Table(scenario)
    table.deal()
    for number, move in enumerate(scenario.moves):
        if move and isinstance(move[0], int):
            scenario.check_seat(f"moves[{number}]", move[0])
        match move:
            case (int(seat), "flip"):
                table.flip(seat)
            case (int(seat), "waste"):
                table.play(seat, None)
            case (int(seat), "row", int(slot)):
                table.play(seat, slot)
            case (int(seat), "remove"):
                table.remove(seat)
            case _:
                raise Refused(
                    f'moves[{number}]: expected [seat, "row", slot], or a seat and "waste", "flip" or "remove"'
                )
    if scenario.ended and not table.ended:
        table.end()
    return {
        "left": table.left,
        "rows": [[card // SUITS for card in spread.row] for spread in table.spreads],
        "waste_tops": [spread.waste[-1] // SUITS if spread.waste else None for spread in table.spreads],
        "stacks": sorted(stack[-1] // SUITS for stack in table.centre.places if stack),
        "finished": table.ended is not None,
        "winners": table.ended.winners if table.ended else (),
    }
