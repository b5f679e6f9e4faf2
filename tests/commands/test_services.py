import os
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import psycopg
import pytest
import redis
from django.conf import settings
from django.db import connection

from openmobile_web.runtime.daemons import Postgres, Redis
from openmobile_web.runtime.home import Home
from openmobile_web.runtime.locks import is_held
from tests.product import ROOT, Product, wait_for


def running(product):
    return [is_held(daemon(Home(product.home)).lock) for daemon in (Postgres, Redis)]


@pytest.fixture
def task_list(tmp_path):
    (path := tmp_path / "tasks.txt").write_text("Open the clock app.\nSet an alarm for seven.\n")
    return path


def test_a_second_home_starts_and_stops_its_own_servers(tmp_path, task_list):
    product = Product(tmp_path / "a home")
    commands = [product.spawn("import", task_list, "--project", "p") for _ in range(2)]
    assert sorted(command.communicate()[0][:7] for command in commands) == ["Added 0", "Added 2"]
    assert running(product) == [False, False]

    with product.serving() as server:
        assert product.json("stats", "--project", "p")["tasks"] == 2
        assert running(product) == [True, True]
        assert "Pick another with --port" in product.error("serve", "--port", urlsplit(server.url).port)
    assert server.process.returncode == 0 and running(product) == [False, False]

    with product.serving() as server:
        server.process.kill()
    with socket.socket() as probe:
        wait_for(lambda: not is_held(product.home / "run" / "users.lock"))
        assert probe.connect_ex(("127.0.0.1", urlsplit(server.url).port)) != 0
    code = "from apps.tasks.models import Task; print(Task.objects.count())"
    shell = [sys.executable, ROOT / "manage.py", "shell", "--no-imports", "--command", code]
    assert subprocess.check_output(shell, env=product.environment, text=True) == "2\n"
    assert running(product) == [False, False]


def test_the_servers_listen_on_loopback_and_want_their_passwords():
    database = settings.DATABASES["default"]
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(host="127.0.0.1", port=database["PORT"], user=database["USER"], password="guess")
    with pytest.raises(redis.AuthenticationError):
        redis.Redis("127.0.0.1", urlsplit(settings.CELERY_BROKER_URL).port).ping()
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('listen_addresses'), '[1,2]'::vector <-> '[1,3]'")
        assert cursor.fetchone() == ("127.0.0.1", 1)
    assert redis.from_url(settings.CELERY_BROKER_URL, decode_responses=True).config_get("bind") == {"bind": "127.0.0.1"}
    assert all(folder.stat().st_mode & 0o077 == 0 for folder in Home.current().path.iterdir())


def test_outside_servers_are_used_when_named(tmp_path, task_list):
    with connection.cursor() as cursor:
        cursor.execute("CREATE DATABASE outside")
    database = Postgres(Home.current()).url.removesuffix("postgres")
    broker = settings.CELERY_BROKER_URL.removesuffix("0") + "3"
    product = Product(tmp_path / "home", DATABASE_URL=database + "outside", REDIS_URL=broker)
    assert product.json("import", task_list, "--project", "p")["tasks"] == 2
    assert "database" not in os.listdir(product.home)  # noqa: PTH208
    product.environment["DATABASE_URL"] = database + "missing"
    assert '"missing" does not exist' in product.error("stats", "--project", "p")
