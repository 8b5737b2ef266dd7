import msgspec
import pytest

from engine.game.setup import Equipment
from engine.games import GAMES, new_game, read_setup
from engine.questions.clue_masking import hidden
from engine.timing.signals import Press
from engine.values import Refused
from engine.words.dictionary import everyday_answers
from engine.words.hearing import Hearing
from engine.words.phonics import PRESETS
from tests.support.everyone import Room, clue, outcomes, replayed, sound
from tests.support.table import Table, number

SPANISH = {"dog": "perro", "house": "casa / hogar", "year": "año", "cat": "gato", "sun": "sol", "milk": "leche"}
PHONES = {"judge": "typed", "buttons": [1000, 1001]}


def setup_of(**settings):
    plain = {"players": ["Ann", "Bo"], "seed": 1, **settings}
    return read_setup(plain).fitted(Equipment(100, None), plain)


def pile(**settings):
    game = new_game(setup_of(**settings))
    return game.state.pile


def warnings(**settings):
    return GAMES["penguin"].warnings(setup_of(**settings))


def public(table):
    told = [table.game.player_view(button) for button in table.game.buttons]
    return msgspec.json.encode([table.view, told, GAMES["penguin"].led_pages(table.view, 8)]).decode().lower()


def types(table, name, *words):
    table.until("race").wait(700).timeline.arbiter.add(Press(1000 + table.seat(name), table.timeline.now, words=words))
    return table.wait(10)


def test_a_list_alone_deals_each_clue_once_either_way_round():
    assert {(card.answer, card.clue) for card in pile(clues=SPANISH)} == set(SPANISH.items())
    assert {(card.clue, card.answer) for card in pile(clues=SPANISH, clue_way="word")} == set(SPANISH.items())
    assert {card.reverse for card in pile(clues=SPANISH, clue_way="both")} == {True, False}


def test_clues_and_sounds_mix_with_the_other_kinds():
    kinds = [card.kind for card in pile(clues=SPANISH, sounds="sh", mix={"clue": 6, "sound": 4})]
    assert (len(kinds), kinds.count("clue"), kinds.count("sound")) == (110, 6, 4)


def test_entries_that_share_a_clue_are_one_card_with_several_answers():
    room = Room(clues={"big": "not small", "very large": "Not small"})
    assert (room.view.left, room.plays(Ann="big", Bo="very large", Cy="huge").scores) == (1, [2, 1, 0])


@pytest.mark.parametrize(("accents", "told"), [(False, ("right", None)), (True, ("wrong", "close"))])
def test_a_setting_says_whether_accents_matter(accents, told):
    own = Room(clue("tree", "árbol"), accents=accents).types("Ann", "arbol").told("Ann")
    assert (own.state, own.reason) == told


def test_a_typed_near_miss_is_told_that_it_is_close_and_is_not_echoed():
    table = types(Table(clue(), number(), hints=True, **PHONES), "Ann", "glaciers")
    assert (table.game.player_view(1000)["reason"], "glacier" in public(table)) == ("close", False)
    assert (types(table, "Bo", "Glacier").scores, table.view.card.answer) == ({"Ann": 0, "Bo": 1}, "glacier")


def test_nothing_public_holds_the_answer_while_the_host_rules():
    table = Table(clue(), number(), hints=True).slap("Ann").host("say", words=("glaciers",))
    seen = [public(table), public(table.host("wrong")), public(table.until("race")), public(table.slap("Bo"))]
    assert not any("glacier" in one for one in seen)
    assert table.game.host_view()["demand"].answers == ("glacier",)


def test_nothing_public_holds_what_the_microphone_heard_until_it_is_right():
    table = Table(clue(), number(), judge="voice").slap("Ann")
    table.game.heard(table.view.turn, Hearing(("glaciers",), "no", "close"), table.timeline.now)
    assert "glacier" not in public(table) + public(table.until("ready"))
    table.slap("Bo").game.heard(table.view.turn, Hearing(("glacier",), "yes", None), table.timeline.now)
    assert (table.view.phase, table.scores) == ("result", {"Ann": 0, "Bo": 1})


def test_a_word_that_scored_earlier_is_not_listed_while_it_is_the_answer():
    table = Table(number(2), clue("a big striped cat", "tiger")).slap("Ann").says("tiger").until("race")
    assert "tiger" not in public(table)
    assert table.slap("Bo").says("tiger").scores == {"Ann": 1, "Bo": 1}


@pytest.mark.parametrize("objections", ["half", "any"])
def test_the_table_can_object_unspoilt_and_again_once_it_has_seen_the_answer(objections):
    rules = {"judge": "table", "objections": objections, "result_in_wait": True}
    table = Table(clue(), number(), players=("Ann", "Bo", "Cy"), **rules).slap("Ann")
    seen = public(table.hold(("Bo", 3000 if objections == "any" else 700, 600)))
    seen += public(table.until("race"))
    assert (table.named("playing"), "glacier" in seen) == (["Bo", "Cy"], False)
    table.slap("Bo").until("result")
    assert (table.view.card.answer, table.view.answer.stands, table.scores["Bo"]) == ("glacier", "right", 1)
    table.hold(("Ann", 700, 600)).until("race")
    assert (table.scores["Bo"], table.view.card.kind, replayed(table.game)["scores"]) == (0, "number", (0, 0, 0))


def test_an_answer_that_nobody_objects_to_stands():
    assert Table(clue(), judge="table").slap("Ann").until("over").scores == {"Ann": 1, "Bo": 0}


@pytest.mark.parametrize(
    ("text", "answers", "shown"),
    [
        ("Sunlight comes from the SUN", ("sun",), "___light comes from the ___"),
        ("a café sells coffee", ("cafe",), "a ___ sells coffee"),
        ("an animal that is an ox", ("ox", "an"), "___ animal that is ___ ___"),
        ("to run fast; running", ("(to) run",), "to ___ fast; ___ning"),
        ("you hear with it", ("ear",), "you hear with it"),
        ("daylight, for one", ("light",), "day___, for one"),
        ("富士山は山です", ("山",), "富士___は___です"),
    ],
)
def test_a_clue_does_not_show_its_own_answer(text, answers, shown):
    assert hidden(text, answers) == shown


def test_a_missed_word_comes_back_once_after_some_others():
    room = Room(clues=SPANISH)
    asked = []
    while room.until("race", "over").view.phase == "race":
        asked.append(card := room.game.host_view()["card"])
        room.plays(**{} if card.clue == asked[0].clue else dict.fromkeys(["Ann", "Bo", "Cy"], card.answer))
    assert [place for place, card in enumerate(asked) if card.clue == asked[0].clue] == [0, 5]
    assert ([outcome.again for outcome in outcomes(room.game)].count(True), len(asked)) == (1, 7)


def test_a_word_that_nobody_won_comes_back_in_a_race_too_and_the_game_replays():
    table = Table(clues=SPANISH)
    missed = table.until("result").view.card.clue
    assert (table.standing.pile[4].clue, table.standing.pile[4].again) == (missed, True)
    for _ in range(6):
        table.wins("Ann")
    assert replayed(table.game) == {"won_by": [None, *[0] * 6], "scores": (6, 0), "finished": True, "winners": (0,)}


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"clues": {"glacier": "x" * 201}}, 'the clue for "glacier" is longer than 200'),
        ({"clues": {"x" * 61: "long"}}, "longer than 60"),
        ({"deck": [clue("x" * 201)]}, r"deck\[0\].clue: .* longer than 200"),
        ({"deck": [clue(answer="x" * 61)]}, r"deck\[0\].answer: .* longer than 60"),
        ({"deck": [clue(answer=" ")]}, r"deck\[0\].answer: a clue card needs one"),
        ({"deck": [clue("el hotel", "hotel")]}, "its own answer"),
        ({"mix": {"clue": 5}}, "clues: choose a list"),
        ({"clues": {"taxi": "taxi"}}, r"none can be played \(taxi\)"),
        ({"deck": [sound(starts="sh", ends="ing")]}, "one of starts"),
        ({"sounds": "zx"}, r"too few answers for zx \(0\)"),
        ({"phonics": "nonesuch"}, "phonics: expected one of"),
        ({"letters": "s?"}, "letters: give letters"),
    ],
)
def test_what_cannot_be_played_is_named_before_the_game_starts(settings, why):
    with pytest.raises(Refused, match=why):
        pile(**settings)


def test_too_few_clues_and_clues_that_are_left_out_are_named():
    assert warnings(clues=SPANISH) == []
    left_out, too_few = warnings(clues={**SPANISH, "taxi": "el taxi"}, length=20)
    assert ("taxi" in left_out, "6 for 20 cards" in too_few) == (True, True)


@pytest.mark.parametrize(
    ("card", "right", "wrong"),
    [
        (sound(starts="sh"), "ship", "sip"),
        (sound(contains="igh"), "night", "nit"),
        (sound(ends="ing"), "ring", "rings"),
        (sound(rhymes="cat"), "hat", "what"),
    ],
)
def test_a_sound_card_takes_only_words_with_its_sound(card, right, wrong):
    assert Room(card).plays(Ann=wrong, Bo=right).scores == [0, 2, 0]


def test_a_run_of_letters_is_a_sound_and_single_letters_are_not():
    assert (
        {card.text for card in pile(sounds="sh, -ing")} == {"sh", "-ing"} == {c.text for c in pile(letters="sh -ing")}
    )
    assert {card.text for card in pile(letters="sh")} == {"sh"}
    assert {card.kind for card in pile(letters="s, h")}.isdisjoint({"sound"})


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_makes_a_lesson_in_lower_case_with_answers_to_spare(preset):
    cards = pile(phonics=preset)
    assert (len(cards), warnings(phonics=preset), setup_of(phonics=preset).lower_case) == (20, [], True)
    assert min(everyday_answers(card.sound) - cards.count(card) for card in cards) >= 9


def test_a_sound_is_dealt_only_while_it_has_answers_left():
    few = {"sounds": "rhymes with cat", "length": 100}
    assert len(pile(**few)) == everyday_answers(pile(**few)[0].sound) - 9
    assert "the game will be shorter" in warnings(**few)[0]


@pytest.mark.parametrize(
    ("card", "pages"),
    [
        (clue("der Fuß", "foot"), ["DER FUSS"]),
        (clue(), ["A SLOW", "RIVER OF", "ICE"]),
        (clue("собака", "dog"), ["SEE THE", "SCREEN"]),
        (sound(ends="ing"), ["-ING"]),
    ],
)
def test_the_led_display_spells_what_it_can(card, pages):
    assert [page.text for page in GAMES["penguin"].led_pages(Table(card).until("race").view, 8)] == pages


def test_an_ordinary_view_has_none_of_this():
    assert {"lower_case", "no_circle"}.isdisjoint(msgspec.to_builtins(Table().view))


def test_an_answer_that_the_host_accepted_is_right_when_its_clue_comes_back():
    room = Room(clue(), clue()).plays(Ann="ice sheet").host("accept", words=("Ice sheet",))
    assert room.plays(Bo="ice sheet").scores == [2, 2, 0]
