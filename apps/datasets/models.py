from django.db import models

from apps.core.models import Project, User


class Dataset(models.Model):
    """A frozen export. Its files are in storage, so later edits and releases cannot change its bytes."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="datasets", db_index=False)
    version = models.PositiveIntegerField()
    digest = models.CharField(max_length=64, help_text="Of all its files. Exporting the same data adds no version.")
    files = models.JSONField(help_text="Their names, apart from the images.")
    options = models.JSONField()
    samples = models.PositiveIntegerField()
    counts = models.JSONField()
    user = models.ForeignKey(User, models.PROTECT, null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "version"], name="one_dataset_per_version"),
            models.UniqueConstraint(fields=["project", "digest"], name="one_dataset_per_content"),
        ]

    @property
    def name(self) -> str:
        return f"{self.project.slug}-v{self.version}"

    def stored_name(self, file: str) -> str:
        return f"datasets/{self.digest}/{file}"
