from typing import Any

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from apps.core.models import Role
from apps.core.screenshots import screenshot_url

SHOWN_AUTHORS = 20
AUTHOR_LETTERS = {letter: f'<span class="letter by-{letter}">{letter}</span>' for letter in "wshu"}

register = template.Library()
register.simple_tag(screenshot_url)


@register.simple_tag
def icon(name: str) -> str:
    sprite = static("vendor/lucide/icons.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name)


@register.filter
def can(request: Any, role: str) -> bool:
    return getattr(request, "role", 0) >= Role[role.upper()]


@register.inclusion_tag("core/sort_link.html", takes_context=True)
def sort_link(context: template.Context, column: str, label: str) -> dict[str, Any]:
    request = context["request"]
    current = request.GET.get("sort", "id")
    direction = {column: "ascending", f"-{column}": "descending"}.get(current)
    following = f"-{column}" if direction == "ascending" else column
    return {"request": request, "label": label, "direction": direction, "following": following}


@register.simple_tag
def csrf_cookie_name() -> str:
    return settings.CSRF_COOKIE_NAME


@register.simple_tag
def options(chosen: str, *choices: str) -> str:
    """The options of a select, each given as "value=label"."""
    pairs = (choice.split("=") for choice in choices)
    rows = ((value, "selected" if value == chosen else "", label) for value, label in pairs)
    return format_html_join("", '<option value="{}" {}>{}</option>', rows)


@register.simple_tag
def author_letters(authors: str) -> str:
    """Who took each step, unless nothing is known of any."""
    if not authors.strip("u"):
        return ""
    letters = "".join(AUTHOR_LETTERS[letter] for letter in authors[:SHOWN_AUTHORS])
    return mark_safe(f'<div class="letters">{letters}{"…" if len(authors) > SHOWN_AUTHORS else ""}</div>')
