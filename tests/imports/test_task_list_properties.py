import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.core.errors import InputError
from apps.imports.formats.tasklists import SUFFIXES, read_task_list

quick = settings(derandomize=True, deadline=None, database=None, max_examples=60)
sentences = st.text("ab É中🙂,;|\t\n\"'\\{[", max_size=20).map(lambda middle: f"Open {middle} now")
tasks = st.lists(st.tuples(st.sampled_from(["", "Clock", "微信"]), sentences), min_size=1, max_size=6)
PIECES = [*',;\t\n\r"[]{}: 1\0', "task", '"task"', "app", "eval", "Go home", "Total", "null", "```", "中文"]
scraps = st.lists(st.sampled_from(PIECES), max_size=30).map(lambda pieces: "".join(pieces).encode())
documents = st.recursive(
    st.none() | st.floats() | st.integers() | st.sampled_from([*PIECES, "\ud800 a"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(PIECES), inner, max_size=3),
    max_leaves=8,
).map(lambda value: json.dumps(value).encode())


def write(suffix, rows):
    header = ("app", "instruction")
    if suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in [header, *rows]:
            book.active.append(row)
        book.save(stream := io.BytesIO())
        return stream.getvalue()
    if suffix in (".csv", ".tsv"):
        csv.writer(text := io.StringIO(), delimiter="," if suffix == ".csv" else "\t").writerows([header, *rows])
        return text.getvalue().encode()
    items = [dict(zip(header, row, strict=True)) for row in rows]
    return (json.dumps(items) if suffix == ".json" else "\n".join(map(json.dumps, items))).encode()


@pytest.mark.parametrize("suffix", sorted(SUFFIXES))
@quick
@given(tasks)
def test_tasks_survive_each_format(suffix, rows):
    result = read_task_list(f"tasks{suffix}", write(suffix, rows))
    assert [(row.app, row.instruction) for row in result.rows] == rows
    assert result.skipped == []


@quick
@given(st.lists(sentences.map(lambda text: text.replace("\n", " ")), min_size=1, max_size=6))
def test_lines_survive_plain_text(lines):
    result = read_task_list("tasks.txt", "\n".join(lines).encode())
    assert [row.instruction for row in result.rows] == lines


@pytest.mark.parametrize("suffix", [".csv", ".txt", ".json", ".jsonl", ".xlsx"])
@settings(quick, max_examples=150)
@given(st.binary(max_size=60) | scraps | documents, st.sampled_from([None, "2", "app"]), st.booleans())
def test_any_bytes_give_tasks_or_one_line_of_explanation(suffix, data, column, certain):
    try:
        result = read_task_list(f"tasks{suffix}", data, column=column, certain=certain)
    except InputError as error:
        assert str(error).startswith("tasks")
        assert str(error).isprintable()
    else:
        assert result.rows
        for row in result.rows:
            assert row.instruction == row.instruction.strip() != ""
            assert b"\0" not in "".join([row.instruction, row.app, *row.details, *row.details.values()]).encode()
