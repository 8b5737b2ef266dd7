"""Reads a list in this process, with choices as a request gives them."""

from appliance.importing.choices import choices_in
from appliance.importing.rosters.roster import roster_in
from appliance.importing.word_lists.word_list import word_list_in


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def class_list(content, **choices):
    return roster_in(_bytes(content), choices_in(choices))


def roster(content, **choices):
    """The question that the box asks, or else each name, with any team."""
    found = class_list(content, **choices)
    return found.question or [(p.name, p.team) if p.team else p.name for p in found.players]


def word_list(content, **choices):
    return word_list_in(_bytes(content), choices_in(choices))
