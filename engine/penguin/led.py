"""Penguin Panic on an LED display."""

from engine.game.led import Page, look_at, name_page, plain, score_page, winner_pages, wrapped
from engine.penguin.views import AnswerView, PenguinView
from engine.penguin.wording import say
from engine.questions.cards import SoundCard
from engine.questions.views import answer_pages, card_pages
from engine.wording import CATALOGUE

_LAST_CARDS, _LONG_STREAK = 3, 3


def led_pages(game: PenguinView, columns: int) -> list[Page]:
    if game.phase == "over":
        return _podium(game, columns)
    if game.practice:
        return _practice(game, columns)
    if game.phase == "result":
        return answer_pages(game, columns) + (
            _question(game, game.answer, columns) if game.answer else _result(game, columns)
        )
    if game.answer and game.answer.stage != "early" and game.demand:
        return _question(game, game.answer, columns)
    if game.claimant is not None:
        return [_claimant(game, game.claimant, columns)]
    if game.card and game.ice:
        card, how = card_pages(game, columns), f"led.how.{game.card.kind}"
        if not (game.new_kind and game.teaches and f"penguin.{how}" in CATALOGUE):
            return card
        return [*card, *card, *wrapped([say(how)], columns), *card]
    return _between_cards(game, columns)


def _claimant(game: PenguinView, seat: int, columns: int) -> Page:
    clock = game.clock if game.phase == "answer" else None
    return name_page(game.players[seat].name, columns, clock, look_at(game, seat))


def _practice(game: PenguinView, columns: int) -> list[Page]:
    assert game.card
    assert game.ice
    assert game.demand
    card, letter = game.card.led_page(game.circle, game.ice), game.demand.starts
    if game.phase == "result":
        return wrapped([say("led.practice.done"), say("led.practice.object")], columns)
    if game.claimant is not None:
        return [_claimant(game, game.claimant, columns)]
    if game.phase == "ready":
        return [*wrapped([say("led.practice")], columns), card, card]
    steps = (
        wrapped([say(f"led.practice.{step}", letter=letter)], columns) for step in ("circle", "letter", "do", "skip")
    )
    return [page for step in steps for page in (card, *step)]


def _question(game: PenguinView, answer: AnswerView, columns: int) -> list[Page]:
    """Asks the table about an answer. There is time for a page or two, so each has to say a whole thing."""
    assert game.demand
    letters = "+".join(filter(None, (game.demand.starts, game.demand.contains)))
    if isinstance(game.card, SoundCard):
        letters = game.demand.rhymes or game.card.text
    ask = Page(plain((say("led.ask", letters=letters) if letters else say("led.wrong"))[-columns:]))
    said = [Page(plain(word[:columns])) for word in answer.words[:1]]
    if answer.stage == "voting":
        return [*wrapped([say("led.vote.back"), say("led.vote.object")], columns), *(said or [ask])]
    return [*(said or [ask]), *wrapped([say("led.vote.object")], columns)]


def _podium(game: PenguinView, columns: int) -> list[Page]:
    ranked = sorted(game.sides, key=lambda side: side.score, reverse=game.penalty_limit is None)
    if game.places:
        ranked = [side for _, side in sorted(zip(game.places, game.sides, strict=True), key=lambda pair: pair[0])]
    winners = winner_pages((game.sides[side].name for side in game.winners), columns)
    return winners + [score_page(side.name, side.score, columns) for side in ranked]


def _result(game: PenguinView, columns: int) -> list[Page]:
    if game.claimant is None or game.news is None:
        return [Page(say("led.nobody"))]
    side = game.sides[game.news.charged or 0]
    score = side.score if side.tie_score is None else side.tie_score
    return [_claimant(game, game.claimant, columns), score_page(side.name, score, columns)]


def _result_in_wait(game: PenguinView, columns: int) -> list[Page]:
    """Shows the last result during the wait. That is about a page long, so the best news comes first."""
    if not game.news or game.news.what != "right":
        return []
    side = game.sides[game.players[game.news.seats[0]].side]
    pages = [score_page(side.name, side.score if side.tie_score is None else side.tie_score, columns)]
    if game.news.new_leader:
        return [*wrapped([say("led.lead")], columns), *pages]
    if 0 < game.left <= _LAST_CARDS and not game.penalty_limit:
        return [*wrapped([say("led.last", count=game.left)], columns), *pages]
    return [*wrapped([say("led.streak", count=side.streak)], columns), *pages] if side.streak == _LONG_STREAK else pages


def _between_cards(game: PenguinView, columns: int) -> list[Page]:
    pages = []
    if game.news and game.news.what in ("miss", "heat", "rerun", "undo"):
        pages.append(Page(say(f"led.{game.news.what}")))
    if game.flipper is not None:
        flipper = say("led.host") if game.flipper == "host" else game.players[game.flipper].name
        pages += [Page(say("led.flip")), name_page(flipper, columns)]
    playing = [player.name for player in game.players if player.state in ("playing", "outvoted")]
    if game.variant != "classic" and len(playing) == 2:
        half = (columns - 1) // 2
        pages.append(Page(plain(f"{playing[0][:half]}-{playing[1][:half]}")))
    pages += _result_in_wait(game, columns)
    return (
        [*pages, game.ice.led_page("led.ice")] if game.ice and not game.no_circle else pages or [Page(say("led.ready"))]
    )
