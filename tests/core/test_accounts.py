from django.core.management import call_command
from django.db.models.functions import Now
from django.test import Client

from apps.core.accounts import link_create
from apps.core.models import SetupLink, Token

PASSWORD = {"new_password1": "a long enough phrase", "new_password2": "a long enough phrase"}


def browser():
    return Client(headers={"host": "localhost"})


def test_a_token_is_stored_hashed_and_only_its_owner_can_revoke_it(project, server, member):
    owner, other = member("viewer"), member("viewer")
    made = owner.post(f"{server.url}/api/tokens/", json={"name": "script"}).json()
    assert made["token"] not in str(list(Token.objects.filter(user=owner.user).values()))
    with server.client(made["token"], project.slug) as script:
        assert other.delete(f"{server.url}/api/tokens/{made['id']}/").status_code == 404
        assert script.get("tasks/").status_code == 200
        assert owner.delete(f"{server.url}/api/tokens/{made['id']}/").status_code == 204
        assert script.get("tasks/").status_code == 401


def test_a_link_sets_a_password_once(reviewer):
    link = link_create(reviewer.user)
    assert browser().post(link, {"new_password1": "short", "new_password2": "short"}).status_code == 200
    assert browser().post(link, PASSWORD).status_code == 302
    assert browser().post(link, PASSWORD).status_code == 410
    credentials = {"username": reviewer.user.username, "password": PASSWORD["new_password1"]}
    assert browser().post("/login/", credentials).status_code == 302


def test_a_link_lapses_and_the_first_admins_link_dies_once_there_is_one(member):
    link = link_create(member("admin").user)
    SetupLink.objects.update(expires_at=Now())
    assert browser().get(link).status_code == 410
    assert browser().get(link_create(None)).status_code == 410


def test_only_a_site_admin_creates_projects_and_members_list_their_own(project, server, member):
    url, manager, admin = f"{server.url}/api/projects/", member("manager"), member("admin")
    assert manager.post(url, json={"name": "Mine"}).status_code == 403
    assert admin.post(url, json={"name": f"{project.slug} Two"}).json()["slug"] == f"{project.slug}-two"
    assert [admin.post(url, json={"name": name}).status_code for name in (project.slug.upper(), "///")] == [400, 400]
    assert [each["slug"] for each in manager.get(url).json()["results"]] == [project.slug]


def test_the_schema_is_valid_and_the_migrations_are_current(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/projects/{project}/task-reviews/next/" in (tmp_path / "schema.yaml").read_text()
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)
