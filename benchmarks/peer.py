"""Label Studio Community on Postgres behind four gunicorn workers, with all its calls home turned off."""

import os
import secrets
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg
from playwright.sync_api import Browser, Page

from tests.product import ROOT

EMAIL, PASSWORD = "benchmark@example.com", secrets.token_hex(8)
QUESTIONS = {"complexity": "12345", "clarity": "qwert", "reasonableness": "asdfg"}
TASK_FORM = "<View><Text name='text' value='$instruction'/>{}</View>".format(
    "".join(
        f"<Choices name='{name}' toName='text' required='true' showInline='true'>"
        + "".join(f"<Choice value='{score}' hotkey='{key}'/>" for score, key in enumerate(keys, 1))
        + "</Choices>"
        for name, keys in QUESTIONS.items()
    )
)
RUN_FORM = (
    "<View><Image name='screen' valueList='$screens'/>"
    "<Choices name='verdict' toName='screen'><Choice value='pass' hotkey='y'/></Choices></View>"
)
TASK_SHOWN = "() => document.querySelector('.lsf-htx-richtext')?.textContent"
SCREEN_SHOWN = """() => {
  const image = document.querySelector('.lsf-main-view img[alt=image], .lsf-main-view img[alt=LS]');
  return image?.complete && image.naturalWidth && image.src;
}"""


class Peer:
    def __init__(self, url: str, token: str, files: Path) -> None:
        self.url, self.files = url, files
        self.api = httpx.Client(base_url=f"{url}/api/", headers={"Authorization": f"Token {token}"}, timeout=600)

    def project(self, title: str, form: str) -> int:
        return self.api.post("projects/", json={"title": title, "label_config": form}).raise_for_status().json()["id"]

    def upload(self, project: int, rows: list[dict]) -> None:
        self.api.post(f"projects/{project}/import", json=rows).raise_for_status()

    def link_runs(self, project: int, runs: Path) -> None:
        self.api.post("storages/localfiles/", json={"project": project, "path": str(runs)}).raise_for_status()
        folders = [sorted(folder.glob("*.png")) for folder in sorted(runs.iterdir())]
        links = [[f"/data/local-files/?d={path.relative_to(self.files)}" for path in paths] for paths in folders]
        self.upload(project, [{"screens": screens} for screens in links])

    def claim_and_submit(self, project: int) -> None:
        task = self.api.get(f"projects/{project}/next/").json()["id"]
        result = [
            {"from_name": name, "to_name": "text", "type": "choices", "value": {"choices": ["4"]}} for name in QUESTIONS
        ]
        self.api.post(f"tasks/{task}/annotations/", json={"result": result}).raise_for_status()

    def labelling(self, browser: Browser, project: int) -> Page:
        page = browser.new_context(viewport={"width": 1440, "height": 900}).new_page()
        page.goto(f"{self.url}/user/login/")
        page.fill("[name=email]", EMAIL)
        page.fill("[name=password]", PASSWORD)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        page.goto(f"{self.url}/projects/{project}/data?labeling=1")
        return page


@contextmanager
def label_studio(environment: Path, database_url: str, files: Path) -> Iterator[Peer]:
    with psycopg.connect(database_url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE peer")
    database, token = urlsplit(database_url), secrets.token_hex(20)
    (package,) = environment.glob("lib/*/site-packages/label_studio")
    variables = os.environ | {
        "COLLECT_ANALYTICS": "false",
        "LATEST_VERSION_CHECK": "false",
        "FEATURE_FLAGS_OFFLINE": "true",
        "SENTRY_DSN": "",
        "FRONTEND_SENTRY_DSN": "",
        "DJANGO_DB": "default",
        "POSTGRE_NAME": "peer",
        "POSTGRE_HOST": "127.0.0.1",
        "POSTGRE_PORT": str(database.port),
        "POSTGRE_USER": database.username,
        "POSTGRE_PASSWORD": database.password,
        "LABEL_STUDIO_BASE_DATA_DIR": str(files / "peer"),
        "LABEL_STUDIO_ENABLE_LEGACY_API_TOKEN": "true",
        "LOCAL_FILES_SERVING_ENABLED": "true",
        "LOCAL_FILES_DOCUMENT_ROOT": str(files),
        "DJANGO_SETTINGS_MODULE": "core.settings.label_studio",
        "PYTHONPATH": os.pathsep.join([str(package), str(ROOT)]),
    }
    quiet = {"env": variables, "cwd": files, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    account = ["--username", EMAIL, "--password", PASSWORD, "--user-token", token, "--enable-legacy-api-token"]
    subprocess.run([environment / "bin/label-studio", "init", "--quiet", *account], check=True, **quiet)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [
            environment / "bin/gunicorn",
            "--workers=4",
            "--timeout=600",
            "--preload",
            f"--bind=fd://{listener.fileno()}",
        ]
        process = subprocess.Popen([*command, "benchmarks.label_studio_site"], pass_fds=[listener.fileno()], **quiet)
        try:
            peer = Peer(f"http://127.0.0.1:{listener.getsockname()[1]}", token, files)
            for _ in range(20):  # let each worker load its routes
                peer.api.get("projects/").raise_for_status()
            yield peer
        finally:
            process.terminate()
            process.wait()
