from typing import Any

import click

from openmobile_web.cli.shared import Result, project_option, reporting


@click.group()
def user() -> None:
    """Add people, and reset their passwords."""


def _link(account: Any) -> str:
    from apps.core.accounts import link_create
    from openmobile_web.runtime.home import Home

    return Home.current().address + link_create(account)


@user.command()
@click.argument("name")
@project_option
@click.option("--role", required=True, type=click.Choice(["viewer", "reviewer", "manager"], case_sensitive=False))
@reporting
def add(name: str, project_name: str, role: str) -> Result:
    """Give someone a role in a project, and print a new API token for them."""
    from django.db import transaction

    from apps.core.accounts import token_create, user_ensure
    from apps.core.models import Role
    from apps.core.projects import member_set, project_ensure

    with transaction.atomic():
        account, (project, _) = user_ensure(name), project_ensure(project_name)
        member_set(project, account, Role[role.upper()])
        _, token = token_create(account, "command line")
    lines = [f"{name} is a {role} of {project.name}.", f"API token, shown this once: {token}"]
    link = None if account.has_usable_password() else _link(account)
    if link:
        lines.append(f"One-time link to choose a password: {link}")
    return Result({"user": name, "project": project.slug, "role": role, "token": token, "link": link}, lines)


@user.command()
@click.argument("name")
@reporting
def reset(name: str) -> Result:
    """Print a one-time link with which someone chooses a new password."""
    from apps.core.accounts import user_get

    link = _link(user_get(name))
    return Result({"link": link}, [link])
