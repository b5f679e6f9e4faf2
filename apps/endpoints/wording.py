"""A project's own prompts. Every version is kept, and the latest applies."""

from apps.core.models import Project, User
from apps.core.text import storable
from apps.endpoints.models import Wording
from apps.endpoints.prompts import Prompt, PromptKind


def prompt_get(project: Project, kind: PromptKind) -> Prompt:
    latest = Wording.objects.filter(project=project, name=kind.name).order_by("-id").first()
    return Prompt(latest.system, latest.user) if latest and latest.version else kind.default


def prompt_set(project: Project, author: User | None, kind: PromptKind, prompt: Prompt | None) -> None:
    """None returns to the product's own wording."""
    prompt = prompt or kind.default
    prompt = Prompt(*(storable(text).replace("\r\n", "\n") for text in (prompt.system, prompt.user)))
    kind.check(prompt)
    if prompt != prompt_get(project, kind):
        own = {"system": prompt.system, "user": prompt.user, "version": prompt.version}
        Wording.objects.create(project=project, author=author, name=kind.name, **own if prompt != kind.default else {})
