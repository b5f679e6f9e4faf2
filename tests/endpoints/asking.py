import io
import uuid

from PIL import Image

from apps.endpoints.chat import Question
from apps.endpoints.client import Client
from tests.model_server import Response

KEY = "sk-proj-Zq8vT3mWx7Lr2NcYb5HdKf9P"
QUESTION = Question("act", "v1", "You use a phone.", "Open the clock.")


def new_name():
    return f"e{uuid.uuid4().hex[:10]}"


def ask(endpoint, question=QUESTION, **options):
    return Client(endpoint, **options).ask(question, lambda answer: answer)


def refusal(status, message="No.", **headers):
    return Response(status, {"error": {"message": message}}, {k.replace("_", "-"): v for k, v in headers.items()})


def picture(kind="PNG", size=(56, 56)):
    file = io.BytesIO()
    Image.new("RGB", size).save(file, kind)
    return file.getvalue()
