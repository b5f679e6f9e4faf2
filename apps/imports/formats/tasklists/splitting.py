"""Split delimited text into rows, so that one bad quote costs one row."""

import csv
import re

from apps.core.errors import InputError

from .limits import MAX_BYTES
from .tables import Row

# Text never holds NUL by the time it is split, so this separator keeps each line whole.
NO_SEPARATOR = "\0"


def split_rows(name: str, lines: list[str], separator: str) -> tuple[list[Row], list[int]]:
    """The rows that are not empty, and the numbers of the lines that leave a quote open."""
    csv.field_size_limit(MAX_BYTES)
    rows: list[Row] = []
    unclosed: list[int] = []
    done = reread = 0
    while done < len(lines):
        start = done
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                cells = list(map(str.strip, cells))
                if any(cells):
                    rows.append((done + 1, cells))
                done = start + reader.line_num
        except csv.Error:
            line = lines[done]
            done += 1
            reread += start + reader.line_num - done
            if reread > 3 * len(lines) + 10_000:
                raise InputError(f"{name} has too many unclosed quotes, one on line {done}.") from None
            if line.count('"') % 2:
                unclosed.append(done)
            elif any(cells := split_loosely(line, separator)):
                rows.append((done, cells))
    return rows, unclosed


def split_loosely(line: str, separator: str) -> list[str]:
    """Split a line with text after a closing quote, as in `"Milk" goes on the list`, keeping such quotes."""
    mark = re.escape(separator)
    cell = re.compile(rf' *+"((?:[^"]|"")*+)" *{mark}|((?:"[^"]*+")?[^{mark}]*+){mark}')
    found = cell.findall(line.rstrip("\n") + separator)
    return [(quoted.replace('""', '"') or bare).strip() for quoted, bare in found]
