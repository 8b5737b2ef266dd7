"""Who each button is: a penguin with a colour and a call of its own, and a name that needs no keyboard."""

from collections.abc import Collection, Iterator, Sequence
from itertools import repeat
from typing import TypeAlias, cast

from msgspec import Struct

from engine.values import FIRST_PHONE, Button, is_phone
from engine.wording import say

Look: TypeAlias = int
"""Its last digit is the colour and the call. With the digit before, it also settles what the penguin wears."""
COLOURS = 10
LOOKS = COLOURS * 10
SCARVES = ("#ff7a45", "#2ec4b6", "#ffd23f", "#b388ff", "#7bd148", "#ff7eb6", "#4cc9f0", "#c99a6b", "#a9b6c9", "#ff5d6c")
"""The colour of each look or team, as on the web pages."""


def colour_of(look: Look) -> str:
    return SCARVES[look % COLOURS]


class Characters(Struct):
    """What players have chosen, which is stored. A wired or USB button starts with the look of its last digit."""

    looks: dict[Button, Look] = {}
    names: dict[Button, str] = {}

    def look_of(self, button: Button) -> Look:
        # Phones start from the other end, so that they seldom have a wired button's colour.
        return self.looks.get(
            button, button % COLOURS if not is_phone(button) else (FIRST_PHONE - 1 - button) % COLOURS
        )

    def looks_by_seat(self, buttons: Sequence[Button | None]) -> tuple[Look, ...]:
        """Returns each seat's look. One with no button gets a colour that is left over."""
        if None not in buttons:
            return tuple(map(self.look_of, cast(Sequence[Button], buttons)))
        looks = [None if button is None else self.look_of(button) for button in buttons]
        spare = _free_looks(COLOURS // 2, {look for look in looks if look is not None})
        return tuple(next(spare) if look is None else look for look in looks)

    def make_distinct(self, button: Button, others: Collection[Button]) -> None:
        self._choose(button, self.look_of(button), others)

    def next_look(self, button: Button, others: Collection[Button]) -> None:
        self._choose(button, self.look_of(button) + COLOURS + 1, others)  # the next colour, and not its usual hat

    def next_name(self, button: Button, usual: str, taken: Collection[str]) -> None:
        """Goes round the list, and back to the button's `usual` name."""
        names = list(dict.fromkeys([usual, *say("name.choices").split()]))
        present = self.names.pop(button, usual)
        place = names.index(present) if present in names else 0
        chosen = next((name for name in names[place + 1 :] if name.casefold() not in taken), usual)
        if chosen != usual:
            self.names[button] = chosen

    def _choose(self, button: Button, start: Look, others: Collection[Button]) -> None:
        look = next(_free_looks(start, {self.look_of(other) for other in others if other != button}))
        if look != self.look_of(button):
            self.looks[button] = look


def _free_looks(start: Look, taken: set[Look]) -> Iterator[Look]:
    """Colours that nobody has; then, in a crowd, at least looks; and in the end `start` for all."""
    order = [(start + step) % LOOKS for step in range(LOOKS)]
    colours = {look % COLOURS for look in taken}
    new_colours = [look for look in order[:COLOURS] if look % COLOURS not in colours]
    yield from new_colours
    yield from (look for look in order if look not in taken and look not in new_colours)
    yield from repeat(order[0])
