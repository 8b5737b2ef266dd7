"""Reads and checks the settings file, `panicbox.toml`. docs/reference/settings.md describes it."""

import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta

from appliance.files import read_limited, write_whole
from engine.decoding import DEEPEST_NESTING, convert, document_text
from engine.game.setup import Equipment
from engine.game.teams import MOST_TEAM_PLAYERS, Handicap
from engine.games import new_game, read_setup
from engine.values import HOST_RIGHT, HOST_WRONG, WIRED_BUTTONS, Name, Refused, Value, check_name
from hardware.display.panel import Panel
from hardware.inputs.buttons import Wiring, further_kinds

LARGEST_FILE = 64 * 1024
SPI_PINS = (7, 8, 9, 10, 11)
MOST_WS2812 = 1024
MOST_INPUTS = 8
PinNumber: TypeAlias = Annotated[int, Meta(ge=0, le=27)]
OptionalPin: TypeAlias = PinNumber | bool
Volume: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Hours: TypeAlias = Annotated[str, Meta(pattern=r"^(([01]?\d|2[0-3]):[0-5]\d *[-–] *([01]?\d|2[0-3]):[0-5]\d)?\Z")]
Names: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=WIRED_BUTTONS)]
_ButtonNumber: TypeAlias = Annotated[str, Meta(pattern=r"^(0|[1-9][0-9]{0,8})\Z")]
_SET_BY_THE_LOBBY = frozenset(
    {"game", "players", "buttons", "variant", "teams", "team_names", "seed", "deck", "pupils", "computers"}
)
_COUNTRY_CODES = (
    "AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW BY BZ "
    "CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO "
    "FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE "
    "JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO "
    "MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW "
    "PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM "
    "TN TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS YE YT ZA ZM ZW "
)


class Pins(Value, frozen=True):
    """The GPIO pins of the buttons and outputs, by BCM number. `false` leaves a host's button or the piezo out."""

    buttons: Annotated[tuple[PinNumber, ...], Meta(min_length=2, max_length=WIRED_BUTTONS)] = (
        17, 27, 22, 23, 24, 25, 5, 6, 16, 26,
    )  # fmt: skip
    right: OptionalPin = 20
    wrong: OptionalPin = 21
    piezo: OptionalPin = 12
    lamps: Annotated[tuple[PinNumber, ...], Meta(max_length=WIRED_BUTTONS)] = ()
    normally_closed: tuple[PinNumber, ...] = ()
    chip: str | None = None
    dead_heat_us: Annotated[int, Meta(ge=1, le=50_000)] = 100

    def wiring(self) -> Wiring:
        hosts = {pin: b for pin, b in ((self.right, HOST_RIGHT), (self.wrong, HOST_WRONG)) if pin is not False}
        return Wiring({pin: n for n, pin in enumerate(self.buttons)} | hosts, frozenset(self.normally_closed))

    def outputs(self) -> tuple[int, ...]:
        return self.lamps if self.piezo is False else (*self.lamps, self.piezo)


class BoxSettings(Value, frozen=True):
    kiosk: bool | None = None
    admin_pin: Annotated[str, Meta(pattern=r"^[0-9]{4,12}\Z")] | Annotated[int, Meta(ge=1000, lt=10**12)] | None = None
    names: Names = ()
    host_names: tuple[str, ...] = ()
    allow_plain_http: bool = False
    inputs: Annotated[tuple[str, ...], Meta(max_length=MOST_INPUTS)] = ()
    usb: bool | None = None


class SoundSettings(Value, frozen=True):
    volume: Volume = 80
    quiet_hours: Hours = ""
    output: Literal["auto", "screen", "speaker"] = "auto"
    device: str = "default"


class Wifi(Value, frozen=True):
    name: Annotated[str, Meta(max_length=32)] = ""
    password: Annotated[str, Meta(pattern=r"^([ -~]{8,63})?\Z")] = ""
    hotspot: bool = True
    country: str = ""


class VoiceSettings(Value, frozen=True):
    model: str | None = None
    microphone: str | None = None


class Config(Value, frozen=True):
    pins: Pins = Pins()
    box: BoxSettings = BoxSettings()
    sound: SoundSettings = SoundSettings()
    matrix: Panel | None = None
    wifi: Wifi = Wifi()
    voice: VoiceSettings = VoiceSettings()
    game: dict[str, Any] = {}

    def check(self) -> None:
        pins = self.pins
        uses = [(f"pins.buttons[{n}]", pin) for n, pin in enumerate(pins.buttons)]
        uses += [("pins.right", pins.right), ("pins.wrong", pins.wrong), ("pins.piezo", pins.piezo)]
        uses += [(f"pins.lamps[{n}]", pin) for n, pin in enumerate(pins.lamps)]
        taken = dict.fromkeys(SPI_PINS, "the matrix") if self.matrix else {}
        for field, pin in uses:
            if pin is True:
                raise Refused(f"{field}: expected a pin number, or false for none")
            if pin is not False and taken.setdefault(pin, field) != field:
                raise Refused(f"{field}: pin {pin} is used twice; {taken[pin]} has it too")
        if strays := set(pins.normally_closed) - set(pins.wiring().buttons):
            raise Refused(f"pins.normally_closed: pin {min(strays)} has no button")
        if self.matrix and self.matrix.kind == "ws2812" and self.matrix.width * self.matrix.height > MOST_WS2812:
            raise Refused(f"matrix: a WS2812 panel can have at most {MOST_WS2812} LEDs")
        if self.matrix and self.matrix.reverse_blocks and self.matrix.height > 8:
            raise Refused("matrix.reverse_blocks: it works only for a single row of blocks")
        for number, name in enumerate(self.box.names):
            check_name(name, f"box.names[{number}]")
        for number, name in enumerate(self.box.inputs):
            if name not in (kinds := further_kinds()):
                raise Refused(f"box.inputs[{number}]: unknown kind of button. Known: {', '.join(kinds) or 'none'}")
        if self.wifi.country:
            country_code(self.wifi.country, "wifi.country")
        if self.game:
            check_game_settings(self.game)


class _Handicaps(Value, frozen=True):
    handicap_ms: tuple[Handicap, ...] | Annotated[dict[_ButtonNumber, Handicap], Meta(max_length=MOST_TEAM_PLAYERS)]


def check_game_settings(settings: dict[str, Any]) -> None:
    """Tries the settings for games started from the lobby, so that a bad one is refused now and not at the party."""
    try:
        if fixed := _SET_BY_THE_LOBBY & settings.keys():
            raise Refused(f"{min(fixed)}: the lobby chooses this")
        plain = {name: value for name, value in settings.items() if name != "handicap_ms"}
        setup = read_setup({**plain, "players": ["A", "B"]})
        new_game(setup.fitted(Equipment(Pins().dead_heat_us, None), given=plain)).start(0)
        convert({"handicap_ms": settings.get("handicap_ms", [])}, _Handicaps)
    except Refused as error:
        raise Refused(f"game.{error}") from None


def parse_config(data: bytes) -> Config:
    try:
        plain = _parse_toml(document_text(data))
    except ValueError as error:
        raise Refused(f"not valid TOML: {error}") from None
    except RecursionError:
        raise Refused(f"it is nested more than {DEEPEST_NESTING} levels deep") from None
    config = convert(_with_plain_keys(plain), Config)
    config.check()
    return config


def _parse_toml(text: str) -> dict[str, Any]:
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(text)
    return tomllib.loads(text.translate(str.maketrans("“”‘’\xa0", "\"\"'' ")))  # a word processor's doing


def _with_plain_keys(plain: Any, depth: int = 0) -> Any:
    if not isinstance(plain, dict) or depth > 2:
        return plain
    normal = {key.lower().replace("-", "_"): _with_plain_keys(value, depth + 1) for key, value in plain.items()}
    if len(normal) < len(plain):
        raise Refused(f"one of these is given twice, spelt in two ways: {', '.join(plain)}")
    return normal


def load_config(path: Path) -> Config:
    try:
        return parse_config(_read_plain(path))
    except Refused as error:
        raise Refused(f"{path}: {error}") from None


def _saved_as(folder: Path, name: str) -> list[Path]:
    """Finds a file by name, plain text first. Notepad adds ".txt" without showing it, and TextEdit ".rtf"."""
    found = (p for p in folder.glob("*") if re.fullmatch(rf"{re.escape(name)}(\.txt)*(\.rtf)?", p.name.lower()))
    return sorted(found, key=lambda path: (path.suffix.lower() == ".rtf", path))


def _read_plain(path: Path) -> bytes:
    if (content := read_limited(path, LARGEST_FILE)).startswith(b"{\\rtf"):
        raise Refused("it is rich text: save it as plain text (in TextEdit, Format → Make Plain Text)")
    return content


def boot_file(folder: Path) -> Path | None:
    return next(iter(_saved_as(folder, "panicbox.toml")), None)


def boot_country(folder: Path) -> str:
    """Returns the code in the boot partition's country.txt, or an empty string."""
    for file in _saved_as(folder, "country"):
        try:
            content = _read_plain(file)
        except Refused as error:
            raise Refused(f"{file.name}: {error}") from None
        # A code is ASCII, so the byte order mark is all that matters.
        text = content.decode(json.detect_encoding(content), "replace")
        if given := " ".join(re.sub(r"#[^\r\n]*", "", text).split()).strip("\"'“”‘’\ufffd"):
            return country_code(given, file.name)
    return ""


def load_boot_config(folder: Path, data: Path) -> tuple[Config, str | None]:
    """Returns the settings on the boot partition, and what is wrong with its files, if anything."""
    config, fault = _load_boot_file(folder, data)
    try:
        boot_country(folder)
    except Refused as error:
        return config, fault or f"{error}."
    return config, fault


def _load_boot_file(folder: Path, data: Path) -> tuple[Config, str | None]:
    """Loads panicbox.toml and keeps a copy. If it is bad, this returns the last good settings and the fault."""
    last_good = data / "last-good.toml"
    found = boot_file(folder)
    try:
        content = _read_plain(found) if found else b""
        config = parse_config(content)
    except Refused as error:
        fault = f"{found and found.name}: {error}. The last good settings are in use."
        with suppress(Refused):
            return load_config(last_good), fault
        return Config(), fault
    with suppress(OSError):
        if not last_good.exists() or last_good.read_bytes() != content:
            data.mkdir(parents=True, exist_ok=True)
            write_whole(last_good, content)
    return config, None


def country_code(given: str, field: str) -> str:
    """Returns the two-letter ISO 3166 code by which a radio knows its channels, or refuses what is not one."""
    code = given.upper()
    if not given.isascii() or code not in _COUNTRY_CODES.split():
        advice = "the United Kingdom is GB" if code == "UK" else "expected two letters, such as GB or US"
        raise Refused(f"{field}: {given[:20]!r} is not an ISO 3166 country code; {advice}")
    return code
