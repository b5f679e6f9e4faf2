import json
import re

import pytest

from apps.trajectories.models import Step


def test_real_episode_folders(project, shared, load, reviewer, export, try_export):
    folder = shared / "data/androidworld-mai-ui-runs/output"
    report = load(folder, coordinates="")
    assert (report["trajectories"], report["steps"], report["cut_goals"]) == (13, 181, 11)
    assert [note["path"][:27] for note in report["skipped"]] == ["output/What_quantity_of_spi"]
    assert sum("surplus" in note["reason"] for note in report["warnings"]) == 3
    steps = Step.objects.filter(trajectory__project=project)
    assert steps.filter(action__isnull=True).count() == 2
    screens = list(steps.order_by("trajectory", "index").values_list("trajectory", "screenshot__content"))
    assert sum(screens[n] == screens[n + 1] for n in range(180)) == 20
    assert load(folder, coordinates="")["steps"] == 0

    timer = project.trajectories.get(name__startswith="Create_a_timer")
    reviewer.post("trajectory-reviews/", json={"trajectory": timer.pk, "verdict": "pass"})
    assert "goal is cut short" in try_export(no_thought=True).error
    goal = "Create a timer with 0 hours, 16 minutes, and 35 seconds."
    reviewer.patch(f"tasks/{timer.task_id}/", json={"instruction": goal})
    assert "--no-thought" in try_export().error
    result = export(no_thought=True)
    assert len(result.rows) == 10 and goal in result.user(0)
    assert result.reply(1).startswith("<tool_call>") and "[500, 930]" in result.reply(1)


def test_the_mobileforge_task_pool(shared, load):
    path = shared / "data/mobileforge-tasks/rollout/data/generated_tasks_26020301-all.csv"
    assert [load(path)["tasks"], load(path)["tasks"]] == [3053, 0]


def test_openmobiles_final_tasks_give_its_runs_their_apps(project, shared, load):
    load(shared / "fixtures/openmobile/runs/demo")
    load(shared / "fixtures/openmobile/output/demo/synthesized_tasks_demo_final.json")
    assert project.tasks.count() == project.tasks.exclude(app="").exclude(judge=None).count() == 9


@pytest.mark.parametrize("refined", [False, True])
@pytest.mark.parametrize("dialect", ["qwen3vl", "qwen25vl"])
def test_the_export_matches_openmobiles_own_converter(shared, load, export, dialect, refined):
    fixtures = shared / "fixtures/openmobile"
    assert load(fixtures / "runs/demo", coordinates="")["trajectories"] == 9
    result = export(select="claimed", dialect=dialect, refined=refined)
    expected = json.loads((fixtures / f"expected-{dialect}{'-refine' * refined}.json").read_text())
    assert result.ids == [sample["id"] for sample in expected] and len(expected) == 32
    for index, sample in enumerate(expected):
        call = json.loads(re.search(r"<tool_call>\n(.*)\n</tool_call>", result.reply(index))[1])
        for name in {"coordinate", "coordinate2"} & call["arguments"].keys():
            wanted = sample["action"]["arguments"].pop(name)
            assert call["arguments"].pop(name) == pytest.approx(wanted, abs=3 if dialect == "qwen25vl" else 0)
        assert call == sample["action"]
        # The original quotes rewritten history in qwen25vl alone, which its own rollouts never send.
        history = "".join(f"Step {each['step']}: {each['text'].strip(chr(34))}; " for each in sample["history"])
        assert result.user(index).endswith(f"Task progress: {history}.\n<image>")
        assert json.loads(result.rows[index]["bbox"] or "null") == sample["bbox"]
        if dialect == "qwen3vl":
            image = result.folder / result.rows[index]["images"][0]
            assert image.read_bytes() == (fixtures / "runs/demo" / sample["image"]).read_bytes()


def test_openmobiles_runs_export_nothing_until_one_is_approved(project, shared, load, reviewer, export, try_export):
    load(shared / "fixtures/openmobile/runs/demo", coordinates="")
    assert "Nothing to export" in try_export().error
    chosen = project.trajectories.get(name="7_MarkorCreateNote")
    reviewer.post("trajectory-reviews/", json={"trajectory": chosen.pk, "verdict": "pass"})
    assert export().ids == [f"7_MarkorCreateNote_step{n}" for n in (1, 2, 3)]
