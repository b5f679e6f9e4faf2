import json

import pytest

from apps.core.errors import Ambiguous, InputError
from apps.imports.formats.tasklists import TaskRow, read_task_list

ITEMS = [{"task": "Go home"}, {"Task": "Go out"}]
LINES = "\n".join(map(json.dumps, ITEMS))
SCORES = {"complexity": 3, "clarity": 5, "reasonableness": 4}


def read(value, name="tasks.json", **options):
    return read_task_list(name, (value if isinstance(value, str) else json.dumps(value)).encode(), **options)


@pytest.mark.parametrize("name", ["tasks.json", "tasks.JSONL", "tasks.txt"])
@pytest.mark.parametrize(
    "value", [ITEMS, LINES, ["Go home", "Go out"], {"description": "Our first list", "tags": ["a b"], "tasks": ITEMS}]
)
def test_every_shape_gives_the_same_tasks(name, value):
    assert read(value, name).rows == [TaskRow("Go home"), TaskRow("Go out")]


def test_scores_and_the_raw_response_stay_out_of_the_details():
    item = {"task": "Go home", "task_aw": "MapsGo", "app": ["Maps"], "eval": SCORES, "raw_response": "3 5 4"}
    item |= {"Sample ID": 0, "tags": ["é"], "ok": False, "none": None, "nan": float("nan"), "odd": "\0\ud800"}
    details = {"task_aw": "MapsGo", "sample_id": "0", "tags": '["é"]', "ok": "false", "odd": "\ufffd\ufffd"}
    assert read([item]).rows == [TaskRow("Go home", "Maps", SCORES, details)]


@pytest.mark.parametrize("score", [0, 6, 4.5, 45, True, None])
def test_a_bad_score_leaves_the_task_unjudged(score):
    result = read([{"task": "Go home", "eval": SCORES | {"clarity": score}}])
    assert result.rows == [TaskRow("Go home")]
    assert len(result.warnings) == 1


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"task": "Go', "not valid JSON"),
        ('{"task": ["Go up"]}', "not text"),
        ('{"task": null}', "has no task"),
        ("7", "not an object"),
        pytest.param("[" * 100_000, "nested", id="very deep"),
        pytest.param('{"task": "Go up", "a": ' + "[" * 101 + "]" * 101 + "}", "nested", id="deep"),
    ],
)
def test_a_broken_line_is_skipped_alone(line, reason):
    result = read(f"{line}\n{LINES}", "tasks.jsonl")
    assert result.rows == [TaskRow("Go home"), TaskRow("Go out")]
    [note] = result.skipped
    assert note.path == "tasks.jsonl:1"
    assert reason in note.reason


def test_several_lists_are_a_question():
    value = {"train": ITEMS[:1], "test": ITEMS[1:]}
    with pytest.raises(Ambiguous, match="train, test"):
        read(value)
    assert read(value, column="test").rows == [TaskRow("Go out")]


@pytest.mark.parametrize("value", [["Go home"], {"goal": "Go home", "steps": [{"prompt": "What next?"}]}])
def test_certain_takes_only_a_list_of_objects(value):
    assert [row.instruction for row in read(value).rows] == ["Go home"]
    with pytest.raises(InputError):
        read(value, certain=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[\n"Go home",\n]', "not valid JSON at line"),
        ("[]", "holds no tasks"),
        ('[{"task": "MarkorEditNote"}]', 'identifiers such as "MarkorEditNote"'),
        pytest.param("[" * 100_000, "nested more than", id="deep"),
    ],
)
def test_a_document_without_tasks_says_why(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
