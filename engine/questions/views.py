"""What the outside sees of a card in any game: on the pages, on an LED display, in history and in a report."""

from typing import Literal, Self, TypedDict

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from engine.game.led import Page, wrapped
from engine.game.outcomes import Outcome
from engine.game.steps import FaceDown
from engine.game.views import News, RaceGameView, RaceHostView
from engine.questions.cards import KINDS, Card, ClueCard, Colour, Ice, SoundCard, are_clues, need_no_circle
from engine.questions.game import CardGame
from engine.questions.wording import say
from engine.values import SECOND, Nanos, Seat
from engine.words.demand import Demand
from engine.words.spelling import fold


class CardView(RaceGameView, frozen=True, kw_only=True):
    """The view of a game of cards. So many have been `played`, and so many are `left`."""

    variant: str
    judge: str
    card: Card | None
    face: str | None
    """What is printed on the card, or None for a penguin."""
    circle: Colour | None
    demand: Demand | None
    ice: Ice | None
    uses_ice: bool
    repeat_begins: bool
    played: int
    left: int
    minutes_left: int | None
    flipper: Seat | Literal["host"] | None
    lower_case: bool | UnsetType = UNSET
    no_circle: bool | UnsetType = UNSET
    """Whether the game has only clues and sounds, which need neither the circle nor the Ice Breaker."""
    only_clues: bool | UnsetType = UNSET
    impersonal = RaceGameView.impersonal | {
        "variant", "judge", "card", "face", "circle", "demand", "ice", "uses_ice", "repeat_begins", "played",
        "left", "minutes_left", "lower_case", "no_circle", "only_clues",
    }  # fmt: skip

    def without_players(self) -> Self:
        news = News(self.news.what) if self.news and self.news.what in ("skip", "heat") else None
        return replace(super().without_players(), news=news, flipper="host" if self.flipper == "host" else None)


class CardFields(TypedDict):
    """The fields of a `CardView` that every game of cards fills in alike."""

    judge: str
    lesson: bool
    card: Card | None
    face: str | None
    circle: Colour | None
    ice: Ice | None
    uses_ice: bool
    repeat_begins: bool
    played: int
    minutes_left: int | None
    flipper: Seat | Literal["host"] | None
    lower_case: bool | UnsetType
    no_circle: bool | UnsetType
    only_clues: bool | UnsetType


def card_fields(game: CardGame, card: Card | None, circle: Colour | None, ice: Ice | None, now: Nanos) -> CardFields:
    setup, step, piles = game.setup, game.step, game.state.piles
    return CardFields(
        judge=setup.judge,
        lesson=setup.class_id is not None,
        card=card,
        face=card.text if card else None,
        circle=circle,
        ice=ice,
        uses_ice=bool(card and circle and ice and card.takes_ice and card.demand(circle, ice, False)),
        repeat_begins=setup.repeat_begins,
        played=game.state.played,
        minutes_left=setup.minutes and max(0, setup.minutes - game.time_played(now) // (60 * SECOND)),
        flipper=("host" if step.flipper is None else step.flipper) if isinstance(step, FaceDown) else None,
        lower_case=setup.lower_case or UNSET,
        no_circle=(need_no_circle(piles[0].cards) and need_no_circle(piles[-1].cards)) or UNSET,
        only_clues=are_clues(piles[0].cards) or UNSET,
    )


class CardHostView(RaceHostView):
    """What the host of any game of cards sees. It has the card's answers from the moment that it is turned."""

    card: Card | None
    demand: Demand | None
    examples: list[str]
    teams: tuple[tuple[Seat, ...], ...]


class PlayedCard(TypedDict):
    """One card in history."""

    card: Card
    circle: Colour
    ice: Ice
    demand: Demand | None
    how: Literal["right", "slap", "missed", "nobody", "skip", "given"]
    playing: tuple[Seat, ...]
    winner: Seat | None
    points: int
    words: tuple[str, ...]


def card_pages(game: CardView, columns: int) -> list[Page]:
    assert game.card
    assert game.ice
    if isinstance(game.card, SoundCard) and not game.card.text.isascii():  # the font would show ñ as N
        return wrapped([say("led.see-screen")], columns)
    if isinstance(game.card, ClueCard | SoundCard):
        return _phrase(game.card.text, columns) or wrapped([say("led.see-screen")], columns)
    return [game.card.led_page(game.circle, game.ice)]


def answer_pages(game: CardView, columns: int) -> list[Page]:
    """Returns the pages of a clue's answer, once its card has ended."""
    return _phrase(game.card.answer, columns) if isinstance(game.card, ClueCard) else []


def _phrase(text: str, columns: int) -> list[Page]:
    """Returns the pages of a text, or none if it is in an alphabet that the font lacks."""
    spelt = "".join(c for c in fold(text) if c.isascii() or c.isalnum())
    return wrapped([spelt], columns) if spelt.isascii() else []


def unanswered(card: Card, demand: Demand | None, playing: tuple[Seat, ...], skipped: bool) -> Outcome:
    """Returns what a report needs to know of the card itself."""
    plain = Outcome(
        kind=say(f"card.{card.kind}"),
        kind_order=KINDS.index(type(card)),
        letter=None,
        skipped=skipped,
        playing=playing,
        won=None,
        misses=(),
        presses_us=(),
    )
    if isinstance(card, ClueCard):
        entry, clue = (card.clue, card.answer) if card.reverse else (card.answer, card.clue)
        return replace(plain, entry=entry, clue=clue, answers=card.answers, again=card.again)
    if isinstance(card, SoundCard):
        return replace(plain, sound=card.text)
    return replace(plain, letter=(demand.starts or demand.contains or "").upper() if demand else None)


def without_repeats(told: Outcome) -> Outcome:
    """Leaves out words refused only for having been used. Whoever gave nothing else is neither right nor wrong."""
    misses = tuple(miss for miss in told.misses if miss.reason != "used")
    spared = {miss.seat for miss in told.misses} - {attempt.seat for attempt in (*misses, *told.rights)}
    playing, claims = (tuple(seat for seat in seats if seat not in spared) for seats in (told.playing, told.claims))
    return replace(told, misses=misses, playing=playing, claims=claims)
