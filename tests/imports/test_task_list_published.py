import json
from pathlib import Path

import pytest

from apps.core.errors import InputError
from apps.imports.formats.tasklists import read_task_list

SHARED = Path(__file__).resolve().parents[3] / "shared"
DEMO = "fixtures/openmobile/output/demo"


def shared(path):
    if not (SHARED / path).exists():
        pytest.skip(f"../shared/{path} is absent")
    return Path(path).name, (SHARED / path).read_bytes()


def test_mobileforge_tasks():
    result = read_task_list(*shared("data/mobileforge-tasks/rollout/data/generated_tasks_26020301-all.csv"))
    texts = [row.instruction for row in result.rows]
    assert (len(texts), len(set(texts)), sum("\n" in text for text in texts)) == (3249, 3053, 26)
    assert (result.column, result.rows[0].app) == ("task_description", "Contacts")
    assert result.skipped == result.warnings == []


def test_androidworld_templates():
    result = read_task_list(*shared("data/androidworld-tasks/android_world/task_metadata.json"))
    assert (len(result.rows), result.column) == (116, "task_template")


@pytest.mark.parametrize(("stage", "key"), [("", "task"), ("_judge_gemini", "task"), ("_final", "instruction")])
def test_each_stage_of_openmobile_synthesis(stage, key):
    name, data = shared(f"{DEMO}/synthesized_tasks_demo{stage}.json")
    rows = read_task_list(name, data, certain=True).rows
    expected = [(item[key], item["app"], item.get("eval")) for item in json.loads(data)]
    assert [(row.instruction, row.app, row.judge) for row in rows] == expected


@pytest.mark.parametrize("certain", [False, True])
@pytest.mark.parametrize(
    "path",
    [
        "fixtures/openmobile/explore_results/state_transfer_explore.json",
        *(f"{DEMO}/unique_screen_demo{end}.json" for end in ("", "_with_elements", "_with_elements_filter")),
    ],
)
def test_exploration_files_hold_no_tasks(path, certain):
    with pytest.raises(InputError):
        read_task_list(*shared(path), certain=certain)
