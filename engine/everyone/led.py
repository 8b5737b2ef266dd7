"""Everyone on an LED display."""

from engine.everyone.views import EveryoneView
from engine.everyone.wording import say
from engine.game.led import Page, name_page, score_page, winner_pages, wrapped
from engine.questions.views import answer_pages, card_pages

_MOST_WORDS = 3


def led_pages(game: EveryoneView, columns: int) -> list[Page]:
    match game.phase:
        case "over":
            winners = [game.sides[side] for side in game.winners[:_MOST_WORDS]]
            scores = [score_page(side.name, side.score, columns) for side in winners]
            return winner_pages((side.name for side in winners), columns) + scores or [Page(say("led.nobody"))]
        case "result":
            words = answer_pages(game, columns) or wrapped([one.word for one in game.found[:_MOST_WORDS]], columns)
            right = [game.sides[side].name for side in game.marked]
            right += [] if game.claimant is None else [game.players[game.claimant].name]
            return words + [name_page(name, columns) for name in right] or [Page(say("led.nobody"))]
        case "answer":
            return wrapped([say("led.slates")], columns)
        case "race":
            return card_pages(game, columns)
        case _:
            return [Page(say("led.ready"))]
