"""What the outside sees of a game of Everyone: the phones, the shared screen, one player and the host.

Only the host's view says who was wrong, and only the host's has a clue's answer before its card has ended.
"""

from typing import Literal, TypedDict

from msgspec.structs import replace

from engine.everyone.facts import Accepted, Closed, Remarked
from engine.everyone.game import EveryoneGame
from engine.everyone.history import Found, found_on, how_it_ended, slates_of
from engine.everyone.round import MOST_TRIES, Marking, Writing
from engine.everyone.sheet import Sheet
from engine.game.base import removed_sides
from engine.game.steps import Over, Paused, Racing, Result
from engine.game.views import ClockView, CrowdSeat, News, Side, SidePlayer
from engine.questions.cards import Card, worth
from engine.questions.judging import culprit
from engine.questions.views import CardHostView, CardView, card_fields
from engine.values import WIRED_BUTTONS, Button, Nanos, Seat
from engine.words.judge import Verdict

MOST_FOUND, MOST_DOUBTS = 40, 30
_EXAMPLES, _MOST_RANKED = 3, 10


class EveryonePlayer(SidePlayer, frozen=True, kw_only=True):
    state: Literal["playing", "away"]


class EveryoneView(CardView, frozen=True, kw_only=True):
    """A game of Everyone. Of those `here`, so many have `answered`. Once the card has ended, it has the words `found`.

    There were `found_more` than are listed. On slates, the sides that are `marked` were right. The `claimant`
    is the earliest who was right. If nobody was, there are `examples`. A small party `ranks_all` its players.
    Only the sides that are `ranked` may be shown in order, best first.
    """

    players: tuple[EveryonePlayer, ...]
    slates: bool
    teams: bool
    here: int = 0
    answered: int = 0
    found: tuple[Found, ...] = ()
    found_more: int = 0
    marked: tuple[int, ...] = ()
    examples: tuple[str, ...] = ()
    ranks_all: bool = False
    ranked: tuple[int, ...] = ()
    impersonal = CardView.impersonal | {"slates", "teams"}


class OwnView(CrowdSeat, frozen=True, kw_only=True, omit_defaults=True):
    """What one phone is told. A rejected answer has its `reason`, its `ms`, and unless on a clue the `word` at fault.

    `points` are those of the card that has just ended. Only those in the upper half are told their `place`.
    A player who is `spent` has no tries left.
    """

    state: Literal["open", "right", "wrong", "waits", "spent", "watching", "away", "left"]
    reason: str | None = None
    word: str = ""
    ms: int | None = None
    points: int = 0
    first: bool = False


class Doubt(TypedDict):
    """An answer that the host can accept, and who gave it."""

    word: str
    reason: str | None
    seats: list[Seat]


class Stuck(TypedDict):
    """Someone who is not right yet, with their last answer."""

    seat: Seat
    tries: int
    words: tuple[str, ...]
    reason: str | None


class HostSheet(TypedDict):
    """One card for the host. `number` names it in a command. `slates` are the sides that wrote, as they were called."""

    number: int
    card: Card
    face: str | None
    in_play: bool
    right: int
    playing: int
    stuck: list[Stuck]
    doubts: list[Doubt]
    accepted: list[str]
    slates: list[tuple[int, str]]
    marked: tuple[int, ...] | None


class Undoing(TypedDict):
    """What Undo would take back, on which `card`, and how many players' `answers` would be lost with it."""

    what: Literal["accept", "card", "skip", "marks", "correction", "end"]
    card: int | None
    word: str
    answers: int


class EveryoneHostView(CardHostView):
    """What the host sees. `sheets` has the card in play, if there is one, and then the last that was played.

    `ticked` slates have yet to be marked. The box has paused the lesson if so many cards ran `unattended`.
    """

    sheets: list[HostSheet]
    undo: Undoing | None
    ticked: list[int]
    unattended: int


class EveryoneWithViews(EveryoneGame):
    _told_places: tuple[int, dict[int, int]] = -1, {}

    def crowd_view(self, now: Nanos) -> EveryoneView:
        view = self._without_scores(now)
        return self._with_scores(view) if view.ranks_all else replace(view, winners=(), places=())

    def view(self, now: Nanos) -> EveryoneView:
        sheet, view = self._on_show(), self._with_scores(self._without_scores(now))
        found = found_on(sheet) if sheet and sheet.closed else ()
        return replace(
            view,
            here=len(self._playing(sheet) if sheet else self.here),
            answered=len(sheet.latest.keys() - self.state.removed) if sheet else 0,
            found=found[:MOST_FOUND],
            found_more=len(found[MOST_FOUND:]),
            marked=(sheet.closed.marked or ()) if sheet and sheet.closed else (),
            examples=tuple(self._examples(sheet)[:_EXAMPLES])
            if sheet and sheet.is_played and not sheet.points()
            else (),
        )

    def _playing(self, sheet: Sheet) -> set[Seat]:
        return (sheet.closed.playing if sheet.closed else self.here.union(sheet.latest)).difference(self.state.removed)

    def _examples(self, sheet: Sheet) -> list[str]:
        return self.judge.examples(sheet.demand, self.state.used_on(sheet.card)) if sheet.demand else []

    def _own_place(self, side: int) -> int | None:
        """Returns a side's final place, if it is in the upper half. They are kept, as each phone asks."""
        if self._told_places[0] != self.revision:
            every, scores = self._places(), self.state.side_scores
            upper = (one for one in self._ranked() if scores[one] and 2 * every[one] <= len(every) + 1)
            self._told_places = self.revision, {one: every[one] for one in upper}
        return self._told_places[1].get(side)

    def _ranked(self) -> tuple[int, ...]:
        """Returns the sides that may be ranked, best first: the upper half of those who played, never the last."""
        scores = self.state.side_scores
        sides = set(range(len(self.setup.sides))) if self._ranks_all() else self.state.sides_that_played
        playing = sorted(sides - removed_sides(self.setup, self.state), key=lambda side: (-scores[side], side))
        if self._ranks_all():
            return tuple(playing)
        if not playing:
            return ()
        # Those who tie are all ranked or all left out.
        most, middle, least = (scores[playing[place]] for place in (0, (len(playing) - 1) // 2, -1))
        return tuple(side for side in playing if scores[side] >= middle and (scores[side] > least or 0 < least == most))

    def _ranks_all(self) -> bool:
        return len(self.setup.players) <= WIRED_BUTTONS and self.setup.class_id is None

    def _with_scores(self, view: EveryoneView) -> EveryoneView:
        sides = tuple(map(Side, self.seats.side_names, self._scores()))
        ranked, scores = self._ranked(), self.state.side_scores
        cut_off = {scores[side] for side in ranked[_MOST_RANKED:]}
        listed = tuple(side for side in ranked if scores[side] not in cut_off) or ranked[:_MOST_RANKED]
        return replace(view, players=self._players(), sides=sides, ranked=listed)

    def _without_scores(self, now: Nanos) -> EveryoneView:
        setup, state, step, sheet = self.setup, self.state, self.step, self._on_show()
        has_ended = isinstance(step, Result)
        card = None if sheet is None else sheet.card if has_ended else sheet.card.covered()
        demand = sheet.demand if sheet and (has_ended or setup.hints) else None
        first = (
            sheet.first if sheet and sheet.first not in state.removed and not (setup.calm and sheet.demand) else None
        )
        ice = sheet.ice if sheet else None if state.ended else state.ice_breaker
        return EveryoneView(
            **self._common_fields(),
            **card_fields(self, card, sheet.circle if sheet else None, ice, now),
            claimant=first,
            lit=(),
            variant=setup.variant,
            demand=demand if has_ended or demand is None else demand.public(),
            players=(),
            sides=(),
            left=0 if state.ended else len(state.pile),
            clock=ClockView.between(step.began, step.ends, now) if isinstance(step, Writing) else self._race_clock(now),
            news=self._news(sheet, first),
            slates=setup.inputs == "none",
            teams=bool(setup.teams),
            ranks_all=self._ranks_all(),
        )

    def _on_show(self) -> Sheet | None:
        if isinstance(self.step, Result):
            return self.state.past[-1]
        return self.state.sheet if isinstance(self.step, Writing | Racing | Marking) else None

    def _news(self, sheet: Sheet | None, first: Seat | None) -> News | None:
        if sheet and sheet.closed:
            return News(how_it_ended(sheet), () if first is None else (first,), points=worth(sheet.card))
        return News("heat", self.heat) if self.heat else None

    def _players(self) -> tuple[EveryonePlayer, ...]:
        seats, scores = self.seats, self.state.earned
        return tuple(
            EveryonePlayer(
                name=name,
                score=scores[seat],
                button=seats.buttons[seat],
                side=seats.side_of[seat],
                state="playing" if seat in self.here else "away",
            )
            for seat, name in enumerate(self.setup.players)
        )

    def player_view(self, button: Button) -> OwnView | None:
        if (seat := self.seats.at.get(button)) is None:
            return None
        state, side = self.state, self.seats.side_of[seat]
        is_hidden = seat in self.unproven
        score = None if is_hidden else state.earned[seat]
        own = OwnView(seat=seat, name=self.setup.players[seat], score=score, side=side, state="open")
        if self.setup.teams:
            own = replace(own, side_name=self.seats.side_names[side], side_score=state.side_scores[side])
        if isinstance(self.step, Over):
            place = None if is_hidden and not self.setup.teams else self._own_place(side)
            return replace(own, place=place, won=place == 1)
        if seat in state.excused or seat in state.gone:
            return replace(own, state="left" if seat in state.gone else "away")
        if self.heat and seat not in self.heat:
            return replace(own, state="watching")
        if is_hidden:
            return own
        sheet = state.past[-1] if isinstance(self.step, Result) else state.sheet
        if self.sent_right(seat, sheet):
            return replace(own, state="right", points=sheet.points_of(seat), first=sheet.first == seat)
        if sheet.counts[seat] >= MOST_TRIES:
            return replace(own, state="spent")
        if seat not in self.told or sheet.demand is None:
            return own
        tried = self.told[seat]
        if sheet.demand.answers:  # a near miss may hold the answer, so it is not sent back
            return replace(own, state="wrong", reason=tried.reason, ms=tried.ms)
        used = state.used_on(sheet.card, seat)
        word = tried.doubt or culprit(self.judge, tried.words, Verdict("no", tried.reason), sheet.demand, used)
        return replace(own, state="waits" if tried.doubt else "wrong", reason=tried.reason, word=word, ms=tried.ms)

    def host_view(self) -> EveryoneHostView:
        state = self.state
        in_play = state.sheet if state.is_in_play else None
        demand = in_play.demand if in_play else None
        played = state.played
        sheets = [(played, in_play)] if in_play else []
        sheets += [(played - 1, sheet) for sheet in state.past[-1:] if sheet.is_played and not sheet.unattended]
        last = state.past[-1].closed if state.past and not in_play else None
        return EveryoneHostView(
            card=in_play.card if in_play else None,
            demand=demand,
            examples=self._examples(in_play) if in_play else [],
            race=None,
            can_undo=self.journal.last_ruling is not None,
            teams=self.setup.teams,
            sheets=[self._for_host(number, sheet) for number, sheet in sheets],
            undo=self._undoing(),
            ticked=sorted(self.ticked),
            unattended=last.unattended if last and isinstance(self.step, Paused) else 0,
        )

    def _undoing(self) -> Undoing | None:
        state = self.state
        match ruling := self.journal.last_ruling:
            case Accepted(card, tries):
                doubts = (doubt for one in state.sheets for doubt, at in one.doubts.items() if at == (card, tries[0]))
                word = next(doubts, "")  # a deleted pupil's is blank
                return Undoing(what="accept", card=card, word=word, answers=0)
            case Closed():
                card, lost = state.played - 1, len(state.sheet.latest) if state.is_in_play else 0
                if ruling.how == "played" and ruling.marked is None:
                    return Undoing(what="card", card=card, word="", answers=lost + len(state.past[card].latest))
                return Undoing(what="skip" if ruling.how == "skip" else "marks", card=card, word="", answers=lost)
            case None:
                return None
            case _:
                return Undoing(
                    what="correction" if isinstance(ruling, Remarked) else "end", card=None, word="", answers=0
                )

    def _for_host(self, number: int, sheet: Sheet) -> HostSheet:
        playing = sorted(self._playing(sheet))
        is_typed = sheet.demand is not None and self.setup.inputs == "devices"
        return HostSheet(
            number=number,
            card=sheet.card,
            face=sheet.card.text,
            in_play=sheet.closed is None,
            right=len(sheet.right.keys() - self.state.removed),
            playing=len(playing),
            stuck=[_stuck(sheet, seat) for seat in playing if seat not in sheet.right] if is_typed else [],
            doubts=_doubts(sheet),
            accepted=sorted(sheet.accepted),
            marked=sheet.closed.marked if sheet.closed else None,
            slates=[(side, name) for side, (name, seats) in enumerate(slates_of(sheet, self.setup)) if seats],
        )


def _stuck(sheet: Sheet, seat: Seat) -> Stuck:
    last = sheet.latest.get(seat)
    return Stuck(
        seat=seat, tries=sheet.counts[seat], words=last.words if last else (), reason=last.reason if last else None
    )


def _doubts(sheet: Sheet) -> list[Doubt]:
    """Returns the doubts that most gave, in the order in which they came, so that no button moves under a hand."""
    doubts: dict[str, Doubt] = {}
    for tried, is_right in sheet.judged():
        if tried.doubt and not is_right:
            doubt = doubts.setdefault(tried.doubt, Doubt(word=tried.doubt, reason=tried.reason, seats=[]))
            doubt["seats"].append(tried.seat)
    for doubt in doubts.values():
        doubt["seats"] = list(dict.fromkeys(doubt["seats"]))
    kept = set(sorted(doubts, key=lambda word: -len(doubts[word]["seats"]))[:MOST_DOUBTS])
    return [doubt for word, doubt in doubts.items() if word in kept]
