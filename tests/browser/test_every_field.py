"""Each field of each form is set to something unusual, and is then found in the game that starts.

A form that gains a field fails here until the field has a line in `FIELDS`.
"""

import json
import sqlite3
from contextlib import closing
from functools import reduce

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, go_to
from tests.support.classes import add_class

CLUES = {"glacier": "a slow river of ice", "sleet": "rain with snow in it"}
WORDS = ["ship", "shop", "shed", "shell", "sheep", "bat", "bed", "bus", "tap", "ten", "top", "sing", "ring", "king"]
SOME_WORDS = f"Some ({len(WORDS)})"
CLOCKS = {
    "Time to claim": "race", "Time to answer": "answer", "Time for Repeat, Red & Blue": "two_part_answer",
    "Time for 3 Words": "three_words", "Time to object": "objection", "Time to call a vote": "challenge",
    "Time to vote": "vote", "Wait for a known word": "unknown_word", "Time to overrule the box": "overrule",
    "Shortest wait": "shortest_wait", "Longest wait": "longest_wait", "False start under": "false_start",
    "Lock-out": "lockout", "Cost of a rejected word": "typing_penalty", "Result stays for": "result",
}  # fmt: skip
KINDS = {
    "Word": "word", "Number": "number", "Slap!": "slap", "Repeat": "repeat", "Red & Blue": "red_blue",
    "3 Words": "three_words",
}  # fmt: skip

# By label: what is typed or chosen, and what the game's setup must then have.
FIELDS = {
    "Player 1": ("Zed", {"players.0": "Zed"}),
    "Player 2": ("Yan", {"players.1": "Yan"}),
    "Plays with 1": ("Button 7", {"buttons.0": 6}),
    "Plays with 2": ("Button 4", {"buttons.1": 3}),
    "Team 1": ("5", {"teams.1": [0]}),
    "Team 2": ("3", {"teams.0": [1]}),
    "Delay, ms 1": ("37", {"handicap_ms.0": 37}),
    "Delay, ms 2": ("41", {"handicap_ms.1": 41}),
    "Name of team 3": ("Owls", {"team_names.0": "Owls"}),
    "Name of team 5": ("Yaks", {"team_names.1": "Yaks"}),
    "One button a team": (True, {"buttons": [6, 3]}),
    "Teams": ("2", {"teams": [[0], [1]]}),
    "Who starts": ("Yan", {"starter": 1}),
    "Who judges": ("The box listens", {"judge": "voice"}),
    "Who turns the card": ("The host", {"flip": "host"}),
    "How the table objects": ("Half must hold their buttons", {"objections": "half"}),
    "Length in cards": ("13", {"length": 13}),
    "Stop after (minutes)": ("17", {"minutes": 17}),
    "Out at (penalty cards)": ("4", {"penalty_limit": 4}),
    "Cards in a tie-break": ("11", {"tie_cards": 11}),
    "Seconds for each card": ("53", {"clocks.race": 53_000}),
    "Show the letter (hints)": (True, {"hints": True}),
    "Family filter": (False, {"family": False}),
    "Calm mode": (True, {"calm": True}),
    "Allow other forms of a used word": (False, {"other_forms": False}),
    "Repeat: the word must begin with the letter": (True, {"repeat_begins": True}),
    "Show a result during the next wait": (False, {"result_in_wait": False}),
    "Accents must be right": (False, {"accents": False}),
    "Lower-case letters": (True, {"lower_case": True}),
    "Words on the cards": (SOME_WORDS, {"card_words": WORDS}),
    "The only answers that count": (SOME_WORDS, {"only_words": WORDS}),
    "Extra answers to accept": (SOME_WORDS, {"extra_words": WORDS}),
    "Letters or sounds to practise": ("b, t", {"letters": "b, t"}),
    "List with clues": ("Cold (2)", {"clues": CLUES}),
    "The card shows": ("Some of each", {"clue_way": "both"}),
    "How many of the cards": ("All of them", {"mix.clue": 0, "mix.sound": 0}),
    "Sounds to practise": ("My own", {"phonics": ""}),
    "Your own sounds": ("sh", {"sounds": "sh"}),
    **{f"{label} (ms)": (str(ms), {f"clocks.{name}": ms}) for ms, (label, name) in enumerate(CLOCKS.items(), 4001)},
    **{f"Mix: {label}": (str(n), {f"mix.{name}": n}) for n, (label, name) in enumerate(KINDS.items(), 11)},
    "Cards": ("Ordinary (2 to Ace)", {"cards": "standard"}),
    "Stacks follow suit": (True, {"follow_suit": True}),
    "If everyone walks away, a kiosk": ("Waits for the host", {"judge": "host"}),
    "Hands flip every (ms)": ("777", {"flip_ms": 777}),
    "A wrong press freezes for (ms)": ("888", {"freeze_ms": 888}),
    "Who runs it": ("A host", {"judge": "host"}),
    "Points for a right answer": ("70", {"points": 70}),
    "Penalty for a wrong one": ("30", {"penalty": 30}),
    "Seconds to answer": ("19", {"clocks.answer": 19_000}),
    "Seconds to buzz": ("23", {"clocks.race": 23_000}),
    "Calm mode: no times": (True, {"calm": True}),
}
CHOICES = {
    "Letters": {"clues": {}, "sounds": ""},
    "Clues": {},
    "Sounds": {},
    "Teams on buttons": {"variant": "teams", "shared_buttons": True},
    "Everyone, alone": {"variant": "everyone", "judge": "typed", "teams": []},
    "Everyone, in teams": {"variant": "everyone", "judge": "typed", "team_names": ["A", "B"]},
    "Slates": {"variant": "everyone", "judge": "host", "team_names": ["A", "B"]},
}
TYPED = {"Who judges": ("Typed on phones", {"judge": "typed"})}
VOTING = {"How the table objects": ("Anyone can call a vote", {"objections": "any"})}
IN_TURN = {"Who turns the card": ("Each player in turn", {"flip": "players"})}
HALF = {"How many of the cards": ("Half, among the usual cards", {"mix.clue": 81})}
CAPITALS = {"Lower-case letters": (False, {"lower_case": False})}
PHONICS = {"Sounds to practise": (1, {"sounds": "", "phonics": bool}), **CAPITALS}
IN_CLASS = {
    "Show the letter (hints)": (False, {"hints": False}),
    "Show a result during the next wait": (True, {"result_in_wait": True}),
}

# By mode: the big choices that are made, the fields that are set otherwise, and some that must not be offered.
NEW_GAMES = [
    ("penguin.classic", ["Letters"], {}, ["Out at (penalty cards)", "Who starts", "Time to call a vote (ms)"]),
    ("penguin.classic", ["Clues"], {"Who judges": ("The host", {"judge": "host"})}, ["How the table objects"]),
    ("penguin.teams", ["Clues"], {**TYPED, **VOTING, **IN_TURN, **HALF}, ["Time to overrule the box (ms)"]),
    ("penguin.head-to-head", ["Sounds"], CAPITALS, ["Repeat: the word must begin with the letter"]),
    ("penguin.elimination", ["Letters"], {}, ["Length in cards", "Cards in a tie-break"]),
    ("penguin.everyone", ["Letters"], TYPED, ["Cards in a tie-break", "Cost of a rejected word (ms)"]),
    ("penguin.everyone", ["Letters"], {"Who judges": ("The host, from slates", {"judge": "host"})}, ["Mix: Slap!"]),
    ("panic", [], {"Plays with 2": ("Computer, quick", {"computers": [None, "quick"]})}, []),
    ("buzzer", [], {"Who runs it": ("No host", {"judge": "table"})}, ["Points for a right answer"]),
    ("buzzer.teams", [], {}, []),
]
LESSONS = [
    ("penguin", ["Teams on buttons", "Letters"], IN_CLASS, ["Out at (penalty cards)"]),
    ("penguin", ["Everyone, alone", "Clues"], IN_CLASS, ["The only answers that count"]),
    ("penguin", ["Everyone, in teams", "Sounds"], {**IN_CLASS, **PHONICS, "The only answers that count": (0, {})}, []),
    ("penguin", ["Slates", "Letters"], IN_CLASS, ["Extra answers to accept", "Lock-out (ms)"]),
    ("buzzer", [], {}, []),
]

# A label that each player's row has is given the row's number.
LABELS = """(form) => [...form.querySelectorAll("input, select, textarea")].map((field) => {
  const label = field.closest("label");
  const text = (field.type === "radio" ? label.querySelector("b") : label.firstChild).textContent || label.textContent;
  const row = [...form.querySelectorAll(".player")].indexOf(field.closest(".player")) + 1;
  return row && !text.startsWith("Player") ? `${text} ${row}` : text.trim();
})"""


@pytest.fixture
def host(daemon, visit):
    daemon.api("POST /api/lists", {"name": "Cold", "words": list(CLUES), "clues": CLUES})
    daemon.api("POST /api/lists", {"name": "Some", "words": WORDS})
    return visit(daemon, "/admin")


def fill_in(form, choices, fields):
    """Sets every field, also those that others bring on, and gives the labels that the form ends with."""
    for title in choices:
        form.page.get_by_role("radio", name=title).check()
    done = set(CHOICES)
    while label := next((label for label in form.evaluate(LABELS) if label not in done), None):
        assert label in fields, f"this test does not cover the field “{label}”"
        form.locator("details").evaluate_all("(all) => all.forEach((one) => { one.open = true; })")
        control = form.locator("input, select, textarea").nth(form.evaluate(LABELS).index(label))
        value = fields[label][0]
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("(field) => field.tagName") == "SELECT":
            control.select_option(**{"index" if isinstance(value, int) else "label": value})
        else:
            control.fill(value)
        form.evaluate("() => new Promise(requestAnimationFrame)")
        done.add(label)
    return [label for label in form.evaluate(LABELS) if label not in CHOICES]


def start(daemon, page, button):
    """Gives the setup that the box has stored for the game."""
    with page.expect_response("**/api/game") as started:
        with page.expect_response("**/api/game/check") as checked:
            click(page, button)
        assert checked.value.ok, checked.value.text()
        if checked.value.json()["warnings"]:
            click(page, "Start anyway")
    assert started.value.json()["warnings"] == []
    with closing(sqlite3.connect(f"file:{daemon.data}/panicbox.db?mode=ro", uri=True)) as database:
        [(body,)] = database.execute("SELECT body FROM setups WHERE game = ?", [started.value.json()["id"]])
    return json.loads(body)


def check(daemon, page, button, choices, own, absent):
    form = page.locator("form", has=page.get_by_role("button", name=button))
    fields = FIELDS | own
    labels = fill_in(form, choices, fields)
    assert not set(labels) & set(absent)
    setup = start(daemon, page, button)
    for wanted in (*(CHOICES[title] for title in choices), *(fields[label][1] for label in labels)):
        for path, value in wanted.items():
            found = reduce(lambda part, step: part[int(step) if step.isdigit() else step], path.split("."), setup)
            assert found if value is bool else found == value, f"{path} is {found!r}"
    daemon.api("POST /api/game/put-aside")
    return setup, labels


def choose_game(page, value):
    page.reload()
    chooser = page.get_by_role("combobox", name="Game", exact=True)
    chooser.select_option(value)
    return set(chooser.locator("option").evaluate_all("(all) => all.map((one) => one.value)"))


def test_every_field_of_new_game_reaches_the_game(daemon, host, join):
    join(daemon, "Ann"), join(daemon, "Bo")
    covered = set()
    for mode, *case in NEW_GAMES:
        assert choose_game(host, mode) == {mode for mode, *_ in NEW_GAMES}
        if mode == "penguin.everyone":
            expect(host.get_by_text("Every phone in the room plays (2)")).to_be_visible()
        setup, labels = check(daemon, host, "Start game", *case)
        game, _, variant = mode.partition(".")
        assert (setup["game"], setup["variant"] if game == "penguin" else variant) == (game, variant)
        covered.update(labels)
    assert covered == set(FIELDS)


def test_every_field_of_a_lesson_reaches_the_game(daemon, host):
    for number, (game, *case) in enumerate(LESSONS):
        whole = add_class(daemon, title=f"Class {number}")
        go_to(host, "Class")
        assert choose_game(host, game) == {game for game, *_ in LESSONS}
        setup, _ = check(daemon, host, "Start the lesson", *case)
        assert (setup["game"], setup["class_id"]) == (game, whole["id"])
        daemon.api(f"DELETE /api/classes/{whole['id']}")
