"""Measure a workbook before it is loaded.

calamine sets memory aside for every cell up to the farthest one that has a value, and ends the process if
it cannot. One stray value in a tiny file is enough for that.
"""

import io
import re
import zipfile
from collections import Counter
from xml.parsers import expat

from apps.core.errors import InputError

from .limits import MAX_CELLS, MAX_UNPACKED_BYTES, check_limit

# A sheet whose cells all lie within A1:Z99999 is small enough and needs no closer look.
FAR_CELL = re.compile(rb'<c(?=[\s/>])(?! r="[A-Z]\d{1,5}"(?: [st]="\w+")*\s*/?>)')
PREFIXED_CELL = re.compile(rb":c[\s/>]")
REFERENCE = re.compile(r"([A-Z]{1,3})(\d{1,7})", re.ASCII)
SHARED_TEXT = re.compile(rb"<(?:\w{1,9}:)?si[\s/>]")
SHARED_USE = re.compile(rb't="s"[^<>]{0,99}>\s*<(?:\w{1,9}:)?v>(\d{1,9})<')
STRING_COUNT = re.compile(rb"""uniqueCount\s*=\s*["'](\d{1,30})""")


def check_extent(name: str, data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise zipfile.BadZipFile("no workbook inside")
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"{name} unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB, the limit.")
        cells = 0
        lengths: list[int] = []
        uses: Counter[bytes] = Counter()
        for member in archive.infolist():
            with archive.open(member) as stream:
                part = stream.read(member.file_size)
            if declared := STRING_COUNT.search(part):
                check_limit(name, int(declared[1]), MAX_CELLS, "different texts")
            if b"sheetData" in part and (FAR_CELL.search(part) or PREFIXED_CELL.search(part)):
                cells += sheet_area(name, part, cells)
            if member.filename.lower().endswith("sharedstrings.xml"):
                lengths = [len(text) for text in SHARED_TEXT.split(part)[1:]]
            else:
                uses.update(SHARED_USE.findall(part))
    # A text is stored once, but copied into every cell that shows it.
    copied = sum(lengths[int(index)] * count for index, count in uses.items() if int(index) < len(lengths))
    check_limit(name, copied, MAX_UNPACKED_BYTES, "bytes of text in its cells")


def sheet_area(name: str, xml: bytes, elsewhere: int) -> int:
    """The cells from A1 to the farthest value. Cells that only have a style do not count."""
    row = column = height = width = 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, height, width
        tag = tag.rpartition(":")[2]
        if tag == "row":
            row, column = int(attributes.get("r", row + 1)), 0
        elif tag == "c" and "r" not in attributes:
            column += 1
        elif tag == "c":
            if not (match := REFERENCE.fullmatch(attributes["r"].upper())):
                raise ValueError("a cell has an impossible address")
            row = int(match[2])
            column = sum((ord(c) - 64) * 26**power for power, c in enumerate(reversed(match[1])))
        elif tag in ("v", "is") and (row > height or column > width):
            height, width = max(height, row), max(width, column)
            things = f"cells up to its value in row {row:,}, column {column:,}"
            check_limit(name, elsewhere + height * width, MAX_CELLS, things)

    parser = expat.ParserCreate()
    parser.StartElementHandler = enter
    parser.Parse(xml, True)
    return height * width
