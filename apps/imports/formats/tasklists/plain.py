"""Lists with one column: bare instructions, perhaps under a heading."""

import re
from collections.abc import Sequence

from apps.core.errors import Ambiguous, Choice, InputError

from .columns import SAMPLE, ask, rank, squeezed
from .results import Request, TaskList
from .rows import Collector
from .wording import HEADING, ORDER, excerpt, is_identifier, is_label, may_be_heading

WHOLE_LINE = "line"
TITLE_LINES = 5
BULLET = re.compile(r"(?:[-*•]|\d+[.)])\s+")


def read_single_column(request: Request, lines: Sequence[tuple[int, str]], *, plain: bool = False) -> TaskList:
    """Read numbered lines that are stripped and not empty. `plain` text seldom has a header."""
    result = TaskList()
    collector = Collector(request, [], result)
    if request.column is None and has_title(lines):
        collector.skip(lines[0][0], f"a title: {excerpt(lines[0][1])}")
        lines = lines[1:]
    start = first_task(request, [text for _, text in lines[:SAMPLE]], plain)
    if start:
        result.column = excerpt(lines[start - 1][1])
        for number, text in lines[: start - 1]:
            collector.skip(number, f"above the header: {excerpt(text)}")
    body = lines[start:]
    bulleted = all(BULLET.match(text) for _, text in body if not text.startswith("#"))
    for number, text in body:
        if text.startswith(("# ", "## ", "### ", "// ")):
            collector.skip(number, f"a comment: {excerpt(text)}")
        elif text == result.column or (len(text) < 20 and rank(text) is not None):
            collector.skip(number, f"a column name: {excerpt(text)}")
        else:
            collector.add(number, BULLET.sub("", text, 1) if bulleted else text, {})
    return result


def has_title(lines: Sequence[tuple[int, str]]) -> bool:
    """Whether a gap sets a short label apart from lines that have no gap between them."""
    if len(lines) < 3:
        return False
    (first, text), (second, _), (third, _) = lines[:3]
    apart = second - first > 1 and third - second == 1 and "\n" not in text
    return apart and is_label(text) and not ORDER.match(text) and rank(text) is None


def first_task(request: Request, texts: list[str], plain: bool) -> int:
    """The index of the line after the header; 0 if there is no header."""
    wanted = request.column
    for index, text in enumerate(texts[: TITLE_LINES + 1]):
        if rank(text) is not None or (wanted and squeezed(text) == squeezed(wanted) != ""):
            if wanted and wanted not in ("1", WHOLE_LINE) and squeezed(text) != squeezed(wanted):
                raise ask(request, f'has no column "{excerpt(wanted)}"', [Choice(text, excerpt(texts[-1]))])
            return index + 1
        if ORDER.match(text) and not HEADING.search(text):
            break
    if request.certain:
        raise InputError(f"{request.name} has no column with a name such as instruction or task.")
    if not texts or wanted in ("1", WHOLE_LINE):
        return 0
    first = texts[0]
    if wanted:
        raise ask(request, f'has no column "{excerpt(wanted)}"', [Choice("1", excerpt(first))])
    if first.startswith(("#", "//")) or BULLET.match(first) or all(map(is_identifier, texts)):
        return 0
    if may_be_heading(first, texts[1:], by_length=not plain):
        raise Ambiguous(
            f'{request.name} starts with "{excerpt(first)}", which may be a header or a task; '
            f'pass --column "{excerpt(first)}" if it is a header, or --column 1 if it is a task.',
            "column",
            [Choice(first, excerpt(texts[1])), Choice("1", excerpt(first))],
        )
    return 0
