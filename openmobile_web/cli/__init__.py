"""The `openmobile` command. Commands import Django inside their bodies, once the servers are up."""

import sys

import click

from apps.core.errors import InputError
from openmobile_web.cli import data, endpoints, episodes, jobs, people, prompts, review, rollouts, screens, serving


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="openmobile-web")
def openmobile() -> None:
    """Make, check and ship training data for phone agents."""


_GROUPS = (endpoints.endpoint, episodes.episode, prompts.prompt, people.user, jobs.job)
for _command in (*serving.COMMANDS, *data.COMMANDS, *review.COMMANDS, *rollouts.COMMANDS, *screens.COMMANDS, *_GROUPS):
    openmobile.add_command(_command)


def main() -> None:
    """A user's mistake gives one line and a non-zero exit."""
    try:
        openmobile(standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        print(error.format_message())
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except InputError as error:
        _fail(str(error), 1)
    except click.Abort:
        _fail("Interrupted.", 130)


def _fail(message: str, code: int) -> None:
    print("Error:", *message.split(), file=sys.stderr)
    sys.exit(code)
