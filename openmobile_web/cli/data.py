"""Data in, counts, and data out."""

from pathlib import Path
from typing import Any

import click

from apps.core.errors import InputError
from apps.core.text import counted
from openmobile_web.cli.shared import Result, project_option, reporting, valid

SHOWN_NOTES = 30


@click.command("import")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@project_option
@click.option("--coordinates", type=click.Choice(["grid", "pixels"]), help="Needed only when the files leave it open.")
@click.option("--column", help="A task list's instruction column, when it is unclear.")
@click.option("--model", help="The model that took the steps, other than the weak ones.")
@click.option("--benchmark", help="The benchmark that these tasks belong to. They are never exported.")
@click.option("--evaluation", is_flag=True, help="These runs are evaluations. They are never exported.")
@reporting
def import_(path: Path, project_name: str, **given: Any) -> Result:
    """Import runs, episode folders, explorations or a task list: a folder, a file or a zip."""
    from apps.core.projects import project_ensure
    from apps.imports.services import ImportOptions, import_path
    from openmobile_web.cli.waiting import run_job

    project, _ = project_ensure(project_name)
    options = ImportOptions(**{name: value for name, value in given.items() if value})
    job = run_job(lambda queue: import_path(project, None, path, options, queue))
    report = job.result
    if not report["read"]:
        first = report["skipped"][0]
        raise InputError(f"Nothing could be imported. {first['path']}: {first['reason']}")
    added = [counted(report["tasks"], "task"), counted(report["trajectories"], "trajectory", "trajectories")]
    added.append(counted(report["steps"], "step"))
    if report["walks"]:
        explored = [counted(report["transitions"], "transition"), counted(report["screens"], "screen")]
        added = added + explored if report["tasks"] or report["steps"] else explored
    lines = [f"Added {', '.join(added[:-1])} and {added[-1]} to {project.name}."]
    if report["rewrites"]:
        lines.append(f"Stored {counted(report['rewrites'], 'rewrite')} for use with --refined.")
    if report["cut_goals"]:
        lines.append(f"Goals cut short, which must be completed before export: {report['cut_goals']}.")
    lines += [f"Coordinates of {each['path']}: {each['space']} ({each['reason']})." for each in report["coordinates"]]
    for key, word in (("skipped", "Skipped"), ("warnings", "Warning:")):
        lines += [f"{word} {note['path']}: {note['reason']}" for note in report[key][:SHOWN_NOTES]]
        if len(report[key]) > SHOWN_NOTES:
            lines.append(f"... and {len(report[key]) - SHOWN_NOTES:,} more: `openmobile job show {job.pk} --json`.")
    return Result({**report, "job": job.pk}, lines)


@click.command()
@project_option
@reporting
def stats(project_name: str) -> Result:
    """Count what a project holds."""
    from apps.core.projects import project_get
    from openmobile_web.overview import project_stats

    counts = project_stats(project_get(project_name))
    return Result(counts, [f"{name.replace('_', ' '):<16}{count:>10,}" for name, count in counts.items()])


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@project_option
@click.option("--format", help="sharegpt, the default.")
@click.option("--dialect", help="qwen3vl (default), qwen25vl or qwen35.")
@click.option("--select", help="Whose word for success to take: verified (default), reviewed or claimed.")
@click.option("--refined", is_flag=True, help="Use a model's rewritten thoughts and conclusions.")
@click.option("--include-weak", is_flag=True, help="Train on the weak policy's steps too.")
@click.option("--no-thought", is_flag=True, help="Export actions alone.")
@click.option("--max-pixels", type=int, help="Shrink larger images to this area, with coordinates to match.")
@click.option("--screenshots", type=int, help="How many of the latest screenshots a sample shows (1).")
@click.option("--version", type=int, help="Write a frozen version again, byte for byte.")
@reporting
def export(folder: Path, project_name: str, version: int | None, **given: Any) -> Result:
    """Freeze a dataset and write it to a new folder."""
    from apps.core.projects import project_get
    from apps.datasets.api import ExportSerializer
    from apps.datasets.delivery import check_target, dataset_write
    from apps.datasets.options import ExportOptions
    from apps.datasets.selectors import explained
    from apps.datasets.services import export_start
    from openmobile_web.cli.waiting import progress_bar, run_job

    project = project_get(project_name)
    options = ExportOptions(**valid(ExportSerializer, given))
    check_target(folder)
    if version is None:
        version = run_job(lambda queue: export_start(project, None, options, queue)).result["version"]
    elif any(given.values()):
        raise InputError("A frozen version cannot change, so --version takes no other option.")
    dataset = project.datasets.filter(version=version).first()
    if dataset is None:
        raise InputError(f"{project.name} has no dataset version {version}.")
    with progress_bar("Write files", dataset.counts["images"] + len(dataset.files)) as bar:
        dataset_write(dataset, folder, bar.update)
    lines = [f"Wrote {counted(dataset.samples, 'sample')} to {folder} (version {version})."]
    lines += [
        f"{counted(each.steps, 'step')} left out because {each.text}." for each in explained(dataset.counts["left_out"])
    ]
    return Result({**dataset.counts, "version": version, "path": str(folder)}, lines)


COMMANDS = [import_, stats, export]
