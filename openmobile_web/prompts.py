"""All prompts that a project may reword, with their page and API."""

from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from apps.core.access import ProjectRequest, project_page
from apps.core.api import ProjectViewSet
from apps.core.errors import InputError
from apps.core.models import Project, User
from apps.endpoints.prompts import Prompt, PromptKind
from apps.endpoints.wording import prompt_get, prompt_set
from apps.rollouts import prompting
from apps.trajectories.dialects import DIALECTS

MAX_PROMPT = 100_000
KINDS = {
    kind.name: kind
    for kind in (
        *(dialect.prompt_kind() for dialect in DIALECTS.values()),
        *prompting.KINDS,
        *(dialect.prompt_kind(thoughts=False) for dialect in DIALECTS.values()),
    )
}


def kind_named(name: str) -> PromptKind:
    if name not in KINDS:
        raise InputError(f"There is no prompt named {name[:80]!r}. Prompts: {', '.join(KINDS)}.")
    return KINDS[name]


def prompt_shown(project: Project, kind: PromptKind) -> dict[str, Any]:
    prompt = prompt_get(project, kind)
    facts = {"version": prompt.version, "is_own": prompt != kind.default, "needs": kind.needs, "offers": kind.offers}
    return {"name": kind.name, "about": kind.about, **asdict(prompt), **facts}


def prompt_change(
    project: Project, author: User | None, name: str, reset: bool = False, **texts: str
) -> dict[str, Any]:
    """A message that is not given stays as it is."""
    kind = kind_named(name)
    prompt_set(project, author, kind, None if reset else Prompt(**asdict(prompt_get(project, kind)) | texts))
    return prompt_shown(project, kind)


def _text() -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, trim_whitespace=False, max_length=MAX_PROMPT)


class PromptSerializer(serializers.Serializer):
    name = serializers.CharField()
    system = _text()
    user = _text()
    reset = serializers.BooleanField(default=False, write_only=True, help_text="Return to the product's wording.")
    about = serializers.CharField(read_only=True)
    version = serializers.CharField(read_only=True)
    is_own = serializers.BooleanField(read_only=True)
    needs = serializers.ListField(child=serializers.CharField(), read_only=True)
    offers = serializers.ListField(child=serializers.CharField(), read_only=True)


class PromptViewSet(ProjectViewSet):
    serializer_class = PromptSerializer
    pagination_class = None
    filter_backends = []

    def list(self, request: Request, **kwargs: Any) -> Response:
        return Response([prompt_shown(self.project, kind) for kind in KINDS.values()])

    @extend_schema(responses={200: PromptSerializer})
    def create(self, request: Request, **kwargs: Any) -> Response:
        """Reword a prompt for this project. Episodes that have begun keep the wording that they had."""
        return Response(prompt_change(self.project, self.user, **self.valid(PromptSerializer)))


@project_page()
def page(request: ProjectRequest) -> HttpResponse:
    chosen = kind_named(request.GET.get("name", next(iter(KINDS))))
    prompts = {name: prompt_shown(request.project, kind) for name, kind in KINDS.items()}
    return render(request, "prompts.html", {"prompts": prompts.values(), "prompt": prompts[chosen.name]})
