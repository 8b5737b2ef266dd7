"""Penguin Panic on an LED display."""

from engine.game.led import Page, name_page, plain, score_page, winner_pages
from engine.penguin.views import PenguinView
from engine.penguin.wording import say


def led_pages(game: PenguinView, columns: int) -> list[Page]:
    if game.phase == "over":
        return _podium(game, columns)
    if game.phase == "result":
        return _result(game, columns)
    if game.claimant is not None:
        return [name_page(game.players[game.claimant].name, columns, game.clock if game.phase == "answer" else None)]
    if game.card and game.ice:
        return [game.card.led_page(game.circle, game.ice)]
    return _between_cards(game, columns)


def _podium(game: PenguinView, columns: int) -> list[Page]:
    ranked = sorted(game.sides, key=lambda side: side.score, reverse=game.penalty_limit is None)
    winners = winner_pages((game.sides[side].name for side in game.winners), columns)
    return winners + [score_page(side.name, side.score, columns) for side in ranked]


def _result(game: PenguinView, columns: int) -> list[Page]:
    if game.claimant is None or game.news is None:
        return [Page(say("led.nobody"))]
    side = game.sides[game.news.charged or 0]
    score = side.score if side.tie_score is None else side.tie_score
    return [name_page(game.players[game.claimant].name, columns), score_page(side.name, score, columns)]


def _between_cards(game: PenguinView, columns: int) -> list[Page]:
    pages = []
    if game.news and game.news.what in ("miss", "heat", "rerun", "undo"):
        pages.append(Page(say(f"led.{game.news.what}")))
    if game.flipper is not None:
        flipper = say("led.host") if game.flipper == "host" else game.players[game.flipper].name
        pages += [Page(say("led.flip")), name_page(flipper, columns)]
    playing = [player.name for player in game.players if player.state == "playing"]
    if game.variant != "classic" and len(playing) == 2:
        half = (columns - 1) // 2
        pages.append(Page(plain(f"{playing[0][:half]}-{playing[1][:half]}")))
    return [*pages, game.ice.led_page("led.ice")] if game.ice else pages
