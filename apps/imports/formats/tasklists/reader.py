"""From a file's name and bytes to its tasks."""

import re
from pathlib import PurePath

from apps.core.errors import InputError

from .delimited import read_delimited
from .documents import read_json
from .limits import MAX_BYTES, MAX_ROWS, check_limit
from .results import Request, TaskList
from .workbook import read_workbook

SUFFIXES = frozenset({".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ndjson"})
PLAIN_SUFFIXES = ("", ".txt")
CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
JSON_START = re.compile(r'\s*+(\[\s*+[{"]|\{\s*+"[^"\n]*+"\s*+:)')
FENCE = re.compile(r"\s*+(```\w*+ *+)\n")
SAVE_AS_UTF8 = 'Save it as UTF-8: in Excel, choose "CSV UTF-8"; in Notepad, set Encoding to UTF-8.'


def read_task_list(name: str, data: bytes, *, column: str | None = None, certain: bool = False) -> TaskList:
    """Read a task list, in the format that the suffix of `name` gives.

    `column` names or numbers the instruction column. `certain` is for files that may be anything: it
    accepts only a column with a known name. Raises InputError, or Ambiguous if `column` would settle it.
    """
    request = Request(name, (column or "").strip() or None, certain)
    suffix = PurePath(name).suffix.lower()
    if suffix not in SUFFIXES and suffix not in PLAIN_SUFFIXES:
        raise InputError(f"{name} is not a task list. Save it as .csv, .tsv, .xlsx, .json, .jsonl or .txt.")
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is larger than {MAX_BYTES >> 20} MB, the limit. Split it into parts.")
    if not data or data.isspace():
        raise InputError(f"{name} is empty.")
    result = read_workbook(request, data) if suffix == ".xlsx" else read_text(request, data, suffix)
    if result.rows:
        return result
    if not result.skipped:
        raise InputError(f"{name} holds no tasks: it is empty or has only a header.")
    first = result.skipped[0]
    raise InputError(f"{name} holds no tasks: every row was skipped ({first.path}: {first.reason}).")


def read_text(request: Request, data: bytes, suffix: str) -> TaskList:
    text = without_fence(decoded(request.name, data))
    if "json" in suffix or JSON_START.match(text):
        return read_json(request, text, by_line=suffix in (".jsonl", ".ndjson"))
    check_limit(request.name, text.count("\n"), MAX_ROWS, "lines")
    return read_delimited(request, text, plain=suffix in PLAIN_SUFFIXES)


def decoded(name: str, data: bytes) -> str:
    """The text, with Unix line ends and no NUL."""
    start = data[:4096]
    if len(CONTROL.findall(start)) > 1 + len(start) // 20:
        raise InputError(f"{name} holds binary data or text that is not UTF-8. {SAVE_AS_UTF8}")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name} is not UTF-8 text (see line {line}). {SAVE_AS_UTF8}") from None
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Files joined end to end keep their byte order marks.
    if "\ufeff" in text:
        text = text.replace("\n\ufeff", "\n")
    return text.replace("\0", "")


def without_fence(text: str) -> str:
    """Drop the Markdown fence around text copied from a chat. Lines keep their numbers."""
    if fence := FENCE.match(text):
        return (text[: fence.start(1)] + text[fence.end(1) :]).rstrip().removesuffix("```")
    return text
