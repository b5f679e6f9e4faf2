"""Tables, from delimited text or a sheet: find the header, then read the rows below it."""

import re
from collections.abc import Callable
from itertools import islice
from statistics import mode

from .columns import SAMPLE, Column, choose_column, detail_keys, rank, squeezed
from .limits import MAX_COLUMNS, check_limit
from .plain import read_single_column
from .results import Request, TaskList
from .rows import Collector
from .wording import LETTER, ORDER, TOTAL, excerpt, fault, is_label, is_phrase, may_be_heading, word_count

# A line number and the cells, which are stripped, storable and not all empty.
Row = tuple[int, list[str]]
# Given a row, the header and the index of the instruction, says whether the row was split wrongly.
SplitCheck = Callable[[Row, list[str], int], bool]
HEADER_ROWS = 30
SENTENCE = re.compile(ORDER.pattern + "(an?|the|my|all) ", re.IGNORECASE)
SHIFTED = "the cells do not line up with the header"


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def named_header(request: Request, rows: list[Row]) -> int | None:
    """The index of the row that names the instruction column.

    A title or a row of group names may hold such a name too; a fuller row of labels below it wins.
    """
    wanted = squeezed(request.column) if request.column and not request.column.isdigit() else None
    best, best_score = None, (0, 0)
    for index, (_, row) in enumerate(rows[:HEADER_ROWS]):
        cells = filled(row[:MAX_COLUMNS])
        ranks = [r for cell in cells if (r := -1 if squeezed(cell[:200]) == wanted else rank(cell)) is not None]
        # "Create a note, task, and reminder" is a sentence, although one of its pieces is a known name.
        if not ranks or (min(ranks) > 0 and SENTENCE.match(cells[0])):
            continue
        labels = sum(map(is_label, cells))
        score = (len(cells), -min(ranks))
        if best is None:
            if 2 * labels > len(cells) or index == 0:
                best, best_score = index, score
        elif labels == len(cells) and score > best_score and not any(map(ORDER.match, cells)):
            best, best_score = index, score
    return best


def unnamed_header(rows: list[Row]) -> int | None:
    """The index of a row of labels that heads the table although none of them is a known name."""
    sample = [cells for _, cells in rows[:SAMPLE]]
    widths = sorted(len(filled(cells)) for cells in sample)
    index = next(i for i, cells in enumerate(sample) if len(filled(cells)) >= widths[len(widths) // 2])
    top, below = sample[index], sample[index + 1 :]
    if not all(map(is_label, filled(top))) or any(map(ORDER.match, top)):
        return None
    for at, cell in enumerate(top):
        values = [cells[at] for cells in below if at < len(cells) and cells[at]]
        if not cell or not values:
            continue
        over_numbers = not any(map(LETTER.search, values))
        if over_numbers or (min(map(word_count, values)) > 1 and may_be_heading(cell, values)):
            return index
    # Single words all along the row, with a phrase somewhere below, cannot be a task.
    words_only = not any(map(is_phrase, top))
    return index if words_only and any(is_phrase(cell) for cells in below for cell in cells) else None


def is_single_column(rows: list[Row]) -> bool:
    used: set[int] = set()
    for _, cells in rows:
        used.update(at for at, cell in enumerate(cells) if cell)
        if len(used) > 1:
            return False
    return True


def read_table(request: Request, rows: list[Row], badly_split: SplitCheck | None = None) -> TaskList:
    if is_single_column(rows):
        return read_single_column(request, [(number, "".join(cells)) for number, cells in rows])
    width = max(len(cells) for _, cells in rows)
    check_limit(request.name, width, MAX_COLUMNS, "columns")
    top = named_header(request, rows)
    if top is None:
        top = unnamed_header(rows)
    header, body = ([], rows) if top is None else (rows[top][1], rows[top + 1 :])
    result = TaskList()
    if not body:
        return result
    for number, cells in rows[: top or 0]:
        result.warnings.append(request.note(number, f"above the header: {excerpt(' '.join(cells))}"))
    names = header + [""] * (width - len(header))
    columns = sample_columns(names, body)
    at = choose_column(request, columns, result.warnings)
    result.column = names[at] or str(at + 1)
    keys = detail_keys(names)
    collector = Collector(request, keys, result)
    neighbours = [i for i in (at - 1, at + 1) if 0 <= i < width and is_terse(columns[i], columns[at])]
    shape = header or ["?"] * mode(len(cells) for _, cells in body[:SAMPLE])
    for row in body:
        number, cells = row
        text = cells[at] if at < len(cells) else ""
        if text and text == names[at]:
            collector.skip(number, "a repeat of the header")
        elif len(text) < 40 and fault(text) and TOTAL.fullmatch(filled(cells)[0][:40]):
            collector.skip(number, "a totals row")
        elif badly_split and badly_split(row, shape, at):
            collector.skip(number, f"{SHIFTED}; put quotes around text that holds the separator")
        elif len(text) < 30 and has_moved(cells, text, neighbours):
            collector.skip(number, SHIFTED)
        else:
            fields = {key: cell for key, cell in zip(keys, cells, strict=False) if cell}
            fields.pop(keys[at], None)
            collector.add(number, text, fields)
    return result


def sample_columns(names: list[str], body: list[Row]) -> list[Column]:
    """The first values of each column. One with a known name is searched to its end."""
    columns = []
    searched: set[int | None] = {None}
    for at, name in enumerate(names):
        rows = body[:SAMPLE] if rank(name) in searched else body
        searched.add(rank(name))
        values = (cells[at] for _, cells in rows if at < len(cells) and cells[at])
        columns.append(Column(name, list(islice(values, SAMPLE))))
    return columns


def is_terse(column: Column, instructions: Column) -> bool:
    """Whether most rows have a number or a short name in the column."""
    return 2 * sum(word_count(value) <= 3 for value in column.values) > len(instructions.values)


def has_moved(cells: list[str], text: str, neighbours: list[int]) -> bool:
    """Whether a name stands in the instruction's place, and a sentence where a name belongs."""
    if word_count(text) > 3 or ORDER.match(text):
        return False
    return any(at < len(cells) and (word_count(cells[at]) > 3 or ORDER.match(cells[at])) for at in neighbours)
