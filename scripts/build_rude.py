"""Generates the family filter's borrowed lists, from three packages of npm in the given folder. Run `make words`."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from build_names import countries_with
from build_words import DATA, ours, write_packed

from engine.words.dictionary import look_up
from engine.words.spelling import fold, spelt

SHORTEST = 5
"""A shorter word in plain letters is somebody's name somewhere, so `rude.txt` has those that are worth the risk."""
CREDIT = "# From cuss, profanity-list and LDNOOBW: see CUSS-COPYRIGHT, PROFANITY-LIST-COPYRIGHT, LDNOOBW-COPYRIGHT."


def english(folder: Path) -> Iterator[str]:
    """Gives what cuss rates as possibly or likely rude, and all of profanity-list."""
    yield from re.findall(r"(?m)^  '?([a-z -]+)'?: [12]", (folder / "cuss/index.js").read_text("utf-8"))
    for entry in json.loads((folder / "profanity-list/en.json").read_text("utf-8")):
        yield from entry["match"].replace("*", "").split("|")


def foreign(folder: Path) -> Iterator[str]:
    """Gives LDNOOBW's other languages, each long word also without its accents, and German ones with ae, oe and ue."""
    for path in (folder / "naughty-words").glob("*.json"):
        for entry in (
            json.loads(path.read_text("utf-8")) if path.stem not in ("en", "bower", "package", "package-lock") else ()
        ):
            yield spelt(entry)
            if len(entry) >= SHORTEST:
                yield fold(entry)
            if path.stem == "de":
                yield spelt(entry).translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}))


def plainly_rude(entries: Iterable[str], names: set[str]) -> list[str]:
    """Leaves out English words, which `rude.txt` decides, and names, short words and those of `innocent.txt`."""
    innocent = re.compile("|".join(ours("innocent")))
    kept = set()
    for entry in entries:
        if re.search(r"\d", entry):
            continue
        phrase = " ".join(re.split(r"[ -]+", re.sub("['`]", "", entry)))
        for form in {phrase, phrase.replace(" ", "")}:
            is_short = len(form) < (SHORTEST if form.isascii() else 2)
            if not (is_short or look_up(form) or fold(form) in names or innocent.fullmatch(form.replace(" ", ""))):
                kept.add(form)
    return [CREDIT, *sorted(kept)]


def main() -> None:
    folder, names = Path(sys.argv[1]), {*countries_with("first_"), *countries_with("last_")}
    for file, entries in (("rude-english.txt.gz", english(folder)), ("rude-foreign.txt.gz", foreign(folder))):
        write_packed(file, lines := plainly_rude(entries, names))
        print(file, len(lines) - 1)
    for package, licence in (("cuss", "license"), ("profanity-list", "LICENSE")):
        (DATA / f"{package.upper()}-COPYRIGHT").write_text((folder / package / licence).read_text("utf-8"), "utf-8")


if __name__ == "__main__":
    main()
