"""CSV, TSV and plain text: work out what separates the cells, if anything does."""

import io
import re
from itertools import pairwise
from statistics import mode

from apps.core.errors import Ambiguous, Choice

from .columns import SAMPLE, ask
from .limits import MAX_CELLS, check_limit
from .plain import WHOLE_LINE, read_single_column
from .results import Request, TaskList
from .splitting import NO_SEPARATOR, split_rows
from .tables import Row, filled, is_single_column, named_header, read_table, unnamed_header
from .wording import excerpt, is_label, is_phrase, mostly_phrases

SEPARATORS = "\t,;|"
EXCEL_HINT = re.compile(r'"?sep=[\t,;|]"?(?=\n)', re.IGNORECASE)
QUOTED = re.compile(r'"[^"]*"')
TIGHT = re.compile(r"\t|[,;|](?! |\d{3}\b)")


def read_delimited(request: Request, text: str, *, plain: bool) -> TaskList:
    """Plain text counts as a table only under a header with a known name, and its quotes are text."""
    hint = EXCEL_HINT.match(text)
    lines = io.StringIO(text[hint.end() :] if hint else text).readlines()
    samples = {mark: split_rows(request.name, lines[:SAMPLE], mark)[0] for mark in SEPARATORS}
    separator = separator_by_header(request, samples, plain)
    if plain and separator in (None, NO_SEPARATOR):
        numbered = enumerate(map(str.strip, lines), 1)
        return read_single_column(request, [(number, line) for number, line in numbered if line], plain=True)
    if separator is not None:
        return read_rows(request, lines, separator)
    separator = max(SEPARATORS, key=lambda mark: regularity(samples[mark]))
    sample = samples[separator]
    if request.column == WHOLE_LINE or is_running_text(request, lines, sample):
        return read_rows(request, lines, NO_SEPARATOR)
    try:
        return read_rows(request, lines, separator)
    except Ambiguous as error:
        if request.column is not None or is_single_column(sample) or unnamed_header(sample) is not None:
            raise
        whole = Choice(WHOLE_LINE, excerpt(lines[sample[0][0] - 1]))
        problem = f'has no header, and may be a table or one task per line (choose "{WHOLE_LINE}")'
        raise ask(request, problem, [*error.choices, whole]) from None


def separator_by_header(request: Request, samples: dict[str, list[Row]], plain: bool) -> str | None:
    """The separator that brings out the widest header with a known name."""
    headers = {}
    for mark, rows in samples.items():
        if (top := named_header(request, rows)) is not None:
            cells = rows[top][1]
            if not plain or all(map(is_label, filled(cells))):
                headers[mark] = cells
    if not headers:
        return None
    mark = max(headers, key=lambda mark: (len(filled(headers[mark])), len(headers[mark])))
    return mark if len(headers[mark]) > 1 else NO_SEPARATOR


def regularity(rows: list[Row]) -> int:
    """How many rows share the commonest width above one."""
    widths = [len(cells) for _, cells in rows if len(cells) > 1]
    return widths.count(mode(widths)) if widths else 0


def is_running_text(request: Request, lines: list[str], sample: list[Row]) -> bool:
    """Whether the separators of a file without a header are only the punctuation of its sentences."""
    split = [(number, cells) for number, cells in sample if len(cells) > 1]
    if not split:
        return True
    if not mostly_phrases([cells[0] for _, cells in sample]):
        return False
    if any(TIGHT.search(QUOTED.sub("", lines[number - 1])) for number, _ in split):
        return False
    if 3 * len(split) <= 2 * len(sample):
        return True
    runs_on = all(cells[1][:1].islower() and is_phrase(cells[1]) for _, cells in split)
    return runs_on and request.column is None


def read_rows(request: Request, lines: list[str], separator: str) -> TaskList:
    if sum(map(len, lines)) > MAX_CELLS:
        check_limit(request.name, sum(line.count(separator) for line in lines), MAX_CELLS, "cells")
    rows, unclosed = split_rows(request.name, lines, separator)
    usual = mode(len(cells) for _, cells in rows[:SAMPLE]) if rows else 0
    top = named_header(request, rows)
    spaced = top is None or separator + " " in lines[rows[top][0] - 1]

    def badly_split(row: Row, header: list[str], at: int) -> bool:
        number, cells = row
        if len(cells) > len(header):
            if any(cells[len(header) :]) or (not header[-1] and cells[len(header) - 1]):
                return True
            odd = len(cells) != usual
        else:
            odd = False
        # A sentence cut at its comma can fill the row exactly, if the row's last cell was left out.
        if at + 1 < len(cells) and (odd or (not spaced and cells[at + 1][:1].islower())):
            cut = f"{cells[at]}{separator} {cells[at + 1]}" in lines[number - 1]
            return cut and (odd or is_phrase(cells[at + 1]))
        return False

    result = read_table(request, rows, badly_split)
    result.skipped += [request.note(number, "a quote is opened and never closed") for number in unclosed]
    result.skipped.sort(key=lambda note: int(note.path.rpartition(":")[2]))
    for (number, cells), (following, _) in pairwise([*rows, (len(lines) + 1, [])]):
        if following - number > 1 and any(holds_rows(cell, separator, usual) for cell in cells):
            reason = "a quoted cell runs over lines that look like rows; check its quotes"
            result.warnings.append(request.note(number, reason))
    return result


def holds_rows(cell: str, separator: str, width: int) -> bool:
    """Whether two stray quotes may have joined several rows into this cell."""
    return "\n" in cell and cell.count(separator) >= cell.count("\n") * (width - 1)
