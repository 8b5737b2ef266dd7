"""Word lists that are kept: their clues, and viewing, editing, copying and exporting them."""

import pytest

from appliance.classroom.lists import clues_of, words_of

WORDS = ["glacier", "ice cream", "der Fuß", "igloo"]
CLUES = {"glacier": "a slow river of ice", "der Fuß": "foot"}


def keep(rig, words=WORDS, clues=CLUES, name="Cold"):
    return rig.api("POST /api/lists", {"name": name, "words": words, "clues": clues})["id"]


def contents(rig, list_id):
    return words_of(rig.store, list_id), clues_of(rig.store, list_id)


def test_clues_outlast_a_restart_and_come_back_from_a_backup(make_box):
    list_id = keep(rig := make_box())
    rig.close()
    rig = make_box()
    assert rig.api("GET /api/lists")["lists"][-1] == {"id": list_id, "name": "Cold", "size": 4, "clues": 2}
    backup = rig.api("GET /api/backup")
    rig.api("DELETE /api/everything")
    rig.api("POST /api/restore", backup)
    assert contents(rig, list_id) == (WORDS, CLUES)


@pytest.mark.parametrize(
    ("words", "clues", "cause"),
    [
        (["cat", "long" * 16], {}, f'words[1]: "{"long" * 15}…" is longer than 60 characters'),
        (["cat"], {"cat": "x" * 201}, 'clues: the clue for "cat" is longer than 200 characters'),
        (["cat"], {"dog": "it barks"}, 'clues: "dog" has a clue, but is not among the words'),
        (["cat"], {"cat": "a\0b"}, 'clues: the clue for "cat" cannot hold control characters'),
        ([" ", ""], {}, "words: the list is empty"),
    ],
)
def test_a_bad_entry_or_clue_is_refused_by_name(rig, words, clues, cause):
    reply = rig.request("POST /api/lists", {"name": "Bad", "words": words, "clues": clues})
    assert (reply.status_code, reply.json["error"], rig.store.read("SELECT * FROM word_lists")) == (400, cause, [])


def test_entries_are_kept_once_each_and_on_one_line(rig):
    list_id = keep(
        rig, [" ice\n cream ", "ice cream", "", "Polish", "polish"], {"ice  cream": "a\tcone", "polish": " "}
    )
    assert contents(rig, list_id) == (["ice cream", "Polish", "polish"], {"ice cream": "a cone"})
