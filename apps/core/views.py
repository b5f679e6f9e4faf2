"""Pages outside any project: setting up an account, the list of projects, tokens."""

from typing import Any

from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import SetPasswordForm, UserCreationForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from apps.core.access import ProjectRequest
from apps.core.accounts import link_lock
from apps.core.models import User
from apps.core.projects import project_list


class AdminForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]


@transaction.atomic
def setup(request: HttpRequest, secret: str) -> HttpResponse:
    link = link_lock(secret)
    if link is None:
        return render(request, "core/link_spent.html", status=410)
    given = request.POST if request.method == "POST" else None
    form: Any = SetPasswordForm(link.user, given) if link.user else AdminForm(given, instance=User(is_superuser=True))
    if form.is_valid():
        login(request, form.save())
        link.delete()
        return redirect("projects")
    return render(request, "core/setup.html", {"form": form, "link": link})


@login_required
def projects(request: ProjectRequest) -> HttpResponse:
    return render(request, "core/projects.html", {"projects": project_list(request.user)})


@login_required
def account(request: ProjectRequest) -> HttpResponse:
    return render(request, "core/account.html", {"tokens": request.user.tokens.order_by("-id")})
