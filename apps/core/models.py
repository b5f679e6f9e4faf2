from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse


class User(AbstractUser):
    """`is_superuser` marks a site admin."""


class Project(models.Model):
    slug = models.SlugField(max_length=80, unique=True, allow_unicode=True)
    name = models.CharField(max_length=80)
    is_demo = models.BooleanField(default=False, help_text="Made by `serve --demo`.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("home", args=[self.slug])


class Role(models.IntegerChoices):
    """Each role can do all that the ones before it can."""

    VIEWER = 1, "viewer"
    REVIEWER = 2, "reviewer"
    MANAGER = 3, "manager"
    ADMIN = 4, "site admin"


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role.choices[:-1])

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_per_project")]


class Token(models.Model):
    """An API token. Only its digest is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)


class SetupLink(models.Model):
    """A one-time link that sets a user's password or, with no user, creates the first site admin."""

    user = models.ForeignKey(User, models.CASCADE, null=True)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()


class Screenshot(models.Model):
    """A project's right to an image file. The file itself is shared, and named by `sha256`."""

    project = models.ForeignKey(Project, models.CASCADE, db_index=False)
    sha256 = models.CharField(max_length=64)
    extension = models.CharField(max_length=4)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    content = models.CharField(max_length=32, help_text="Digest of the pixels below the status bar.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "sha256"], name="one_screenshot_per_hash")]

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height
