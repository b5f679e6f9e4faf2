from pathlib import Path
from typing import Any

import click

from apps.core.errors import InputError
from openmobile_web.cli.shared import Result, project_option, reporting, valid

TEXT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group()
def prompt() -> None:
    """Show and reword a project's prompts."""


def _line(shown: dict[str, Any]) -> str:
    return f"{shown['name']:<20}{shown['version']}  {'own' if shown['is_own'] else 'default':<9}{shown['about']}"


@prompt.command("list")
@project_option
@reporting
def list_(project_name: str) -> Result:
    """Each prompt's name and version."""
    from apps.core.projects import project_get
    from openmobile_web.prompts import KINDS, prompt_shown

    project = project_get(project_name)
    shown = [prompt_shown(project, kind) for kind in KINDS.values()]
    return Result({"results": shown}, [_line(each) for each in shown])


@prompt.command()
@click.argument("name")
@project_option
@reporting
def show(name: str, project_name: str) -> Result:
    """A prompt's two messages."""
    from apps.core.projects import project_get
    from openmobile_web.prompts import kind_named, prompt_shown

    shown = prompt_shown(project_get(project_name), kind_named(name))
    return Result(shown, [_line(shown), "\n[system]", shown["system"], "\n[user]", shown["user"]])


@prompt.command("set")
@click.argument("name")
@project_option
@click.option("--system", type=TEXT_FILE, help="A UTF-8 file with the system message.")
@click.option("--user", type=TEXT_FILE, help="A UTF-8 file with the user's message.")
@click.option("--reset", is_flag=True, help="Return to the product's wording.")
@reporting
def set_(name: str, project_name: str, reset: bool, **files: Path | None) -> Result:
    """Reword a prompt. The files are taken exactly, a last line break included."""
    from apps.core.projects import project_get
    from openmobile_web.prompts import PromptSerializer, prompt_change

    if reset == any(files.values()):
        raise InputError("Give --system, --user or both; or else --reset.")
    try:
        texts = {part: path.read_text(encoding="utf-8-sig") for part, path in files.items() if path}
    except UnicodeDecodeError as error:
        raise InputError("Save the prompt as UTF-8.") from error
    given = valid(PromptSerializer, {"name": name, "reset": reset, **texts})
    shown = prompt_change(project_get(project_name), None, **given)
    return Result(shown, [_line(shown)])
