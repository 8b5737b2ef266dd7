"""Building a release file, and what a box makes of one."""

import io
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from appliance.files import MEGABYTE
from appliance.updates import receiving, unpacking
from appliance.updates.receiving import on_sticks
from appliance.updates.release_file import this_system
from appliance.updates.unpacking import UPLOAD, Job
from engine.values import Refused
from scripts import release
from tests.support.releases import release_of, wheel_of


@pytest.fixture
def take(tmp_path, monkeypatch):
    """Gives the names of the modules that a box with version 1.9.0 gets from a file."""
    monkeypatch.setattr("os.sync", lambda: None)
    (folder := tmp_path / "release").mkdir()

    def take_file(content, size=0, **box):
        receiving.receive(io.BytesIO(content), size, folder, lambda done: None)
        job = Job(str(folder), "1.9.0", **{"base": 1, "has_voice": False, "data_size": 0, **box})
        unpacking.unpack(job, lambda progress: None)
        return sorted(path.name for path in folder.glob("lib/*/site-packages/*.py"))

    return take_file


@pytest.mark.parametrize(("has_voice", "modules"), [(False, ["box.py"]), (True, ["box.py", "voice.py"])])
def test_a_box_unpacks_only_the_wheels_that_it_needs(take, tmp_path, has_voice, modules):
    assert take(release_of(version="1.10.0", base=1), has_voice=has_voice) == modules
    assert not (tmp_path / "release" / UPLOAD).exists()


def test_the_same_version_is_taken_if_it_brings_the_voice_judge(take):
    assert take(release_of(version="1.9.0", base=1), has_voice=True, gains_voice=True) == ["box.py", "voice.py"]


@pytest.mark.parametrize(
    ("made", "cause"),
    [
        ({"version": "1.9.0"}, "has version 1.9.0 already"),
        ({"version": "1.8.20"}, "older than the box's 1.9.0"),
        ({"version": "next"}, "damaged"),
        ({"base": 2}, "needs more than an update can bring"),
        ({"system": "Python 2.7 on armv6l"}, f"is for Python 2.7 on armv6l .* this box has {this_system()}"),
        ({"voice": None}, "without the voice judge"),
        ({"voice": ("missing.whl",)}, "damaged"),
    ],
)
def test_a_release_that_does_not_fit_the_box_says_why(take, made, cause):
    with pytest.raises(Refused, match=cause):
        take(release_of(**{"base": 1, **made}), has_voice=True)


@pytest.mark.parametrize(
    ("content", "size", "cause"),
    [
        (b"", 0, "empty"),
        (b"\xfd7zXZ, a card's image", 0, "not a panicbox release"),
        (wheel_of({"word/document.xml": ""}), 0, "not a panicbox release"),
        (b"", 5000, "cut off at 0%"),
        (release_of()[:500], 1000, "cut off at 50%"),
        (release_of(), 1025 * MEGABYTE, "limit of 1,024 MB"),
    ],
    ids=["empty", "image", "another zip", "nothing came", "half came", "too large"],
)
def test_a_wrong_file_says_why(take, content, size, cause):
    with pytest.raises(Refused, match=cause):
        take(content, size)


def test_a_file_that_hides_its_size_is_stopped_at_the_limit(take, monkeypatch):
    monkeypatch.setattr(receiving, "LARGEST_RELEASE", MEGABYTE)
    with pytest.raises(Refused, match="limit of 1 MB"):
        take(release_of() + bytes(MEGABYTE))


def test_a_file_that_ends_early_is_refused_wherever_it_ends(take):
    whole = release_of(base=1)
    for length in range(0, len(whole), 3):
        with pytest.raises(Refused, match=r"empty|not a panicbox release|damaged or cut off"):
            take(whole[:length])


def test_no_damaged_byte_changes_what_is_installed(take, tmp_path, monkeypatch):
    """A date or a comment in the zip may be damaged with no harm."""
    monkeypatch.setattr("venv.create", lambda *folder, **options: None)
    whole, refused = release_of(base=1), 0
    for at in range(len(whole)):
        try:
            assert take(whole[:at] + bytes([whole[at] ^ 0x0E]) + whole[at + 1 :]) == ["box.py"]
            assert next(tmp_path.rglob("box.py")).read_text() == "NEW = True"
        except Refused as refusal:
            assert "damaged" in str(refusal) or "not a panicbox release" in str(refusal)
            refused += 1
    assert refused > len(whole) * 0.7


@pytest.mark.parametrize(("limit", "value"), [("MOST_FILES", 1), ("LARGEST_UNPACKED", 10)])
def test_what_a_release_unpacks_to_has_limits(take, monkeypatch, limit, value):
    monkeypatch.setattr(unpacking, limit, value)
    with pytest.raises(Refused, match="unpacks to more than the limit"):
        take(release_of({"a.py": "x" * 11, "b.py": ""}, base=1))


def test_before_the_press_a_release_runs_no_code_and_stays_in_its_folder(take, tmp_path):
    code = f"import pathlib; pathlib.Path({str(tmp_path / 'ran')!r}).touch()"
    files = {"a.pth": code, "sitecustomize.py": code, "../../../../up.py": code, f"{tmp_path}/outside.py": code}
    assert take(release_of(files, base=1)) == ["sitecustomize.py", "up.py"]
    assert [path.name for path in tmp_path.iterdir()] == ["release"]


@pytest.mark.parametrize(("free", "data_size", "short"), [(10, 0, 41), (60, 30, 21)])
def test_an_update_leaves_room_for_games_and_for_the_copy_of_the_data(take, monkeypatch, free, data_size, short):
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=free * MEGABYTE))
    with pytest.raises(Refused, match=f"needs at least {short} MB more"):
        take(release_of(base=1), data_size=data_size * MEGABYTE)


def test_releases_are_found_at_the_top_of_each_stick(tmp_path):
    names = ("sda1/A.PANICBOX", "sda1/._A.PANICBOX", "sda1/old/b.panicbox", "sdb1/c (1).panicbox.zip", "sdb1/d.zip")
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "sda1/link.panicbox").symlink_to(tmp_path / "sdb1/d.zip")
    assert list(on_sticks(tmp_path)) == ["c (1).panicbox.zip", "A.PANICBOX"]
    assert on_sticks(tmp_path / "none") == {}


def needing(path, *needs):
    metadata = "Metadata-Version: 2.1\nName: a\nVersion: 1\n" + "".join(f"Requires-Dist: {need}\n" for need in needs)
    path.write_bytes(wheel_of({"a-1.dist-info/METADATA": metadata}))
    return path


def test_wheels_are_chosen_by_the_conditions_on_a_pi_and_not_here(tmp_path):
    wheel = needing(
        tmp_path / "a.whl",
        "arm>=2; platform_machine == 'aarch64' and sys_platform == 'linux'",
        "intel; platform_machine == 'x86_64'",
        "old; python_version < '3.12'",
        "ears; extra == 'voice'",
    )
    assert release.requirements_of(wheel, (), "bookworm") == {"arm>=2", "old"}
    assert release.requirements_of(wheel, ["voice"], "trixie") == {"arm>=2", "ears"}


def test_a_built_release_has_what_only_a_pi_needs_and_the_version_that_was_asked_for(tmp_path, monkeypatch):
    shelf = tmp_path / "shelf"
    shelf.mkdir()
    needing(shelf / "a-1-py3-none-any.whl", "arm; platform_machine == 'aarch64'")
    needing(shelf / "arm-1-py3-none-any.whl")
    own_needs, run = release.requirements_of, release._run

    def run_with_no_index(program, *arguments):
        if program != "pip":
            return run(program, *arguments)
        folder, *names = arguments[arguments.index("-d") + 1 :]
        for wheel in (shelf / f"{name}-1-py3-none-any.whl" for name in names):
            (folder / wheel.name).write_bytes(wheel.read_bytes())
        return None

    source = release.PROJECT
    monkeypatch.setattr(release, "PROJECT", tmp_path)
    monkeypatch.setattr(release, "_run", run_with_no_index)
    monkeypatch.setattr(
        release, "requirements_of", lambda wheel, *how: {"a"} if "panicbox" in wheel.name else own_needs(wheel, *how)
    )
    with ZipFile(release.build(source, tmp_path, "7.0.1", ["trixie"], voice=False)) as built:
        _, own, *others = built.namelist()
        assert others == ["wheels/a-1-py3-none-any.whl", "wheels/arm-1-py3-none-any.whl"]
        wheel = ZipFile(io.BytesIO(built.read(own)))
    assert b'VERSION = "7.0.1"' in wheel.read("appliance/version.py")
    assert {"web/static/admin/update.js", "web/templates/admin.html"} < set(wheel.namelist())
