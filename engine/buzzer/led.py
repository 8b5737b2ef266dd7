"""Buzzer on an LED display."""

from engine.buzzer.views import BuzzerView
from engine.buzzer.wording import say
from engine.game.led import Page, look_at, name_page, score_page, winner_pages, wrapped


def led_pages(game: BuzzerView, columns: int) -> list[Page]:
    ranked = sorted((side for side in game.sides if not side.removed), key=lambda side: -side.score)
    scores = [score_page(side.name, side.score, columns) for side in ranked if game.judge == "host"]
    if game.phase == "over":
        winners = winner_pages((game.sides[side].name for side in game.winners), columns)
        return [*(winners or wrapped([say("led.over")], columns)), *scores]
    if game.claimant is not None:
        name = game.sides[game.players[game.claimant].side].name
        return [name_page(name, columns, game.clock, look_at(game, game.claimant))]
    if game.phase == "race":
        return [Page(say("led.go"))]
    if game.waits_for_host:
        return scores if game.question > 1 else [Page(say("led.wait"))]
    return [Page(say("led.heat" if game.news and game.news.what == "heat" else "led.wait"))]
