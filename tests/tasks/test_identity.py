from apps.tasks.identity import Draft
from apps.tasks.services import tasks_add
from tests.runs import write_run

TEXT = "Open the list."


def apps(project):
    return sorted(project.tasks.values_list("app", flat=True))


def test_a_task_is_its_app_and_text(project):
    drafts = [
        Draft(TEXT, "Notes"),
        Draft("Open  the\nlist.", "NOTES"),
        Draft(TEXT, "Shop"),
        Draft(TEXT.upper(), "notes"),
    ]
    assert tasks_add(project, drafts) == 3
    assert apps(project) == ["Notes", "Notes", "Shop"]


def test_a_record_with_no_app_joins_the_single_task_with_its_text_in_either_order(project):
    assert tasks_add(project, [Draft(TEXT, "Notes"), Draft("Buy tea.")]) == 2
    assert tasks_add(project, [Draft(TEXT), Draft("Buy tea.", "Shop")]) == 0
    assert apps(project) == ["Notes", "Shop"]


def test_a_run_does_not_guess_between_two_apps(project, load, tmp_path):
    tasks_add(project, [Draft(TEXT, "Notes"), Draft(TEXT, "Shop")])
    assert tasks_add(project, [Draft(TEXT)]) == 0
    load(write_run(tmp_path / "run", TEXT))
    assert project.trajectories.get().task.app == ""


def test_a_benchmark_task_is_a_task_of_its_own(project):
    assert tasks_add(project, [Draft(TEXT, "Notes"), Draft(TEXT, "Notes", "Bench"), Draft(TEXT, "Notes", "bench")]) == 2


def test_an_edited_task_is_found_by_its_old_and_its_new_text(project, reviewer):
    tasks_add(project, [Draft(TEXT, "Notes")])
    route = f"tasks/{project.tasks.get().pk}/"
    assert reviewer.patch(route, json={"instruction": "Open the shopping list."}).status_code == 200
    assert tasks_add(project, [Draft(TEXT, "Notes"), Draft("Open the shopping list.", "Notes")]) == 0
    assert [each["before"] for each in reviewer.get(f"{route}revisions/").json()] == [TEXT]
    assert reviewer.patch(route, json={"instruction": "  "}).status_code == 400
