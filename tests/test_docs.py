"""Every link, anchor and picture in the docs leads somewhere, and every picture is shown."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def links(page):
    """Returns the file and the anchor of each link or picture that stays within the project."""
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    inside = [target.partition("#") for target in targets if "://" not in target]
    return [((page.parent / path).resolve() if path else page, anchor) for path, _, anchor in inside]


def anchors(page):
    """Returns the anchor that GitHub gives to each heading."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_each_link_leads_to_a_file_and_its_heading(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_each_page_and_picture_is_linked_from_another_page():
    linked = {file for page in PAGES for file, _ in links(page) if file != page}
    files = {file.resolve() for file in ROOT.glob("docs/**/[!.]*") if file.is_file()}
    assert files - linked == set()


def test_the_pictures_stay_small():
    assert sum(picture.stat().st_size for picture in ROOT.glob("docs/pictures/*")) < 2_000_000
