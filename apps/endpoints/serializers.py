"""An endpoint's settings, checked the same way for the page, the API and the command."""

import json
import math
import re
from typing import Any
from urllib.parse import urlsplit

import orjson
from django.db import models
from rest_framework import serializers
from rest_framework.serializers import ValidationError

from apps.endpoints.models import DIALECT_NAMES, RESERVED_NAMES, Endpoint

NAME = re.compile(r"\w[\w.:/-]*")
OWN_PARAMETERS = ("model", "messages", "stream")
LONGEST_EXTRA = 20_000


class FiniteField(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        number = super().to_internal_value(data)
        if not math.isfinite(number):
            self.fail("invalid")
        return number


class EndpointSerializer(serializers.ModelSerializer):
    serializer_field_mapping = {**serializers.ModelSerializer.serializer_field_mapping, models.FloatField: FiniteField}

    key = serializers.CharField(
        write_only=True,
        required=False,
        allow_blank=True,
        max_length=8000,
        help_text="Never shown again. Leave it out to keep the stored key; an empty string removes it.",
    )
    has_key = serializers.BooleanField(read_only=True)

    class Meta:
        model = Endpoint
        exclude = ["sealed_key"]
        extra_kwargs = {"dialect": {"error_messages": {"invalid_choice": f"Choose from {', '.join(DIALECT_NAMES)}."}}}

    def validate_name(self, name: str) -> str:
        if not NAME.fullmatch(name):
            raise ValidationError("Use letters, digits and . _ : / - only, and start with a letter or digit.")
        if name.casefold() in RESERVED_NAMES:
            raise ValidationError(f"{name} is the name of a built-in policy. Choose another.")
        return name

    def validate_base_url(self, url: str) -> str:
        """No message quotes the address, since a key may be in it."""
        if "@" in url or "?" in url or "#" in url:
            raise ValidationError("It cannot hold a user, a password, ? or #. Give the key on its own.")
        try:
            parts = urlsplit(url)
            is_valid = parts.scheme in ("http", "https") and parts.port != 0 and (parts.hostname or "").encode("idna")
        except ValueError:
            is_valid = False
        if not is_valid or not url.isprintable() or " " in url or "\\" in url:
            raise ValidationError("Give an address such as http://localhost:8000/v1.")
        return parts.geturl().rstrip("/").removesuffix("/chat/completions")

    def validate_key(self, key: str) -> str:
        key = key.removeprefix("Bearer ")
        if not re.fullmatch("[!-~]*", key):
            raise ValidationError("It holds a space or a character that no key has. Copy it again.")
        return key

    def validate_extra(self, extra: Any) -> dict[str, Any]:
        """An object, or its JSON as a person typed it."""
        try:
            if isinstance(extra, str):
                extra = orjson.loads(extra.strip() or "{}")
            size = len(orjson.dumps(extra))
        except (orjson.JSONDecodeError, orjson.JSONEncodeError) as error:
            raise ValidationError(f"This is not valid JSON: {error}.") from None
        if not isinstance(extra, dict):
            raise ValidationError('Give a JSON object, such as {"top_p": 0.9}.')
        if size > LONGEST_EXTRA:
            raise ValidationError(f"Keep them under {LONGEST_EXTRA:,} bytes.")
        if _holds_nul(extra):
            raise ValidationError("They cannot hold a NUL character.")
        if taken := [name for name in OWN_PARAMETERS if name in extra]:
            raise ValidationError(f"{taken[0]} cannot be set here.")
        return extra


def _holds_nul(extra: dict[str, Any]) -> bool:
    return "\\u0000" in json.dumps(extra).replace("\\\\", "")


class TrialSerializer(serializers.Serializer):
    reply = serializers.CharField()
    latency = serializers.FloatField(help_text="Seconds.")
    tokens = serializers.IntegerField()
    is_estimated = serializers.BooleanField()
    is_truncated = serializers.BooleanField()
    saw_image = serializers.BooleanField(help_text="The reply names the colour of the test image.")
    error = serializers.CharField(help_text="Empty if the model answered.")
