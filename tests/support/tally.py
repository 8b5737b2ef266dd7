"""A teacher's own count of what happened on each card, and the report's figures worked out plainly from it.

It uses none of the box's code. A pupil is their label in the report, and a team is an object with a `label`.
"""

from collections import Counter
from dataclasses import dataclass, field
from statistics import median

from pytest import approx


@dataclass(eq=False)
class Team:
    name: str
    members: set = field(default_factory=set)
    label: str = ""


@dataclass
class Card:
    """`said` has each pupil's answers in order, as a word or None, with its time. `good` are the words that count.

    On buttons the card has a `winner`. On slates `teams` has each one's members, and some are `ticked`.
    """

    lesson: int
    how: str
    kind: str
    topic: str
    again: bool
    good: set
    there: set = field(default_factory=set)
    no_device: set = field(default_factory=set)
    said: dict = field(default_factory=dict)
    winner: str | None = None
    teams: dict = field(default_factory=dict)
    ticked: set = field(default_factory=set)

    @property
    def right(self):
        if self.how == "slates":
            return {pupil for team in self.ticked for pupil in self.teams[team]}
        if self.how == "buttons":
            return {self.winner} - {None}
        return {pupil for pupil, tries in self.said.items() if any(word in self.good for word, _ in tries)}

    @property
    def wrong(self):
        """Each mistake, as a pupil and a word."""
        if self.how == "slates":
            return [(pupil, None) for pupil in self.there - self.right]
        mistakes = []
        for pupil, tries in self.said.items():
            for word, _ in tries:
                if word in self.good or (self.how == "buttons" and pupil == self.winner):
                    break
                mistakes.append((pupil, word))
        return mistakes

    @property
    def claims(self):
        return self.there if self.how == "slates" else set(self.said)

    @property
    def points(self):
        """On devices, one for each who was right, and one more for the earliest."""
        times = [(ms, pupil) for pupil, tries in self.said.items() for word, ms in tries if word in self.good]
        return Counter(self.right) + Counter(pupil for _, pupil in sorted(times)[:1])

    def results(self, kept):
        """Gives each pupil or team that was asked, whether they were right, and whether at the first try."""
        if self.how == "slates":
            return {team: (team in self.ticked,) * 2 for team in self.teams}
        slipped = {pupil for pupil, _ in self.wrong}
        asked = (self.there if self.how == "devices" or not self.right else set()) | self.right | slipped
        return {pupil: (pupil in self.right, pupil in self.right - slipped) for pupil in asked & kept}


def label(who):
    return who if isinstance(who, str) else who.label


def line(cards, pupil=None):
    """The figures of one pupil, or of everyone."""

    def count(of_card):
        return sum(pupil in (None, who) for card in cards for who in of_card(card))

    times = [tries[0][1] for card in cards for who, tries in card.said.items() if pupil in (None, who)]
    return {
        "turns": len(cards) if pupil is None else count(lambda card: card.there | card.claims | card.right),
        "claims": count(lambda card: card.claims),
        "right": count(lambda card: card.right),
        "wrong": count(lambda card: [who for who, _ in card.wrong]),
        "median_ms": approx(median(times), abs=25) if times else None,  # a card shows a moment after it is turned
        "tried": count(lambda card: card.claims | card.right),
        "first_try": count(lambda card: card.right - {who for who, _ in card.wrong}),
        "no_device": count(lambda card: card.no_device),
    }


class Tally:
    """The figures of these cards, which are of five lessons at most, for the pupils who are `kept`."""

    def __init__(self, cards, kept):
        self.cards, self.kept = cards, set(kept)
        self.numbers = {lesson: n for n, lesson in enumerate(sorted({card.lesson for card in cards}), 1)}
        self.teams = self._teams()

    def _teams(self):
        """A team's slates are those since a pupil last moved into it or out of it."""
        teams, current, last_in = [], {}, {}
        for card in (card for card in self.cards if card.how == "slates"):
            ticked = {team.name for team in card.ticked}
            slates = {team.name: members for team, members in card.teams.items()}
            now = {pupil: name for name, members in slates.items() for pupil in members & self.kept}
            changed = {name for p in now if p in last_in and last_in[p] != now[p] for name in (last_in[p], now[p])}
            current = {name: team for name, team in current.items() if name not in changed}
            last_in = {pupil: name for pupil, name in last_in.items() if name not in changed} | now
            for name in slates:
                if name not in current:
                    teams.append(current.setdefault(name, Team(name)))
                current[name].members |= slates[name] & self.kept
            card.teams = {current[name]: members for name, members in slates.items()}
            card.ticked = {current[name] for name in ticked}
        for team in teams:
            same = [other for other in teams if other.name == team.name]
            team.label = f"{team.name} ({same.index(team) + 1})" if same[1:] else team.name
        return teams

    def score(self, cards, only=None):
        results = [result for card in cards for who, result in card.results(self.kept).items() if only in (None, who)]
        return {"right": sum(r for r, _ in results), "asked": len(results), "first_try": sum(f for _, f in results)}

    def by_lesson(self, cards):
        lessons = {n: [card for card in cards if card.lesson == lesson] for lesson, n in self.numbers.items()}
        return {n: its for n, its in lessons.items() if its}

    def asked(self, topic=None, who=None):
        """The cards that asked anything of anyone, or that topic, or of that pupil or team."""
        cards = (card for card in self.cards if topic in (None, card.topic))
        return [card for card in cards if (results := card.results(self.kept)) and who in (None, *results)]

    def missed(self, cards):
        """Says of each who was asked any of these cards whether they missed one."""
        results = [item for card in cards for item in card.results(self.kept).items()]
        return {who: any(not right for other, (right, _) in results if other == who) for who, _ in results}

    def topic(self, topic):
        lessons = self.by_lesson(self.asked(topic))
        missed = {}
        for cards in lessons.values():
            carries = cards[0].how == "buttons" and cards[0].kind == "Clue"
            missed = {who: did for who, did in missed.items() if carries and isinstance(who, str)} | self.missed(cards)
        last = lessons[max(lessons)]
        first_time = {n: [card for card in its if not card.again or card is its[0]] for n, its in lessons.items()}
        again = [card for card in last[1:] if card.again]
        second_go = {who for card in last for who, result in card.results(self.kept).items() if result == (True, False)}
        wrote = {(word, who, card.lesson) for card in self.asked(topic) for who, word in card.wrong if who in self.kept}
        ever = Counter(word for word, _ in {(word, who) for word, who, _ in wrote} if word)
        lately = Counter(word for word, _, lesson in wrote if lesson == last[0].lesson)
        return {
            "asked_of": len(missed),
            "by_team": last[0].how == "slates",
            "missed_by": sorted(label(who) for who, did in missed.items() if did),
            "corrected": sum(not missed[who] for who in second_go),
            "score": self.score(first_time[max(lessons)]),
            "again": self.score(again) if again else None,
            "lessons": {str(n): self.score(cards) for n, cards in first_time.items()},
            "wrong_answers": {word: (count, lately[word]) for word, count in ever.items()},
        }

    def learner(self, who):
        cards = self.asked(who=who)
        scores = [self.score(its, who) for its in self.by_lesson(cards).values()]
        percents = [percent(score) for score in scores if score["asked"] >= 3]
        latest = {card.topic: [c for c in cards if (c.topic, c.lesson) == (card.topic, card.lesson)] for card in cards}
        return {
            "score": self.score(cards, who),
            "recent": self.score(cards, who),
            "change": percents[-1] - percents[-2] if percents[1:] else None,
            "missed": sorted(topic for topic, its in latest.items() if self.missed(its)[who]),
            "members": [] if isinstance(who, str) else sorted(who.members),
        }


def percent(score, part="right"):
    return round(100 * score[part] / score["asked"]) if score["asked"] else 0
