"""Tells what kind of file a list is in, and reads workbooks. Every list comes in through here."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from appliance.files import MEGABYTE
from appliance.importing.formats.text import text_sheet
from appliance.importing.tables import LARGEST_UNPACKED, MOST_CELLS, MOST_ROWS, SAVE_AS, Sheet, tidy_rows, too_long
from engine.values import Refused, TooLarge

MOST_SHEETS = 100
_LOCKED = "the file is password-protected. Save a copy without the password"
_OTHER_FILES: dict[bytes | tuple[bytes, ...], str] = {
    b"%PDF": "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
    b"{\\rtf": "a rich-text document",
    b"\x1f\x8b": "a compressed archive",
    b"SQLite format": "a database",
}
_OTHER_ARCHIVES = {
    "collection.anki2": "an Anki package. Export the deck as plain text",
    "Index/Document.iwa": f"a Numbers or Pages document. {SAVE_AS}",
    "ppt/presentation.xml": f"a slide show, not a list. {SAVE_AS}",
}


def read_sheets(data: bytes, encoding: str | None, separator: str | None) -> list[Sheet]:
    """Returns the sheets that have anything on them, without their empty rows."""
    if not (sheets := [sheet for sheet in _sheets(data, encoding, separator) if sheet.rows]):
        raise Refused("the file is empty")
    if any(len(sheet.rows) > MOST_ROWS for sheet in sheets):
        raise too_long()
    return sheets


def only(sheets: list[Sheet], wanted: str | None) -> list[Sheet]:
    chosen = [sheet for sheet in sheets if wanted is None or sheet.name.casefold() == wanted.casefold()]
    if not chosen:
        raise Refused(f'there is no sheet "{wanted}"; the sheets are: {", ".join(sheet.name for sheet in sheets)}')
    return chosen


def _sheets(data: bytes, encoding: str | None, separator: str | None) -> Iterable[Sheet]:
    for signature, what in _OTHER_FILES.items():
        if data.startswith(signature):
            raise Refused(f"this is {what}, not a list. {SAVE_AS}")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        if not _is_document(data):
            return _workbook_sheets(data)
        from appliance.importing.formats.document import document_sheet  # Word's library is slow to import

        return [document_sheet(data, separator)]
    if not data.startswith(b"\xd0\xcf\x11\xe0"):
        return [text_sheet(data, encoding, separator)]
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise Refused(_LOCKED)
    if "WordDocument".encode("utf-16-le") in data and "Workbook".encode("utf-16-le") not in data:
        raise Refused(f"this is a Word document of the old kind. {SAVE_AS}")
    return _workbook_sheets(data)


def _is_document(data: bytes) -> bool:
    """Says whether an archive is a Word document and no workbook, and refuses one that is neither, or is unsafe."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise TooLarge(f"the file unpacks to more than the limit of {LARGEST_UNPACKED // MEGABYTE} MB")
            is_locked = any(member.flag_bits & 1 for member in archive.infolist())
            manifests = ("[Content_Types].xml", "META-INF/manifest.xml", "mimetype")
            kinds = b"".join(archive.read(name) for name in manifests if name in names and not is_locked)
    except (zipfile.BadZipFile, zlib.error, OSError, ValueError, NotImplementedError, EOFError):
        raise Refused(f"the file is broken: it is cut short or damaged. {SAVE_AS}") from None
    if is_locked or b"encryption-data" in kinds:
        raise Refused(_LOCKED)
    if b"wordprocessingml.document.main" in kinds or "word/document.xml" in names:
        return True
    if other := next((what for name, what in _OTHER_ARCHIVES.items() if name in names), None):
        raise Refused(f"this is {other}")
    if b"opendocument.text" in kinds and b"opendocument.spreadsheet" not in kinds:
        raise Refused(f"this is an OpenDocument text. {SAVE_AS}")
    if b"spreadsheetml" not in kinds and not any(name.startswith("xl/") or name == "content.xml" for name in names):
        raise Refused(f"this is a zip archive, not a spreadsheet. {SAVE_AS}")
    return False


def _workbook_sheets(data: bytes) -> Iterator[Sheet]:
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [s.name for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible]
        if len(visible) > MOST_SHEETS:
            raise TooLarge(f"the workbook has more than the limit of {MOST_SHEETS} sheets")
        cells = 0
        for name in visible:
            sheet = book.get_sheet_by_name(name)
            cells += sheet.height * sheet.width
            if sheet.height > MOST_ROWS or cells > MOST_CELLS:
                raise too_long()
            lines = enumerate(sheet.to_python(), sheet.start[0] + 1 if sheet.start else 1)
            yield Sheet(name, list(tidy_rows((number, values, False) for number, values in lines)))
    except calamine.PasswordError:
        raise Refused(_LOCKED) from None
    except (calamine.CalamineError, OSError) as error:
        if "limit exceeded" in str(error):
            raise too_long() from None
        raise Refused(f"the workbook is broken, or is no spreadsheet ({error}). {SAVE_AS}") from None
