import pytest


@pytest.fixture
def add(model):
    from apps.endpoints.services import endpoint_add
    from tests.endpoints.asking import new_name

    return lambda **values: endpoint_add({"name": new_name(), "base_url": model.url, "model": "vlm"} | values)


@pytest.fixture
def new_job(project):
    from apps.jobs.models import Job

    return lambda **options: Job.objects.create(project=project, kind="export", status="done", options=options)


@pytest.fixture
def pauses(monkeypatch):
    """The seconds that the client would have waited. It does not wait."""
    from apps.endpoints.failures import Failure

    asked, real = [], Failure.pause

    def pause(failure, tries):
        seconds = real(failure, tries)
        return None if seconds is None else asked.append(seconds) or 0

    monkeypatch.setattr(Failure, "pause", pause)
    return asked
