"""Every test shares one temporary home, with real Postgres, Redis and a Celery worker, and gets its own project."""

import json
import os
import sys
import tempfile
import uuid
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from tests import stand_in_android
from tests.product import OUTSIDE, SHARED, Product, wait_for

pytest_plugins = ["tests.rolling"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    from openmobile_web.startup import running

    stack = ExitStack()
    config.add_cleanup(stack.close)
    for name in OUTSIDE:
        os.environ.pop(name, None)
    os.environ["OPENMOBILE_HOME"] = stack.enter_context(tempfile.TemporaryDirectory(prefix="openmobile-tests-"))
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop on the tests' thread
    os.environ["PYTHONPATH"] = drivers = stack.enter_context(tempfile.TemporaryDirectory())
    stand_in_android.install(drivers)
    sys.path.append(drivers)
    stack.enter_context(running())


@pytest.fixture(scope="session")
def product():
    return Product(os.environ["OPENMOBILE_HOME"])


@pytest.fixture(scope="session")
def server(product):
    with product.serving() as running:
        yield running


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("the shared data is not beside this checkout")
    return SHARED


@pytest.fixture
def project():
    from apps.core.projects import project_ensure

    return project_ensure(f"p{uuid.uuid4().hex[:10]}")[0]


@pytest.fixture
def member(project, server):
    """Makes API clients for new members. Each has `user` and `token`."""
    from apps.core.accounts import token_create, user_ensure
    from apps.core.models import Role
    from apps.core.projects import member_set

    with ExitStack() as clients:

        def add(role, of=project):
            user = user_ensure(f"{role}-{uuid.uuid4().hex[:8]}")
            if role == "admin":
                user.is_superuser = True
                user.save()
            else:
                member_set(of, user, Role[role.upper()])
            token = token_create(user, "test")[1]
            client = server.client(token, project.slug)
            clients.callback(client.close)
            client.user, client.token = user, token
            return client

        yield add


@pytest.fixture
def manager(member):
    return member("manager")


@pytest.fixture
def reviewer(member):
    return member("reviewer")


@pytest.fixture
def finish(server):
    def wait(job):
        from apps.jobs.models import ACTIVE, Job

        number = job["id"] if isinstance(job, dict) else job.pk
        return wait_for(lambda: Job.objects.filter(pk=number).exclude(status__in=ACTIVE).first())

    return wait


@pytest.fixture
def try_import(project, finish):
    from apps.imports.services import ImportOptions, import_path

    return lambda path, **options: finish(import_path(project, None, Path(path), ImportOptions(**options)))


@pytest.fixture
def load(try_import):
    """Import a path and return the report. Unless told otherwise, its coordinates are stated as grid."""

    def run(path, coordinates="grid", **options):
        job = try_import(path, coordinates=coordinates, **options)
        assert job.status == "done", job.error
        return job.result

    return run


@pytest.fixture
def add_tasks(project):
    from apps.tasks.identity import Draft
    from apps.tasks.services import tasks_add

    def add(count, app="Notes"):
        tasks_add(project, [Draft(f"Open {app} item number {n}.", app) for n in range(count)])
        return list(project.tasks.filter(app=app).order_by("id").values_list("id", flat=True))

    return add


class Export:
    def __init__(self, dataset, folder):
        self.dataset, self.folder = dataset, folder
        self.rows = [json.loads(line) for line in (folder / "train.jsonl").read_bytes().splitlines()]
        self.manifest = json.loads((folder / "manifest.json").read_bytes())
        self.left_out = self.manifest["counts"]["left_out"]
        self.ids = [row["id"] for row in self.rows]

    def user(self, index):
        return self.rows[index]["messages"][1]["content"]

    def reply(self, index):
        return self.rows[index]["messages"][2]["content"]


@pytest.fixture
def try_export(project, finish):
    from apps.datasets.options import ExportOptions
    from apps.datasets.services import export_start

    return lambda **options: finish(export_start(project, None, ExportOptions(**options)))


@pytest.fixture
def export(project, try_export, tmp_path):
    from apps.datasets.delivery import dataset_write

    def run(**options):
        job = try_export(**options)
        assert job.status == "done", job.error
        dataset, folder = project.datasets.get(version=job.result["version"]), tmp_path / f"export-{job.pk}"
        dataset_write(dataset, folder)
        return Export(dataset, folder)

    return run
