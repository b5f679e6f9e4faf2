"""API keys: encrypted in the database, and taken out of whatever a server says."""

import base64
import re

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.utils.crypto import salted_hmac

from apps.endpoints.chat import EndpointError
from apps.endpoints.models import Endpoint

WORD = re.compile(r"""[^\s"'`,;:()\[\]{}<>]+""")
PIECE = re.compile(r"[\w-]+")
MASK = re.compile(r"\*+|\.{2,}|…|•+|x{3,}|X{3,}")
HIDDEN = "[key]"
RUN = 8


def _cipher() -> Fernet:
    derived = salted_hmac("endpoint keys", "", settings.SECRET_KEY, algorithm="sha256")
    return Fernet(base64.urlsafe_b64encode(derived.digest()))


def key_seal(key: str) -> str:
    return _cipher().encrypt(key.encode()).decode() if key else ""


def key_open(endpoint: Endpoint) -> str:
    try:
        return _cipher().decrypt(endpoint.sealed_key).decode() if endpoint.has_key else ""
    except InvalidToken:
        raise EndpointError(
            f"Endpoint {endpoint.name}: its key was saved under another OPENMOBILE_SECRET_KEY and cannot be "
            "decrypted. Enter the key again, or restore that secret."
        ) from None


def without_key(message: str, key: str) -> str:
    """Hide each word that gives the key or a part of it: servers quote it whole, cut short or half masked."""
    if not key:
        return message
    runs = {key[start : start + RUN] for start in range(len(key) - RUN + 1)}

    def hide(found: re.Match[str]) -> str:
        word = found[0]
        unmasked, masks = MASK.subn(" ", word)
        shortest = min(len(key), 2 if masks else 4)
        is_part = any(len(piece) >= shortest and piece in key for piece in PIECE.findall(unmasked))
        has_run = any(word[start : start + RUN] in runs for start in range(len(word)))
        return HIDDEN if is_part or has_run or word == key else word

    return WORD.sub(hide, message.replace(key, HIDDEN) if len(key) >= RUN else message)
