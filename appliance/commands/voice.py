"""Runs the commands hear and fetch-model. They import the voice judge's libraries late, as a box may lack them."""

from argparse import Namespace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import to_builtins
from msgspec.structs import replace

from appliance.commands import print_each
from appliance.commands.games import demand_of
from appliance.files import as_daemons_user, default_data, give_to_folder_owner, model_folder, read_limited
from appliance.voice.checks import LARGEST_FILE, check_wav, is_newest, model_fault
from appliance.voice.process import NO_EXTRA, load_listener
from engine.values import Refused
from engine.words.hearing import rule_on_speech
from engine.words.judge import Judge
from engine.words.spelling import fold

if TYPE_CHECKING:
    from appliance.voice.listener import Listener


def hear(arguments: Namespace) -> int:
    count = {"once": 1, "twice": 2, "three": 3}[arguments.say]
    demand = replace(demand_of(arguments), count=count, twice=arguments.say == "twice")
    judge, used = Judge(family=arguments.family), frozenset(map(fold, arguments.used))

    @cache
    def listener() -> "Listener":
        if arguments.model:
            return load_listener(arguments.model)
        with as_daemons_user(data := arguments.data or default_data()):
            return load_listener(model_folder(data, None))

    def result_of(file: str) -> object:
        data = read_limited(file, LARGEST_FILE)
        check_wav(data)
        try:
            from appliance.voice.audio import read_wav
        except ImportError:
            raise Refused(NO_EXTRA) from None
        samples = read_wav(data)
        hearing = rule_on_speech(listener().hear_recording(samples, count), demand, judge, used)
        return {"file": file, **to_builtins(hearing)}

    return print_each(arguments.files, result_of)


def fetch_model(arguments: Namespace) -> None:
    folder = model_folder(data := arguments.data or default_data(), None)
    try:
        from appliance.voice import model
    except ImportError:
        raise Refused(NO_EXTRA) from None
    with as_daemons_user(data):
        # `model_fault` comes first so that a first fetch, on a small board, has no recogniser in memory.
        if arguments.again or model_fault(folder) or not _loads(folder):
            print("Fetching the voice model (290 MB).", flush=True)
            model.fetch_model(folder)
            for path in (folder, *folder.iterdir()):
                give_to_folder_owner(path)
    print(f"The voice model is in {folder}.")
    if not is_newest(folder):
        print("A newer one hears children and noisy rooms better: run panicbox fetch-model --again.")


def _loads(folder: Path) -> bool:
    from appliance.voice.recogniser import Recogniser

    try:
        Recogniser(folder)
    except Refused:
        return False
    return True
