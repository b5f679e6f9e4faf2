from typing import Any

import click

from apps.core.errors import InputError
from openmobile_web.cli.shared import Result, project_option, reporting

job_argument = click.argument("number", type=int)


@click.group()
def job() -> None:
    """Follow, cancel and resume jobs."""


def _get(number: int) -> Any:
    from apps.jobs.models import Job

    found = Job.objects.filter(pk=number).first()
    if found is None:
        raise InputError(f"There is no job {number}.")
    return found


def _line(shown: dict[str, Any]) -> str:
    return f"{shown['id']:>6}  {shown['status']:<10}{shown['title']}  {shown['error']}".rstrip()


def _result(number: int) -> Result:
    from apps.jobs.api import JobSerializer

    shown = JobSerializer(_get(number)).data
    return Result(shown, [_line(shown)])


@job.command("list")
@project_option
@reporting
def list_(project_name: str) -> Result:
    """The latest hundred jobs."""
    from apps.core.projects import project_get
    from apps.jobs.api import JobSummarySerializer

    jobs = JobSummarySerializer(project_get(project_name).jobs.order_by("-id")[:100], many=True).data
    return Result({"results": jobs}, [_line(each) for each in jobs])


@job.command()
@job_argument
@reporting
def show(number: int) -> Result:
    """A job's state. With --json, its progress and whole result."""
    return _result(number)


@job.command()
@job_argument
@reporting
def cancel(number: int) -> Result:
    """Stop a job. Its finished items stay."""
    from apps.jobs.services import job_cancel

    job_cancel(_get(number))
    return _result(number)


@job.command()
@job_argument
@click.option("--coordinates", type=click.Choice(["grid", "pixels"]))
@click.option("--column")
@click.option("--token-budget", help="A new budget for the whole job.")
@reporting
def resume(number: int, **answers: str | None) -> Result:
    """Run the items that a job has not finished."""
    from apps.jobs.services import job_resume
    from openmobile_web.cli.waiting import run_job

    def start(queue: str) -> Any:
        job_resume(_get(number), {name: value for name, value in answers.items() if value}, queue)
        return _get(number)

    run_job(start)
    return _result(number)


@job.command()
@job_argument
@reporting
def discard(number: int) -> Result:
    """Give up on a stopped job and delete its upload."""
    from apps.jobs.services import job_discard

    job_discard(_get(number))
    return _result(number)
