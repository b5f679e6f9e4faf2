"""One HTTP request through the openai package. Import this late: the package is slow to load."""

import os
import threading
import time
from collections.abc import Iterator
from functools import lru_cache
from typing import cast

import httpcore2  # noqa: F401  (httpx2 would import it in the first call, while all others wait)
import httpx2
import openai

from apps.endpoints.failures import Cause, Failure, retry_after
from apps.endpoints.wire import error_message

CONNECT_SECONDS = 10
MOST_BYTES = 16 * 2**20
DIRECT = ("all://localhost", "all://127.0.0.1", "all://[::1]")

_making = threading.Lock()


class _Sdk(openai.OpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        """Without the organization, project and custom headers that the package takes from the environment."""
        return {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": self.user_agent}


class _Bounded(httpx2.SyncByteStream):
    """HTTP timeouts are per read, and some servers send blank lines for as long as they keep a caller waiting."""

    def __init__(self, stream: httpx2.SyncByteStream, deadline: float) -> None:
        self.stream, self.deadline = stream, deadline

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        for chunk in self.stream:
            size += len(chunk)
            if size > MOST_BYTES:
                raise httpx2.ReadError(f"the reply is larger than {MOST_BYTES >> 20} MB")
            if time.monotonic() > self.deadline:
                raise httpx2.ReadTimeout("the reply did not end in time")
            yield chunk

    def close(self) -> None:
        self.stream.close()


def _start_clock(request: httpx2.Request) -> None:
    request.extensions["deadline"] = time.monotonic() + request.extensions["timeout"]["read"]


def _bound(response: httpx2.Response) -> None:
    response.encoding = "utf-8"
    response.stream = _Bounded(cast(httpx2.SyncByteStream, response.stream), response.request.extensions["deadline"])


@lru_cache(maxsize=64)
def _sdk(base_url: str, process: int) -> _Sdk:
    """Threads share connections; a forked process makes its own."""
    http = openai.DefaultHttpxClient(
        follow_redirects=False,
        mounts=dict.fromkeys(DIRECT),  # a proxy named in the environment cannot reach this machine's servers
        event_hooks={"request": [_start_clock], "response": [_bound]},
    )
    return _Sdk(base_url=base_url, api_key="set for each request", max_retries=0, http_client=http)


def post(base_url: str, key: str, body: bytes, timeout: float) -> bytes:
    """The body of the reply. `chat.completions.create` would walk and encode the images again."""
    options: openai.RequestOptions = {
        "headers": {"Authorization": f"Bearer {key}" if key else openai.omit},
        "timeout": httpx2.Timeout(timeout, connect=min(timeout, CONNECT_SECONDS)),
    }
    try:
        with _making:
            sdk = _sdk(base_url, os.getpid())
        return sdk.post("/chat/completions", cast_to=httpx2.Response, content=body, options=options).content
    except openai.APIStatusError as error:
        failure = _refusal(error.response, base_url, bool(key))
    except openai.APITimeoutError as error:
        is_connected = not isinstance(error.__cause__, httpx2.ConnectTimeout)
        reason = f"no answer within {timeout:g} s" if is_connected else f"connecting to {base_url} timed out"
        failure = Failure(Cause.TIMED_OUT, reason)
    except (openai.APIConnectionError, httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
        failure = Failure(Cause.BROKEN, f"the connection to {base_url} failed", str(error.__cause__ or error))
    raise failure  # out here, so that no traceback leads to an error that quotes the key


def _refusal(response: httpx2.Response, base_url: str, has_key: bool) -> Failure:
    status, quote, hint = response.status_code, error_message(response.content), ""
    if 300 <= status < 400:
        quote = f"moved to {response.headers.get('location', 'another address')}"
        hint = "Redirects are not followed; correct the base URL."
    elif status in (401, 403):
        hint = "Check its key." if has_key else "It has no key."
    elif status in (404, 405):
        hint = address_hint(base_url) or "Check its base URL and model."
    cause = Cause.THROTTLED if status == 429 else Cause.BROKEN if status >= 500 or status == 408 else Cause.REFUSED
    wait = retry_after(response.headers.get("retry-after", ""))
    return Failure(cause, f"the server answered {status}", quote, hint, wait)


def address_hint(base_url: str) -> str:
    return "" if "/v1" in httpx2.URL(base_url).path else f"Most base URLs end in /v1: try {base_url}/v1."
