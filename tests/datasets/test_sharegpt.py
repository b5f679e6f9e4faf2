import io
import json
import zipfile
from pathlib import Path

import pytest
import yaml
from django.conf import settings
from PIL import Image

from apps.core.errors import InputError
from apps.core.screenshots import original_name
from apps.datasets.delivery import dataset_write
from tests.runs import DONE, PHONE, tap, write_run


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def config(result):
    return yaml.safe_load((result.folder / "train.yaml").read_text())


@pytest.mark.parametrize("dialect", ["qwen3vl", "qwen25vl", "qwen35"])
def test_media_marks_in_text_do_not_count_as_images(load, export, tmp_path, dialect):
    write_run(tmp_path / "runs" / "a", "Type <image> and <|im_end|> there.", [DONE])
    write_run(tmp_path / "runs" / "b", "Type a tag.", [tap(1, 1), {"action": "type", "text": "<image><video><audio>"}])
    write_run(tmp_path / "runs" / "c", "Say it.", [tap(1, 1), {"action": "answer", "text": "<image><video><audio>"}])
    load(tmp_path / "runs")
    result = export(select="claimed", dialect=dialect)
    for row in result.rows:
        text = "".join(message["content"] for message in row["messages"])
        assert text.count("<image>") == len(row["images"]) == 1
        assert not any(mark in text for mark in ("<video>", "<audio>", "<|"))
    assert result.manifest["rewritten"] == ["a_step0", "c_step1"]


def test_every_row_has_the_same_keys_and_types(load, export, tmp_path):
    write_run(tmp_path / "runs" / "2024-01-05", "Have no box.")
    write_run(tmp_path / "runs" / "9", "Have a box.", boxes={"Page": (0, 0, 270, 600)})
    load(tmp_path / "runs")
    rows = export(select="claimed").rows
    assert [bool(row["bbox"]) for row in rows] == [False, False, False, True, True, False]
    assert {tuple((key, type(value)) for key, value in row.items()) for row in rows} == {
        (("id", str), ("messages", list), ("images", list), ("bbox", str))
    }
    assert {tuple((each["role"], type(each["content"])) for each in row["messages"]) for row in rows} == {
        (("system", str), ("user", str), ("assistant", str))
    }


def test_the_config_fits_three_screenshots_and_the_longest_row(load, export, tmp_path):
    long_answer = {"action": "answer", "text": "字" * 12_000}
    load(write_run(tmp_path / "run", steps=[tap(1, 1), tap(2, 2), tap(3, 3), long_answer], size=PHONE))
    result = export(select="claimed", screenshots=3)
    assert [len(row["images"]) for row in result.rows] == [1, 2, 3, 3]
    assert result.user(3).count("<image>") == 3
    text_bytes = sum(len(message["content"].encode()) for message in result.rows[3]["messages"])
    assert config(result)["cutoff_len"] >= 3 * (1088 // 32) * (2400 // 32) + text_bytes > 32_768
    assert config(result)["image_max_pixels"] >= 1080 * 2400


def test_qwen25vl_images_are_at_their_final_size_with_coordinates_to_match(load, export, tmp_path):
    load(write_run(tmp_path / "run", steps=[tap(500, 500), DONE], size=PHONE))
    result = export(select="claimed", dialect="qwen25vl", max_pixels=1_003_520)
    with Image.open(result.folder / result.rows[0]["images"][0]) as image:
        assert image.size == (672, 1484)
    assert '"coordinate": [336, 742]' in result.reply(0)
    assert "672x1484" in result.rows[0]["messages"][0]["content"]
    assert (config(result)["template"], config(result)["image_max_pixels"]) == ("qwen2_vl", 1_003_520)


def test_ids_get_a_suffix_only_where_two_would_collide(load, export, tmp_path):
    write_run(tmp_path / "runs" / "a" / "0_Notes", "One.", [DONE])
    write_run(tmp_path / "runs" / "b" / "0_Notes", "Two.", [tap(1, 1), DONE])
    load(tmp_path / "runs")
    assert sorted(export(select="claimed").ids) == ["0_Notes_step0", "0_Notes_step0_2", "0_Notes_step1"]


def test_a_dataset_is_frozen_and_each_sample_leads_back(project, load, reviewer, export, tmp_path):
    load(write_run(tmp_path / "run"), model="big-model")
    trajectory = project.trajectories.get()
    reviewer.post("trajectory-reviews/", json={"trajectory": trajectory.pk, "verdict": "pass"})
    first = export()
    assert export().dataset == first.dataset
    entry = first.manifest["samples"][0]
    assert (entry["step"], entry["model"]) == (trajectory.steps.get(index=0).pk, "big-model")
    assert entry["trajectory_reviews"] == [trajectory.reviews.get().pk] and first.manifest["prompt"]["version"]
    assert (
        json.loads((first.folder / "dataset_info.json").read_text())[config(first)["dataset"]]["file_name"]
        == "train.jsonl"
    )
    archive = reviewer.get("datasets/1/download/", headers={"Accept": "application/zip"}).content

    reviewer.patch(f"tasks/{trajectory.task_id}/", json={"instruction": "Say it another way."})
    second = export()
    assert second.dataset.version == 2 and "Say it another way." in second.user(0)
    dataset_write(first.dataset, tmp_path / "again")
    assert contents(tmp_path / "again") == contents(first.folder)
    assert reviewer.get("datasets/1/download/").content == archive
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        assert {name.partition("/")[2]: opened.read(name) for name in opened.namelist()} == contents(first.folder)


def test_a_folder_is_written_whole_or_not_at_all(project, load, export, try_export, tmp_path):
    load(write_run(tmp_path / "run", f"A goal of {project.slug} alone."))
    first = export(select="claimed")
    (empty := tmp_path / "out" / "empty").mkdir(parents=True)
    dataset_write(first.dataset, empty)
    assert contents(empty) == contents(first.folder)
    with pytest.raises(InputError, match="not an empty folder"):
        dataset_write(first.dataset, empty)

    Path(settings.MEDIA_ROOT, original_name(project.trajectories.get().cover, "png")).unlink()
    with pytest.raises(InputError, match="Cannot write"):
        dataset_write(first.dataset, tmp_path / "out" / "new")
    assert list((tmp_path / "out").iterdir()) == [empty]
    assert "is gone" in try_export(select="claimed").error
    load(tmp_path / "run")
    assert export(select="claimed").dataset == first.dataset
