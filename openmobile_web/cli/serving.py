import os
import socket

import click

workers_option = click.option(
    "--workers", default=1, type=click.IntRange(0, 64), show_default=True, help="Celery worker processes."
)


@click.command()
@click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="Any other address also needs OPENMOBILE_URL.")
@click.option("--demo", is_flag=True, help="First fill a Demo project, by rolling out on the built-in phone.")
@workers_option
def serve(port: int, host: str, demo: bool, workers: int) -> None:
    """Run the pages, the API and the workers until Ctrl-C."""
    from openmobile_web.startup import running

    if host not in ("127.0.0.1", "localhost", "::1") and not os.environ.get("OPENMOBILE_URL"):
        raise click.UsageError(
            f"Set OPENMOBILE_URL to the address that people will use, such as http://{socket.gethostname()}:{port}"
        )
    with running() as home:
        from apps.core.accounts import admin_exists, link_create
        from openmobile_web.supervisor import listen, supervise

        listener = listen(host, port)
        if demo:
            _fill_demo()
        home.remember_address(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        print(f"OpenMobile Web is at {home.address}/ with its data in {home.path}. Ctrl-C stops it.", flush=True)
        if not admin_exists():
            print(f"Set up the first admin with this one-time link:\n  {home.address}{link_create(None)}", flush=True)
        supervise(home, workers, listener)


def _fill_demo() -> None:
    from openmobile_web.demo import demo_fill, demo_project

    project = demo_project()
    if not project.datasets.exists():
        print(f"Filling the {project.name} project with scripted rollouts ...", flush=True)
        demo_fill(project)


@click.command()
@workers_option
def worker(workers: int) -> None:
    """Run workers alone, as beside `manage.py runserver`."""
    from openmobile_web.startup import running

    with running() as home:
        from openmobile_web.supervisor import supervise

        print("Waiting for jobs. Ctrl-C stops.", flush=True)
        supervise(home, workers)


COMMANDS = [serve, worker]
