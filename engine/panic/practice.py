"""A practice for Panic: a rigged deal that lasts until someone has built on a stack."""

from engine.panic.facts import Dealt
from engine.panic.setup import SUITS, PanicSetup, PlayingCard
from engine.panic.table import Table

_ROW = (6, 0, 9, 1, 4)
"""Ranks above the lowest. They are out of order, so that the right card has to be looked for."""


def practice_table(setup: PanicSetup) -> Table:
    row = [(setup.lowest + step) * SUITS for step in _ROW]
    rest = [card for card in reversed(setup.whole_deck()) if card not in row]
    return Table(setup, [Dealt(((*row, *rest),) * len(setup.players))])


def card_asked_for(table: Table) -> PlayingCard:
    return (table.setup.lowest + bool(table.plays)) * SUITS


def is_learnt(table: Table) -> bool:
    return any(len(stack) > 1 for stack in table.centre.places)
