import datetime
import io
import zipfile

import openpyxl
import pytest

from apps.core.errors import InputError
from apps.imports.formats.tasklists import TaskRow, extent, read_task_list

TABLE = [["App", "Task"], ["Maps", "Go home"], [None, "Go out"]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def read(book):
    return read_task_list("tasks.xlsx", saved(book))


def test_cells_become_text_and_rows_keep_their_numbers():
    day = datetime.date(2025, 3, 1)
    result = read(workbook(a=[[], [None, "Task", "Steps", "Day"], [None, "Go home", 4, day], [None, 12]]))
    assert result.rows == [TaskRow("Go home", details={"steps": "4", "day": "2025-03-01"})]
    assert [note.path for note in result.skipped] == ["tasks.xlsx:4"]


def test_sheets_of_tasks_are_read_and_the_others_are_named():
    notes = [["Instructions"], ["Write one task per row."]]
    book = workbook(notes=notes, a=TABLE[:2], b=[TABLE[0], TABLE[2]], old=TABLE)
    book["old"].sheet_state = "hidden"
    result = read(book)
    assert result.rows == [TaskRow("Go home", "Maps"), TaskRow("Go out")]
    assert [note.reason.split('"')[1] for note in result.warnings] == ["old", "notes"]


def test_a_merged_app_belongs_to_each_of_its_rows():
    book = workbook(a=TABLE)
    book["a"].merge_cells("A2:A3")
    assert [row.app for row in read(book).rows] == ["Maps", "Maps"]


def test_a_far_value_is_refused_but_a_far_style_is_not():
    book = workbook(a=TABLE)
    book["a"]["XFD1048576"].number_format = "0.00"
    assert len(read(book).rows) == 2
    book["a"]["XFD1048576"] = 1
    with pytest.raises(InputError, match="row 1,048,576, column 16,384"):
        read(book)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(extent, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than"):
        read(workbook(a=TABLE))


def test_a_damaged_workbook_says_so():
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "<nonsense")
    for data in (b"task\nGo home\n", saved(workbook(a=TABLE))[:-50], other.getvalue()):
        with pytest.raises(InputError, match="not a readable XLSX workbook"):
            read_task_list("tasks.xlsx", data)


def test_a_shared_text_counts_once_for_each_cell_that_shows_it():
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'a' * 30_000}</t></si></sst>")
        rows = "".join(f'<row><c r="A{number}" t="s"><v>0</v></c></row>' for number in range(1, 20_000))
        archive.writestr("xl/worksheets/sheet1.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")
    with pytest.raises(InputError, match="bytes of text in its cells"):
        read_task_list("tasks.xlsx", stream.getvalue())
