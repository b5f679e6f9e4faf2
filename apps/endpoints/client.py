"""Asking an endpoint: within its limits and the job's budget, with bounded retries, and every attempt on record."""

import time
from collections.abc import Callable
from itertools import count
from typing import Any

from redis import RedisError

from apps.core.text import storable
from apps.endpoints.chat import Answer, EndpointError, Question, T, Unusable
from apps.endpoints.failures import Cause, Failure
from apps.endpoints.keys import HIDDEN, key_open, without_key
from apps.endpoints.limits import POLL_SECONDS, slot
from apps.endpoints.models import Call, Endpoint
from apps.endpoints.outages import Outage
from apps.endpoints.spending import budget_check, call_record
from apps.endpoints.wire import Malformed, Tokens, read_completion, request_body
from apps.jobs.models import Job

LONGEST_QUOTE = 400
SHORTEST_SECRET = 16
"""Shorter keys, such as EMPTY or ollama, are placeholders and may be honest words in a reply."""


class Client:
    """A `chat.Model` that threads may share. `check` is called while waiting, and may raise to abandon the wait."""

    def __init__(self, endpoint: Endpoint, *, job: Job | None = None, check: Callable[[], None] = lambda: None) -> None:
        self.endpoint, self.job, self.check = endpoint, job, check
        self._outage = Outage(endpoint, job)

    @property
    def name(self) -> str:
        return self.endpoint.model

    def ask(self, question: Question, read: Callable[[Answer], T]) -> T:
        body, tries = self._body(question), count(1)
        try:
            while True:
                if self._outage.is_silent:
                    raise self._error("it has stopped answering, so it was not asked.")
                try:
                    return self._read(*self._attempt(question, body), read)
                except Failure as caught:
                    failure = caught
                self._back_off(failure, next(tries))
        except RedisError as error:
            raise self._without_redis(error) from None

    def ask_once(self, question: Question) -> tuple[Answer, Call]:
        """One attempt, whatever became of earlier ones."""
        try:
            return self._attempt(question, self._body(question))
        except RedisError as error:
            raise self._without_redis(error) from None
        except Failure as caught:
            reason = self._describe(caught)
        raise self._error(reason)

    def _body(self, question: Question) -> bytes:
        endpoint = self.endpoint
        parameters: dict[str, Any] = {
            "temperature": question.temperature if endpoint.send_temperature else None,
            "max_tokens": endpoint.max_tokens,
            **endpoint.extra,
            "model": endpoint.model,
        }
        template = parameters.get("chat_template_kwargs", {})
        if endpoint.dialect == "qwen35" and isinstance(template, dict):
            parameters["chat_template_kwargs"] = {"enable_thinking": False} | template
        return request_body(question, {name: value for name, value in parameters.items() if value is not None})

    def _attempt(self, question: Question, body: bytes) -> tuple[Answer, Call]:
        from apps.endpoints.transport import address_hint, post

        endpoint, key = self.endpoint, key_open(self.endpoint)
        budget_check(endpoint, self.job)
        with slot(endpoint, self.check):
            budget_check(endpoint, self.job)  # others have spent while this call waited
            tokens, failure, started = Tokens(), None, time.monotonic()
            try:
                reply = post(endpoint.base_url, key, body, endpoint.timeout)
                if len(key) >= SHORTEST_SECRET:
                    reply = reply.replace(key.encode(), HIDDEN.encode())
                answer, tokens = read_completion(reply, question)
                if not (answer.text.strip() or answer.calls):
                    hint = "It ran out of tokens; allow more, or less thinking." if answer.is_truncated else ""
                    failure = Failure(Cause.USELESS, "the reply was empty", hint=hint)
            except Malformed as error:
                hint = address_hint(endpoint.base_url)
                failure = Failure(Cause.BROKEN, "the reply is not a chat completion", str(error), hint)
            except Failure as caught:
                failure = caught
            latency = time.monotonic() - started
            call = call_record(
                endpoint, self.job, question, tokens, latency, self._describe(failure) if failure else ""
            )
        if failure is None or not failure.is_outage:
            self._outage.end()
        if failure:
            raise failure
        return answer, call

    def _read(self, answer: Answer, call: Call, read: Callable[[Answer], T]) -> T:
        try:
            return read(answer)
        except Unusable as error:
            hint = "It was cut off at the token limit." if answer.is_truncated else ""
            failure = Failure(Cause.USELESS, "the reply could not be used", str(error), hint)
        Call.objects.filter(pk=call.pk).update(error=self._describe(failure))
        raise failure

    def _back_off(self, failure: Failure, tries: int) -> None:
        """Wait until the next try is due, or raise if there is to be none."""
        pause = None if failure.is_outage and self._outage.is_on else failure.pause(tries)
        if pause is None:
            if failure.is_outage:
                self._outage.strike(failure.cause)
            raise self._error(self._describe(failure) + (f" Tried {tries} times." if tries > 1 else ""))
        due = time.monotonic() + pause
        self.check()
        while (left := due - time.monotonic()) > 0:
            time.sleep(min(left, POLL_SECONDS))
            self.check()

    def _describe(self, failure: Failure) -> str:
        words = storable(failure.quote[: LONGEST_QUOTE * 20]).split()
        quote = without_key(" ".join(words), key_open(self.endpoint))
        quote = "".join(filter(str.isprintable, quote))
        quote = quote[:LONGEST_QUOTE] + "…" if len(quote) > LONGEST_QUOTE else quote.rstrip(".")
        return f"{failure.reason}{': ' if quote else ''}{quote}. {failure.hint}".rstrip()

    def _error(self, reason: str) -> EndpointError:
        return EndpointError(f"Endpoint {self.endpoint.name}: {reason}")

    def _without_redis(self, error: RedisError) -> EndpointError:
        return self._error(f"its limits are kept in Redis, which failed: {' '.join(str(error).split())}")
