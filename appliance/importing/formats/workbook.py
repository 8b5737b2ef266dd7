"""XLSX, XLS and ODS."""

import io
from collections.abc import Iterator

from appliance.importing.tables import MOST_CELLS, MOST_ROWS, MOST_SHEETS, SAVE_AS, Sheet, tidy_rows, too_long
from engine.values import Refused, TooLarge

LOCKED = "the file is password-protected. Save a copy without the password"


def workbook_sheets(data: bytes) -> Iterator[Sheet]:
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
        raise Refused(LOCKED) from None
    except (calamine.CalamineError, OSError) as error:
        if "limit exceeded" in str(error):
            raise too_long() from None
        raise Refused(f"the workbook is broken, or is no spreadsheet ({error}). {SAVE_AS}") from None
