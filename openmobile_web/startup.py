"""Bring up everything that a command needs: servers, Django and a migrated database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from apps.core.errors import InputError
from openmobile_web.runtime.home import Home
from openmobile_web.runtime.services import services

MIGRATION_LOCK = 0x6F6D


@contextmanager
def running() -> Iterator[Home]:
    with services() as home:
        import django
        from django.db import connections

        os.environ["DJANGO_SETTINGS_MODULE"] = "openmobile_web.settings"
        django.setup()
        _check_redis()
        _migrate()
        try:
            yield home
        finally:
            connections.close_all()


def _check_redis() -> None:
    if not os.environ.get("REDIS_URL"):
        return
    import redis

    try:
        with redis.from_url(os.environ["REDIS_URL"], socket_connect_timeout=5) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise InputError(f"Cannot use the server in REDIS_URL: {error}") from error


def _migrate() -> None:
    from django.core.management import call_command
    from django.db import DatabaseError, connection
    from django.db.migrations.executor import MigrationExecutor

    try:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            call_command("migrate", verbosity=0, skip_checks=True)
            connection.close()
    except DatabaseError as error:
        raise InputError(f"Cannot use the database: {str(error).splitlines()[0]}") from error
