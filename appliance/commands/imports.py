"""Runs the commands `import roster` and `import words`."""

import sqlite3
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from appliance.classroom.entries import new_list
from appliance.commands import print_json
from appliance.files import as_daemons_user, default_data, give_to_folder_owner, read_limited
from appliance.importing.choices import choices_in
from appliance.importing.preview import Reading
from appliance.importing.reader import read_list
from appliance.importing.rosters.roster import Roster
from appliance.importing.tables import LARGEST_FILE
from appliance.importing.word_lists.word_list import WordList
from appliance.storage import classes, lists
from appliance.storage.database import FILE, Change, new_id, open_database
from appliance.storage.store import Store
from engine.values import LONGEST_NAME, Refused, check_name


def run(arguments: Namespace) -> None:
    name = (arguments.name or Path(arguments.file).stem).encode(errors="replace").decode()[:LONGEST_NAME]
    try:
        data = read_limited(arguments.file, LARGEST_FILE)
        choices = choices_in(vars(arguments))
        found = read_list(Roster, data, choices) if arguments.what == "roster" else read_list(WordList, data, choices)
        _tell(found)
    except Refused as error:
        raise Refused(f"{arguments.file}: {error}") from None
    if not arguments.dry_run:
        check_name(name, "--name")
        with as_daemons_user(folder := arguments.data or default_data()):
            _store(folder, name, found)
    print_json(_printed(found))


def _printed(found: Roster | WordList) -> object:
    if isinstance(found, Roster):
        return {"players": [{"name": player.name, "team": player.team} for player in found.players]}
    return {"words": found.words, "skipped": found.skipped, **({"clues": found.clues} if found.clues else {})}


def _adding(store: Store, name: str, found: Roster | WordList) -> Change:
    if isinstance(found, WordList):
        return lists.saving(new_list(store, name, found.words, found.clues))
    classes.check_room_for_class(store)
    pupils = [classes.Pupil(new_id(), p.name, p.first, p.team) for p in found.players]
    return classes.saving(classes.Class(new_id(), name, pupils))


def _tell(found: Roster | WordList) -> None:
    """Prints the importer's notes. If it has a question, this refuses and lists the readings that would settle it."""
    assert found.preview
    if found.question:
        listed = [_described(number, one) for number, one in enumerate(found.preview.readings, 1)]
        how = "Choose a reading, or give each column's role with --columns" if listed else "Say which, with --columns"
        raise Refused("\n".join([f"ambiguous: {found.question}. {how}", *listed]))
    for note in found.notes:
        print(note, file=sys.stderr)
    if found.preview.encoding and any(found.preview.encoding in note for note in found.notes):
        print("If they are wrong, name the right one, as in --encoding cp1250.", file=sys.stderr)


def _described(number: int, reading: Reading) -> str:
    flags = " ".join(f"--{field.replace('_', '-')} {value}" for field, value in reading.choices.items())
    cards = [f"    {text}  ←  {beside}" if beside else f"    {text}" for text, beside in reading.cards]
    size = "" if reading.size is None else f" {reading.size}"
    return "\n".join([f"--reading {number} (the same as {flags}) gives{size}:", *cards])


def _store(data: Path, name: str, found: Roster | WordList) -> None:
    try:
        # Tried first, because only the daemon may set a damaged file aside: it might be running.
        open_database(data / FILE).close()
    except (sqlite3.Error, OSError) as error:
        raise Refused(f"nothing was stored: {data / FILE} cannot be used ({error})") from None
    with closing(Store(data)) as store:
        if not store.write(_adding(store, name, found)).result():
            raise Refused(f"it could not be stored. {store.fault}")
    for path in data.glob(f"{FILE}*"):
        give_to_folder_owner(path)
