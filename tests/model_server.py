"""A stand-in for an OpenAI-compatible server, over real HTTP on loopback. It needs neither Django nor pytest.

with ModelServer(lambda request: f"You sent {len(request.images)} images.") as server:
    ...  # server.url, server.requests, server.most_at_once
"""

import base64
import json
import socket
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}


class Request:
    """`headers` ignores letter case. The body is parsed only when something in it is asked for."""

    def __init__(self, raw, headers):
        self.raw, self.headers = raw, headers

    @cached_property
    def body(self):
        return json.loads(self.raw)

    @property
    def model(self):
        return self.body["model"]

    @property
    def system(self):
        return "".join(self._parts("system", "text"))

    @property
    def user(self):
        return "".join(self._parts("user", "text"))

    @property
    def images(self):
        return [base64.b64decode(image["url"].partition(",")[2]) for image in self._parts("user", "image_url")]

    def _parts(self, role, kind):
        for content in (message["content"] for message in self.body["messages"] if message["role"] == role):
            parts = [{"type": "text", "text": content}] if isinstance(content, str) else content
            yield from (part[kind] for part in parts if part["type"] == kind)


@dataclass
class Response:
    """Bytes and strings go as they are, an iterator of bytes piece by piece, anything else as JSON."""

    status: int = 200
    body: object = b""
    headers: dict = field(default_factory=dict)


HANG_UP = Response(status=0)


def completion(content=None, *, finish_reason="stop", usage=USAGE, **message_fields):
    """With `usage=None`, the reply has no usage."""
    message = {"role": "assistant", "content": content, **message_fields}
    body = {"object": "chat.completion", "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]}
    return Response(body=body if usage is None else body | {"usage": usage})


def in_turn(*replies):
    """A `respond` that gives these replies in order, and then the last one again and again."""
    rest = iter(replies)
    return lambda request: next(rest, replies[-1])


class ModelServer:
    """`respond(request)` gives the content or a Response. If it raises, so does the end of the `with` block.

    With `keep_requests=False`, `requests` stays empty, so that a long benchmark does not hold every image.
    """

    def __init__(self, respond=lambda request: "Hello.", *, keep_requests=True):
        self.respond, self.keep_requests = respond, keep_requests
        self.requests, self.most_at_once, self.connections = [], 0, []
        self._at_once, self._lock, self._errors = 0, threading.Lock(), []

    def __enter__(self):
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *raised):
        self._http.shutdown()
        self._http.server_close()
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        if self._errors:
            raise self._errors[0]

    def _answer(self, request):
        with self._lock:
            if self.keep_requests:
                self.requests.append(request)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        try:
            reply = self.respond(request)
            return reply if isinstance(reply, Response) else completion(reply)
        except Exception as error:
            self._errors.append(error)
            return Response(400, {"error": {"message": f"respond raised {error!r}"}})
        finally:
            with self._lock:
                self._at_once -= 1


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.owner.connections.append(self.connection)
        with suppress(ConnectionError):  # the caller gave up
            super().handle()

    def do_POST(self):
        size = int(self.headers["Content-Length"])
        raw = self.rfile.read(size)
        if len(raw) < size:
            self._send(HANG_UP)
        elif self.path == "/v1/chat/completions":
            self._send(self.server.owner._answer(Request(raw, self.headers)))
        else:
            self._send(Response(404, {"detail": "Not Found"}))

    def _send(self, response):
        if response is HANG_UP:
            self.close_connection = True
            return
        if isinstance(body := response.body, Iterator):
            pieces, framing = body, {"Connection": "close"}
        else:
            if not isinstance(body, bytes):
                body = (body if isinstance(body, str) else json.dumps(body)).encode()
            pieces, framing = [body], {"Content-Length": len(body)}
        self.send_response(response.status)
        for name, value in ({"Content-Type": "application/json"} | framing | response.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        for piece in pieces:
            self.wfile.write(piece)

    def log_message(self, *arguments):
        pass
