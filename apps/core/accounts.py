"""Users, API tokens and one-time links."""

import hashlib
import secrets
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from apps.core.errors import InputError
from apps.core.models import SetupLink, Token, User

LINK_LIFETIME = timedelta(days=7)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def user_get(name: str) -> User:
    user = User.objects.filter(username=name).first()
    if user is None:
        raise InputError(f"There is no user named {name!r}. Add one with `openmobile user add`.")
    return user


def user_ensure(name: str) -> User:
    """A new user has no password until they follow a setup link."""
    try:
        User._meta.get_field("username").clean(name, None)
    except ValidationError as error:
        raise InputError(f"{name!r} cannot be a user name: use up to 150 letters, digits and @.+-_") from error
    return User.objects.filter(username=name).first() or User.objects.create_user(name)


def token_create(user: User, name: str) -> tuple[Token, str]:
    secret = f"om_{secrets.token_urlsafe(32)}"
    return Token.objects.create(user=user, name=name, digest=_digest(secret)), secret


def token_user(secret: str) -> User | None:
    return User.objects.filter(tokens__digest=_digest(secret), is_active=True).first()


def admin_exists() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


@transaction.atomic
def link_create(user: User | None) -> str:
    """The path of a fresh link. It replaces that user's earlier ones."""
    secret = secrets.token_urlsafe(32)
    SetupLink.objects.filter(user=user).delete()
    SetupLink.objects.create(user=user, digest=_digest(secret), expires_at=timezone.now() + LINK_LIFETIME)
    return f"/setup/{secret}/"


def link_lock(secret: str) -> SetupLink | None:
    """The link, locked until the transaction ends, if it can still be used."""
    links = SetupLink.objects.select_for_update().filter(digest=_digest(secret), expires_at__gt=timezone.now())
    link = links.first()
    return None if link is None or (link.user_id is None and admin_exists()) else link
