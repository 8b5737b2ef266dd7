"""Takes the steps from a base image to the three files that are handed out."""

import hashlib
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from zipfile import ZipFile

from appliance.config import country_code
from appliance.files import MEGABYTE
from appliance.version import VERSION
from engine.values import Refused
from scripts import release
from scripts.image import manifest
from scripts.image.card import Card
from scripts.image.private_files import private_files

ROOM = 1400 * MEGABYTE
"""The box and its browser need this much room. The first boot adds the rest of the card."""
_SCRIPTS = Path(__file__).parents[1]
DEBS = release.PROJECT / ".cache/image/debs"


def build(base: Path, out: Path, country: str | None = None, url: str | None = None) -> list[Path]:
    """Builds the image in a scratch folder, so that `out` gains whole files or none."""
    options = [] if country is None else ["--country", country_code(country, "--country")]
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out, prefix=".image-") as scratch:
        work = Path(scratch).resolve()
        card = Card(work)
        try:
            card.unpack(base)
            system = card.release()
            refuse_secrets(card, "use a fresh download")
        except Refused as error:
            raise Refused(f"{base}: {error}") from None
        card.make_room(ROOM)
        gather_kit(work / "kit", system)
        install(card, work, options)
        refuse_secrets(card, "the installer or one of its packages made that")
        made = pack(card, work, system, url or out.resolve().as_uri())
        return [file.replace(out / file.name) for file in made]


def refuse_secrets(card: Card, advice: str) -> None:
    if found := private_files(card):
        raise Refused(f"every card would share {', '.join(found[:5])}: {advice}")


def gather_kit(kit: Path, system: str) -> None:
    """Gathers what the install needs. This machine fetches the wheels, so the emulated pip only unpacks them."""
    packed = release.build(release.PROJECT, kit, None, [system], voice=False)
    with ZipFile(packed) as wheels:
        wheels.extractall(kit)
    packed.unlink()
    shutil.copy(release.PROJECT / "install.sh", kit)


def install(card: Card, work: Path, options: list[str]) -> None:
    DEBS.mkdir(parents=True, exist_ok=True)  # or root would, and own the folders above it
    before = card.copy_boot_out(work / "boot")
    command = [_SCRIPTS / "with-arm64.sh", _SCRIPTS / "image/install-into.sh", work, DEBS, *options]
    if subprocess.run(list(map(str, command)), check=False).returncode:
        raise Refused("the installer failed inside the image; its last lines above say why")
    card.copy_boot_in(work / "boot", before)
    card.check()


def pack(card: Card, work: Path, system: str, folder_url: str) -> list[Path]:
    name = f"panicbox-{VERSION}-{system}"
    image, checksum, listing = (work / f"{name}{end}" for end in (".img.xz", ".img.xz.sha256", manifest.SUFFIX))
    print(f"Compressing {image.name}", flush=True)
    size, whole = 0, hashlib.sha256()
    with open(image, "wb") as file, subprocess.Popen(["xz", "-T0"], stdin=subprocess.PIPE, stdout=file) as xz:
        assert xz.stdin
        for chunk in card.chunks():
            size += xz.stdin.write(chunk)
            whole.update(chunk)
    if xz.returncode:
        raise Refused("xz failed")
    with open(image, "rb") as written:
        packed = image.stat().st_size, hashlib.file_digest(written, "sha256").hexdigest()
    checksum.write_text(f"{packed[1]}  {image.name}\n")
    url, init = f"{folder_url.rstrip('/')}/{image.name}", manifest.init_format(card)
    described = manifest.manifest(f"panicbox {VERSION}", url, init, (size, whole.hexdigest()), packed)
    listing.write_text(json.dumps(described, indent=2) + "\n")
    return [image, checksum, listing]
