"""Projects, and who may do what in them."""

from django.db.models import QuerySet
from django.utils.text import slugify

from apps.core.errors import InputError
from apps.core.models import Membership, Project, Role, User
from apps.core.text import tidy


def project_slug(name: str) -> str:
    return slugify(name.replace(".", "-"), allow_unicode=True)


def project_get(name: str) -> Project:
    project = Project.objects.filter(slug=project_slug(name)).first()
    if project is None:
        known = ", ".join(Project.objects.order_by("slug").values_list("slug", flat=True)[:20]) or "none yet"
        raise InputError(f"There is no project named {name!r}. Projects: {known}.")
    return project


def project_ensure(name: str) -> tuple[Project, bool]:
    """The project of that name, and whether it is new."""
    name, slug = tidy(name), project_slug(name)
    if not slug or max(len(name), len(slug)) > 80:
        raise InputError("A project's name needs a letter or digit, and at most 80 characters.")
    return Project.objects.get_or_create(slug=slug, defaults={"name": name})


def project_list(user: User) -> QuerySet[Project]:
    projects = Project.objects.order_by("slug")
    return projects if user.is_superuser else projects.filter(memberships__user=user)


def project_access(user: User, name: str) -> tuple[Project, Role] | None:
    """None both for a project that does not exist and for one that the user is not in."""
    slug = project_slug(name)
    if user.is_superuser:
        project = Project.objects.filter(slug=slug).first()
        return (project, Role.ADMIN) if project else None
    membership = Membership.objects.select_related("project").filter(user=user, project__slug=slug).first()
    return (membership.project, Role(membership.role)) if membership else None


def member_set(project: Project, user: User, role: Role) -> None:
    Membership.objects.update_or_create(project=project, user=user, defaults={"role": role})
