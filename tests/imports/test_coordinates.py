import pytest

from apps.trajectories.models import Step
from tests.runs import DONE, PHONE, step, tap, write_episode, write_run


def first_point(project):
    return Step.objects.filter(trajectory__project=project).order_by("trajectory__name", "index")[0].action["point"]


def spaces(report):
    return [each["space"] for each in report["coordinates"]]


def test_values_past_1000_are_pixels_and_are_converted_once(project, load, export, tmp_path):
    report = load(write_run(tmp_path / "run", steps=[tap(546, 1204), tap(100, 2000), DONE], size=PHONE), coordinates="")
    assert (spaces(report), first_point(project)) == (["pixels"], [0.5, 0.5])
    assert "[546, 1204]" in export(select="claimed", dialect="qwen25vl").reply(0)
    assert "[500, 500]" in export(select="claimed").reply(0)


@pytest.mark.parametrize(("box", "space"), [((400, 1150, 700, 1500), "grid"), ((400, 450, 700, 650), "pixels")])
def test_element_boxes_settle_small_values(load, tmp_path, box, space):
    folder = write_run(tmp_path / "run", steps=[tap(500, 500), tap(520, 600), DONE], size=PHONE, boxes={"Row": box})
    assert spaces(load(folder, coordinates="")) == [space]


def test_one_stray_value_among_many_is_an_invalid_step_not_a_sign_of_pixels(load, tmp_path):
    taps = [tap(30 * n, 900 - 20 * n) for n in range(24)]
    report = load(
        write_run(tmp_path / "run", steps=[*taps, tap(500, 1800)], size=PHONE, looks="a" * 25), coordinates=""
    )
    assert spaces(report) == ["grid"]
    assert "(500, 1800) lies outside the 1000 grid" in report["warnings"][0]["reason"]


def test_formats_that_are_written_on_the_grid_need_no_more_evidence(load, tmp_path):
    write_run(tmp_path / "a" / "run", steps=[step(tap(500, 500), policy_source="weak"), DONE], size=PHONE)
    write_episode(tmp_path / "b" / "Open_it", [tap(500, 500), DONE], size=PHONE)
    assert spaces(load(tmp_path, coordinates="")) == ["grid", "grid"]


def test_each_folder_of_runs_gets_its_own_decision(load, tmp_path):
    write_run(tmp_path / "a" / "run", "One.", [tap(546, 1204), DONE], size=PHONE)
    write_run(tmp_path / "b" / "run", "Two.", [step(tap(500, 500), policy_source="weak"), DONE], size=PHONE)
    assert spaces(load(tmp_path, coordinates="")) == ["pixels", "grid"]


def test_a_folder_that_mixes_both_asks(try_import, tmp_path):
    for n in range(2):
        write_run(tmp_path / f"pixels{n}", f"Pixels {n}.", [tap(9, 1500 + k) for k in range(9)], size=PHONE, looks="a")
        write_run(
            tmp_path / f"grid{n}",
            f"Grid {n}.",
            [tap(500, 500 + k) for k in range(3)],
            size=PHONE,
            looks="a",
            boxes={"Row": (400, 1150, 700, 1500)},
        )
    assert "seems to mix" in try_import(tmp_path).error


def test_an_ambiguous_import_stores_nothing_and_asks(project, try_import, manager, finish, tmp_path):
    job = try_import(write_run(tmp_path / "run", steps=[tap(546, 602), DONE], size=PHONE))
    assert job.status == "failed" and "--coordinates grid or --coordinates pixels" in job.error
    assert not project.tasks.exists()
    manager.post(f"jobs/{job.pk}/resume/", json={"answers": {job.question["option"]: "pixels"}})
    assert finish(job).status == "done"
    assert first_point(project) == [0.5, 0.25]


def test_stating_the_other_space_repairs_an_earlier_import(project, load, tmp_path):
    folder = write_run(tmp_path / "run", steps=[tap(546, 602), DONE], size=PHONE)
    load(folder, coordinates="grid")
    report = load(folder, coordinates="pixels")
    assert (report["trajectories"], first_point(project)) == (0, [0.5, 0.25])
    assert "now read as pixels" in report["warnings"][0]["reason"]
