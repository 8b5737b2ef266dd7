import msgspec

from engine.games import read_setup, read_stored_setup, stored_setup

PLAYERS = {"game": "penguin", "players": ["Ann", "Bo"]}


def chosen(setup):
    return setup.objections, setup.family, setup.accents


def test_a_new_game_lets_anyone_object_filters_rude_words_and_minds_accents():
    setup = read_setup(PLAYERS)
    assert chosen(setup) == chosen(read_stored_setup("penguin", stored_setup(setup))) == ("any", True, True)


def test_a_game_that_was_stored_without_them_keeps_the_rules_that_it_was_played_by():
    assert chosen(read_stored_setup("penguin", msgspec.json.encode(PLAYERS))) == ("half", False, False)
