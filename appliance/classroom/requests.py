"""Fills in what a request for a game only names: its word lists, and its class."""

from collections.abc import Mapping
from typing import Any

from appliance.classroom.classes import seats_alone, seats_and_teams, teams_of
from appliance.storage.classes import load_class
from appliance.storage.lists import load_list
from appliance.storage.store import Store
from engine.decoding import convert
from engine.games import named_game, read_setup
from engine.values import NotFound, Refused, StoredId


def with_lists(request: Mapping[str, Any], store: Store, strict: bool = True) -> dict[str, Any]:
    """Puts each list's words or clues in place of its id. The first list's name is the `topic`.

    Unless it is `strict`, a list that cannot be had, or that lacks the clues asked of it, is left out.
    """
    spec, _ = named_game(dict(request))
    plain = dict(request)
    for field, target in {**spec.clue_lists, **spec.word_lists}.items():
        if (list_id := plain.pop(field, None)) is None:
            continue
        try:
            stored = load_list(store, _checked(field, list_id, StoredId | str))
            if field in spec.clue_lists and not stored.clues:
                raise NotFound(f"{field}: {stored.name} has no clues. Add some under Words, or choose another list")
        except Refused:
            if strict:
                raise
            if field in spec.clue_lists:
                plain.pop("mix", None)  # it counted on the clues
            continue
        plain[target] = stored.clues if field in spec.clue_lists else stored.words
        plain.setdefault("topic", stored.name)
    return plain


def with_class(request: Mapping[str, Any], store: Store, wired_buttons: int) -> dict[str, Any]:
    """Seats the class that a request names. Off buttons, it plays in its teams if it has any, or as `in_teams` says."""
    spec, plain = named_game(dict(request))
    if spec.lesson_settings is None:
        raise Refused("class_id: this game is not played by a class")
    whole = load_class(store, _checked("class_id", plain["class_id"], StoredId))
    in_teams = _checked("in_teams", plain.pop("in_teams", None), bool | None)
    if read_setup({**plain, "players": []}).inputs == "buttons":
        if in_teams is False:
            raise Refused("in_teams: on buttons, a class plays in teams")
        return plain | {**spec.lesson_settings, **seats_and_teams(whole, wired_buttons)}
    in_teams = len(teams_of(whole)) > 1 if in_teams is None else in_teams
    return plain | (seats_and_teams(whole, None) if in_teams else seats_alone(whole))


def _checked(field: str, value: object, kind: Any) -> Any:
    try:
        return convert(value, kind)
    except Refused as error:
        raise Refused(f"{field}: {error}") from None
