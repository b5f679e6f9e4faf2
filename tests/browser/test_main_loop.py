"""The whole loop by keyboard, from a new home: in this checkout, from a wheel, and from a git URL."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.product import ROOT, Product
from tests.runs import DONE, PHONE, step, tap, write_run, zipped

UV = Path(sys.executable).with_name("uv")


@pytest.fixture(params=["checkout", "wheel", "git"])
def installed(request, tmp_path):
    if request.param == "checkout":
        return Product(tmp_path / "home")
    if request.param == "wheel":
        subprocess.run([UV, "build", "--quiet", "--python", sys.executable, "--out-dir", tmp_path, ROOT], check=True)
        (source,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, tmp_path / "env"], check=True)
    install = [UV, "pip", "install", "--quiet", "--python", tmp_path / "env", "--constraint", ROOT / "requirements.txt"]
    subprocess.run([*install, source], check=True)
    return Product(tmp_path / "home", tmp_path / "env" / "bin" / "openmobile")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def follow(page, key):
    with page.expect_navigation(url=lambda url, before=page.url: url.split("?")[0] != before.split("?")[0]):
        page.keyboard.press(key)
    page.wait_for_load_state()


def test_upload_rate_replay_label_approve_and_export(page, installed, tmp_path):
    authors = ["weak", "strong", "strong", "strong"]
    actions = [tap(100, 100), tap(200, 600), {"action": "type", "text": "café <image>"}, DONE]
    records = [step(action, n, policy_source=authors[n]) for n, action in enumerate(actions)]
    write_run(tmp_path / "runs" / "0_Notes", "Title the note <image>.", records, size=PHONE)

    # Playwright starts to catch file choosers a moment after the first listener, and a key press can be quicker.
    page.on("filechooser", lambda chooser: None)
    with installed.serving() as server:
        page.goto(server.setup_link)
        expect(page.get_by_label("Username")).to_be_focused()
        for text, key in (("admin", "Tab"), ("a long enough phrase", "Tab")):
            page.keyboard.type(text)
            press(page, key)
        page.keyboard.type("a long enough phrase")
        follow(page, "Enter")
        expect(page.get_by_label("Project name")).to_be_focused()
        page.keyboard.type("Garden")
        follow(page, "Enter")

        follow(page, "Shift+I")
        expect(page.locator("[type=file]")).to_be_focused()
        with page.expect_file_chooser() as chooser:
            press(page, "Space")
        chooser.value.set_files(zipped(tmp_path / "runs"))
        expect(page.locator("#start")).to_be_focused()
        follow(page, "Enter")
        expect(page.get_by_text("new steps")).to_contain_text("4")
        page.wait_for_load_state()

        follow(page, "t")
        expect(page.locator("#instruction")).to_have_text("Title the note <image>.")
        press(page, "3", "5", "4")
        expect(page.get_by_text("No task is waiting")).to_be_visible()

        page.wait_for_url("**/rate/")
        follow(page, "Shift+R")
        follow(page, "r")
        expect(page.locator("#status")).to_contain_text("the weak policy acted")
        press(page, "ArrowRight", "b", "ArrowLeft")
        expect(page.locator("#status")).to_contain_text("labelled the step bad")
        press(page, "y")
        expect(page.get_by_text("No trajectory is waiting")).to_be_visible()

        page.wait_for_url("**/review/*")
        follow(page, "Shift+D")
        expect(page.locator("#samples")).to_have_text("2 samples")
        follow(page, "e")
        expect(page.get_by_text("Version 1 is frozen")).to_be_visible()
        page.wait_for_load_state()
        with page.expect_download() as download:
            press(page, "d")
        with zipfile.ZipFile(download.value.path()) as archive:
            archive.extractall(tmp_path)
        assert installed.json("stats", "--project", "Garden")["tasks_kept"] == 1
        page.goto("about:blank")

    folder = tmp_path / "garden-v1"
    rows = [json.loads(line) for line in (folder / "train.jsonl").read_text().splitlines()]
    assert [row["id"] for row in rows] == ["0_Notes_step2", "0_Notes_step3"]
    assert "Step 2: Did 1.; " in rows[0]["messages"][1]["content"]
    assert (folder / rows[0]["images"][0]).read_bytes() == (tmp_path / "runs/0_Notes/screenshot_step2.png").read_bytes()
    if check := os.environ.get("OPENMOBILE_TRAINER_CHECK"):
        subprocess.run([check, folder], check=True)
