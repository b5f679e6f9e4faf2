import click


@click.group()
def endpoint() -> None:
    """Add, test and list model servers."""
