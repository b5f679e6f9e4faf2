"""XLSX workbooks: every visible sheet that has tasks is read."""

import io
from dataclasses import replace

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from apps.core.errors import Ambiguous, InputError
from apps.core.text import storable
from apps.imports.formats.notes import Note

from .extent import check_extent
from .limits import MAX_COLUMNS, MAX_ROWS, check_limit
from .results import Request, TaskList
from .tables import Row, is_single_column, named_header, read_table
from .wording import excerpt


def read_workbook(request: Request, data: bytes) -> TaskList:
    sheets, hidden = load_sheets(request.name, data)
    named = [title for title, rows in sheets.items() if named_header(request, rows) is not None]
    # Beside a table of tasks, one column headed "Instructions" is a page of notes.
    chosen = [title for title in named if not is_single_column(sheets[title])] or named
    if sheets and not chosen:
        chosen = [max(sheets, key=lambda title: len(sheets[title]))]
    result = TaskList()
    passed = dict.fromkeys(hidden, "it is hidden") | {
        title: "it has no table with an instruction column" for title in sheets if title not in chosen
    }
    for title in chosen:
        label = f"{request.name}[{excerpt(title)}]" if len(sheets) > 1 else request.name
        try:
            part = read_table(replace(request, name=label), sheets[title])
        except InputError as error:
            if len(chosen) == 1 or (isinstance(error, Ambiguous) and request.column is None):
                raise
            result.skipped.append(Note(label, str(error)))
            continue
        result.column = result.column or part.column
        result.rows += part.rows
        result.skipped += part.skipped
        result.warnings += part.warnings
    for title, why in passed.items():
        result.warnings.append(Note(request.name, f'the sheet "{excerpt(title)}" was not read: {why}'))
    return result


def load_sheets(name: str, data: bytes) -> tuple[dict[str, list[Row]], list[str]]:
    """The rows of each visible sheet that has any, and the titles of the hidden sheets."""
    sheets, hidden, total = {}, [], 0
    try:
        check_extent(name, data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for about in book.sheets_metadata:
                if about.visible != SheetVisibleEnum.Visible:
                    hidden.append(about.name)
                elif about.typ == SheetTypeEnum.WorkSheet:
                    sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                    bottom, right = sheet.end or (0, 0)
                    check_limit(name, total := total + bottom + 1, MAX_ROWS, "rows")
                    check_limit(name, right + 1, MAX_COLUMNS, "columns")
                    if rows := sheet_rows(sheet):
                        sheets[about.name] = rows
    except (InputError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # A panic in calamine arrives as a BaseException with no importable class.
        raise InputError(
            f"{name} is not a readable XLSX workbook ({excerpt(str(error))}). "
            "Save it again as .xlsx or CSV, without a password."
        ) from error
    return sheets, hidden


def sheet_rows(sheet: CalamineSheet) -> list[Row]:
    grid = [
        [cell.strip() if isinstance(cell, str) and "\0" not in cell else cell_text(cell) for cell in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]
    # A cell merged down several rows, such as an app's name beside its tasks, belongs to each of them.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        for below in range(top + 1, min(bottom + 1, len(grid))):
            if left >= len(grid[below]) or grid[below][left] or not grid[top][left]:
                break
            grid[below][left] = grid[top][left]
    return [(number, cells) for number, cells in enumerate(grid, 1) if any(cells)]


def cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return storable(str(cell).replace("\0", "")).strip()
