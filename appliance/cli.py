"""Parses the `panicbox` command line, and runs the command that it names."""

import argparse
import io
import os
import pkgutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from appliance.commands import box
from appliance.version import VERSION
from engine.values import Refused

BAD_INPUT = 2
MOST_LETTERS = 45


def _letters(text: str) -> str:
    if not (len(text) <= MOST_LETTERS and text.isalpha()):
        raise argparse.ArgumentTypeError(f"expected 1 to {MOST_LETTERS} letters, got {text[:60]!r}")
    return text.lower()


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"expected a number from {least} to {most}, got {text}")
        return int(text)

    return number


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="panicbox", description="A fair buzzer box for Penguin Panic, Panic and quizzes."
    )
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: str, about: str, *shared: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(run=run)
        if "data" in shared:
            added.add_argument("--data", type=Path, metavar="DIR", help="where games, classes and the PIN are kept")
        if "config" in shared:
            added.add_argument("--config", type=Path, metavar="FILE", help="the settings, in TOML")
        if "letters" in shared:
            added.add_argument("--starts", type=_letters, metavar="L", help="what a word must begin with: s, or sh")
            added.add_argument("--contains", type=_letters, metavar="L", help="what it must have in it: t, or igh")
            added.add_argument("--ends", type=_letters, metavar="L", help="what it must end with, such as ing")
            added.add_argument("--rhymes", type=_letters, metavar="WORD", help="a word that it must rhyme with")
            added.add_argument("--card", metavar="WORD", help="the word on the card")
            added.add_argument("--used", action="append", default=[], metavar="WORD", help="a word that has scored")
            added.add_argument(
                "--family", action=argparse.BooleanOptionalAction, default=True, help="refuse rude words (default: yes)"
            )
        return added

    serve = command("serve", "box.serve", "Run the box.", "data", "config")
    serve.add_argument("--sim", action="store_true", help="simulate the buttons, lamps and matrix")
    serve.add_argument("--host", default="0.0.0.0", metavar="H", help="the address to listen on (default: all)")
    serve.add_argument("--port", type=_between(0, 65535), default=8080, metavar="N", help="default: 8080")
    https = "for the host's pages (default: 8443 or the next that is free; none if --host is loopback)"
    serve.add_argument("--https-port", type=_between(0, 65535), metavar="N", help=https)
    serve.add_argument("--boot", type=Path, metavar="DIR", help="a folder that may hold a panicbox.toml")
    serve.add_argument("--installed", action="store_true", help="be a kiosk that manages its Wi-Fi and power")
    serve.add_argument("--updates", type=Path, metavar="DIR", help="take updates, and keep them here")
    serve.add_argument("--sticks", type=Path, metavar="DIR", help="with --updates: where USB sticks are mounted")
    deck = command("deck", "games.deck", "Print a shuffled game of Penguin Panic.")
    deck.add_argument("--seed", type=_between(-(2**63), 2**63 - 1), metavar="N", help="default: a new one")
    command("judge", "games.judge", "Judge one word a line from standard input.", "letters")
    replay = command("replay", "games.replay", "Play scenarios in virtual time, and print each result.")
    replay.add_argument("files", nargs="+", metavar="FILE")
    importing = command("import", "imports.run", "Store a class list or a word list.", "data")
    importing.add_argument("what", choices=("roster", "words"))
    importing.add_argument("file", metavar="FILE", help="CSV, TSV, XLSX, XLS, ODS, DOCX or plain lines")
    importing.add_argument("--dry-run", action="store_true", help="print it, but store nothing")
    importing.add_argument("--name", help="what to call it (default: the file's name)")
    importing.add_argument("--reading", metavar="N", help="which of the readings to take, when the box lists several")
    importing.add_argument("--sheet", help="which sheet of a workbook to read")
    importing.add_argument("--columns", help="each column's role: skip,last,first,team or skip,word,clue")
    importing.add_argument("--encoding", metavar="NAME", help="of a text file, such as cp1252 (default: the likeliest)")
    importing.add_argument(
        "--separator", metavar="NAME", help="comma, semicolon, tab, bar, gap, space, dash, slash or none"
    )
    importing.add_argument("--first-row", metavar="N", help="the first row that is no title or heading")
    importing.add_argument("--order", help="roster: first-last or last-first, for a column of whole names")
    importing.add_argument("--keep", metavar="ROWS", help="rows to take though the box would leave them, as in 4,9")
    importing.add_argument("--leave", metavar="ROWS", help="rows to leave out")
    hear = command("hear", "voice.hear", "Judge WAV recordings as the voice judge would.", "letters", "data")
    hear.add_argument("--say", choices=("once", "twice", "three"), default="once", help="what the card asks for")
    hear.add_argument("--model", type=Path, metavar="DIR", help="default: the one that fetch-model made")
    hear.add_argument("files", nargs="+", metavar="FILE")
    fetch = command("fetch-model", "voice.fetch_model", "Download the voice judge's model, once.", "data")
    fetch.add_argument("--again", action="store_true", help="replace the one that is there")
    pin = command("pin", "box.pin", "Show the admin PIN.", "data", "config")
    pin.add_argument("--reset", action="store_true", help="make a new one, and log everyone out")
    pin.add_argument("--forget-owner", action="store_true", help="the same, and show it on the box at its next start")
    doctor = command("doctor", "box.doctor", "Check the machine, and say how to mend each fault.", "data", "config")
    doctor.add_argument("--sim", action="store_true", help="do not expect a Pi")
    doctor.add_argument("--report", type=Path, metavar="FILE", help="where to save it (default: panicbox-report.txt)")
    selftest = command("selftest", "box.selftest", "Measure this box's timing with two jumper wires.", "config")
    pins = _between(0, 27)
    selftest.add_argument("--outputs", type=pins, nargs=2, default=[13, 19], metavar="PIN", help="default: 13 19")
    selftest.add_argument("--inputs", type=pins, nargs=2, metavar="PIN", help="default: the first two buttons")
    selftest.add_argument("--races", type=_between(10, 5000), default=100, metavar="N", help="at each gap")
    install = command("install", "box.install", "Make this machine a box, or upgrade it.")
    for either in (install, command("uninstall", "box.uninstall", "Undo the install.")):
        either.add_argument("--root", type=Path, metavar="DIR", help="work on the files under DIR, and start nothing")
        either.add_argument("--dry-run", action="store_true", help="say what would be done")
    install.add_argument("--no-screen", action="store_true", help="leave out the HDMI screen")
    install.add_argument("--program", type=Path, metavar="PATH", help="with --root: where panicbox is in it")
    install.add_argument("--image", action="store_true", help="for make image, inside the image")
    install.add_argument("--country", metavar="CC", help="the Wi-Fi country, such as GB or US")
    country = command(
        "wifi-country", "box.wifi_country", "Give the radio the settings file's country, as at each boot."
    )
    country.add_argument("--boot", type=Path, required=True, metavar="DIR", help="the folder of panicbox.toml")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    arguments.words = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # for a terminal that has no µ
    try:
        if "data" in arguments and arguments.run != "box.serve":
            box.mention_an_update(arguments)
        # Only this command's module is loaded, so that `serve` does not wait for the readers of teachers' files.
        status = pkgutil.resolve_name(f"appliance.commands.{arguments.run}")(arguments) or 0
        sys.stdout.flush()
    except Refused as error:
        print(f"panicbox: {error}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:  # as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return int(status)
