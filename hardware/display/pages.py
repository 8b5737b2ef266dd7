"""What an LED display says for each view. Pages follow each other whole; nothing scrolls."""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence

from engine.game.views import BoxView, LobbyView
from engine.penguin.cards import Card, Colour, Ice, NumberCard, RedBlue, Repeat, Slap, ThreeWords, WordCard
from engine.penguin.views import PenguinView
from engine.values import Value

_NEWS = {"miss": "MISS", "heat": "TIE", "rerun": "AGAIN", "undo": "UNDO"}


class Page(Value, frozen=True):
    """One line. `red` and `blue` are the positions of its marked letters; `bar` fills that much of the bottom row."""

    text: str
    red: int | None = None
    blue: int | None = None
    circle: Colour | None = None
    bar: float = 0


def plain(text: str) -> str:
    """In the capitals that the font has, one for each character."""
    letters = (unicodedata.normalize("NFKD", character)[:1].upper()[:1] for character in text)
    return "".join(letter if " " <= letter <= "~" else "?" for letter in letters)


def pages_of(view: BoxView, columns: int, notices: Sequence[str] = ()) -> list[Page]:
    """`notices` are shown while nobody is playing."""
    game = view.game
    if isinstance(game, PenguinView) and game.phase in ("ready", "race", "answer", "result"):
        return _round(game, columns)
    if view.prompt:
        lines = [view.prompt]
    elif game is None:
        lines = [*(["FAULT", *view.faults] if view.faults else []), *_lobby(view, view.lobby, notices)]
    elif game.phase == "paused":
        lines = ["PAUSED"] if game.paused_by == "host" else ["PAUSED", "HOLD TO GO ON"]
    elif isinstance(game, PenguinView):
        winners = [line for side in game.winners for line in (game.sides[side].name[:columns], "WINS!")]
        lines = [*winners, *_scores(game, columns), *(["SLAP TO PLAY AGAIN"] if view.again else [])]
    else:
        lines = [game.title, "NEEDS THE SCREEN"]
    return [Page(plain(part)) for line in lines for part in textwrap.wrap(line, columns)]


def _lobby(view: BoxView, lobby: LobbyView | None, notices: Sequence[str]) -> list[str]:
    seated = [seat for seat in lobby.seats if seat.seated] if lobby else []
    if lobby is None or not seated:
        return ["PENGUIN PANIC", "SLAP TO JOIN", *(f"{best.kind} {best.name}" for best in view.today), *notices]
    if lobby.holding is not None:
        return ["HOLD..."]
    hint = f"NEED {lobby.needs}" if lobby.needs else "HOLD TO START"
    return [f"{len(seated)} IN", lobby.mode, f"{lobby.length} CARDS", hint]


def _round(game: PenguinView, columns: int) -> list[Page]:
    if game.phase == "result":
        news = game.news
        if game.claimant is None or news is None:
            return [Page("NOBODY")]
        side = game.sides[news.charged or 0]
        total = Page(plain(_beside(side.name, side.score if side.tie_score is None else side.tie_score, columns)))
        return [Page(plain(game.players[game.claimant].name[:columns])), total]
    if game.claimant is not None:
        left = game.clock.left_ms / (game.clock.whole_ms or 1) if game.clock and game.phase == "answer" else 0
        return [Page(plain(game.players[game.claimant].name[:columns]), bar=left)]
    if game.card and game.ice:
        return [_card(game.card, game.circle, game.ice)]
    pages = [Page(_NEWS[game.news.what])] if game.news and game.news.what in _NEWS else []
    if game.flipper is not None:
        pages += [
            Page("FLIP"),
            Page(plain(("host" if game.flipper == "host" else game.players[game.flipper].name)[:columns])),
        ]
    playing = [player.name for player in game.players if player.state == "playing"]
    if game.variant != "classic" and len(playing) == 2:
        half = (columns - 1) // 2
        pages.append(Page(plain(f"{playing[0][:half]}-{playing[1][:half]}")))
    return [*pages, Page(plain(f"ICE {game.ice.red} {game.ice.blue}"), 4, 6)] if game.ice else pages


def _card(card: Card, circle: Colour | None, ice: Ice) -> Page:
    red, blue = plain(ice.red), plain(ice.blue)
    match card:
        case WordCard():
            return Page(plain(card.word), card.red, card.blue, circle)
        case NumberCard():
            return Page(str(card.number))
        case Slap():
            return Page("SLAP!")
        case Repeat():
            return Page(f"2X {red} {blue}", 3, 5, circle)
        case RedBlue():
            return Page(f"{red} + {blue}", 0, 4, circle)
        case ThreeWords():
            return Page(f"3W {red} {blue}", 3, 5, circle)


def _scores(game: PenguinView, columns: int) -> Iterator[str]:
    for side in sorted(game.sides, key=lambda side: side.score, reverse=game.penalty_limit is None):
        yield _beside(side.name, side.score, columns)


def _beside(name: str, score: int, columns: int) -> str:
    room = columns - len(str(score)) - 1
    # "Team 2" must not shrink to "Team".
    short = name if len(name) <= room or not name[-1].isdigit() else name[0] + name.split()[-1]
    return f"{short[:room]} {score}"
