import io
import zipfile
from pathlib import Path

import pytest
from django.conf import settings

from tests.product import wait_for
from tests.runs import write_run, zipped


@pytest.fixture
def upload(manager, finish):
    def send(name, data, **options):
        response = manager.post("imports/", files={"file": (name, data)}, data=options)
        assert response.status_code == 202, response.text
        return finish(response.json())

    return send


def is_stored(job):
    return Path(settings.MEDIA_ROOT, job.options["upload"]).exists()


def test_a_zip_is_imported_and_its_keys_and_pickles_are_not_kept(project, upload, tmp_path):
    folder = write_run(tmp_path / "runs" / "0_Notes")
    (folder.parent / "config.yaml").write_text("api_key: a-made-up-key")
    (folder / "params.pkl").write_bytes(b"a-made-up-key")
    job = upload("runs.zip", zipped(folder.parent).read_bytes(), coordinates="grid")
    assert (job.result["trajectories"], job.result["skipped"]) == (1, [])
    assert [note["reason"] for note in job.result["warnings"]] == [
        "1 file not read (config.yaml)",
        "1 file not read (params.pkl)",
    ]
    wait_for(lambda: not is_stored(job))
    assert not any(
        b"a-made-up-key" in path.read_bytes() for path in Path(settings.MEDIA_ROOT).rglob("*") if path.is_file()
    )


def test_zips_from_windows_and_macos_read_alike(project, upload, tmp_path):
    folder = write_run(tmp_path / "0_Notes")
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for path in folder.iterdir():
            archive.writestr(f"runs\\0_Notes\\{path.name}", path.read_bytes())
            archive.writestr(f"__MACOSX/runs/0_Notes/._{path.name}", b"fork")
        archive.writestr("../tasks.csv", "instruction\nOpen the clock app.")
    report = upload("RUNS.ZIP", buffer.getvalue(), coordinates="grid").result
    assert (report["tasks"], report["steps"], report["warnings"]) == (1, 3, [])
    assert [note["reason"] for note in report["skipped"]] == ["its path leads outside the archive"]


def test_a_cut_zip_is_refused_and_discarding_it_deletes_the_upload(upload, manager, tmp_path):
    job = upload("runs.zip", zipped(write_run(tmp_path / "run")).read_bytes()[:500])
    assert "runs.zip is not a whole zip file" in job.error
    assert manager.post(f"jobs/{job.pk}/discard/").json()["is_closed"]
    assert not is_stored(job)
    assert manager.post(f"jobs/{job.pk}/resume/").status_code == 400


def test_an_unclear_column_is_asked_for(project, upload, manager, finish):
    job = upload("ideas.csv", b"english,french\nOpen the clock app.,Ouvre une horloge maintenant.\n")
    assert {"english", "french"} <= {choice["value"] for choice in job.question["choices"]}
    assert manager.post(f"jobs/{job.pk}/resume/", json={"answers": {"path": "/"}}).status_code == 400
    manager.post(f"jobs/{job.pk}/resume/", json={"answers": {"column": "french"}})
    assert finish(job).status == "done"
    assert project.tasks.get().instruction == "Ouvre une horloge maintenant."


def test_only_a_site_admin_names_a_path_on_the_server(member, finish, tmp_path):
    body = {"path": str(write_run(tmp_path / "run")), "coordinates": "grid"}
    assert member("manager").post("imports/", json=body).status_code == 403
    admin = member("admin")
    assert finish(admin.post("imports/", json=body).json()).result["trajectories"] == 1
    assert "does not exist" in admin.post("imports/", json={"path": str(tmp_path / "none")}).json()["detail"]
