"""Testing an endpoint with one small image and a question about it."""

import io
import time
from dataclasses import dataclass

from PIL import Image, ImageDraw

from apps.endpoints.chat import EndpointError, Question
from apps.endpoints.client import Client
from apps.endpoints.models import Endpoint

COLOUR = "green"
LONGEST_REPLY = 500


@dataclass(frozen=True)
class Trial:
    reply: str = ""
    latency: float = 0
    tokens: int = 0
    is_estimated: bool = False
    is_truncated: bool = False
    saw_image: bool = False
    error: str = ""


def endpoint_test(endpoint: Endpoint) -> Trial:
    """One attempt, so that a fault shows at once."""
    deadline = time.monotonic() + endpoint.timeout

    def check() -> None:
        if time.monotonic() > deadline:
            raise EndpointError(f"Endpoint {endpoint.name}: other calls kept it at its limits. Try again later.")

    question = Question("test", "1", "Answer in a few words.", "What colour is the circle?", [_picture()])
    try:
        answer, call = Client(endpoint, check=check).ask_once(question)
    except EndpointError as error:
        return Trial(error=str(error))
    reply = answer.text.strip() or " ".join(f"{name}({arguments})" for name, arguments in answer.calls)
    return Trial(
        reply=reply[:LONGEST_REPLY],
        latency=call.latency,
        tokens=call.total_tokens,
        is_estimated=call.is_estimated,
        is_truncated=answer.is_truncated,
        saw_image=COLOUR in reply.lower(),
    )


def _picture() -> bytes:
    image, file = Image.new("RGB", (224, 224), "white"), io.BytesIO()
    ImageDraw.Draw(image).ellipse((32, 32, 192, 192), fill=COLOUR)
    image.save(file, "PNG")
    return file.getvalue()
