"""What calls cost, and a job's token budget."""

from django.db.models import F

from apps.core.errors import InputError
from apps.endpoints.chat import BudgetSpent, Question
from apps.endpoints.models import Call, Endpoint, Tally
from apps.endpoints.wire import Tokens
from apps.jobs.models import Job


def call_record(
    endpoint: Endpoint, job: Job | None, question: Question, tokens: Tokens, latency: float, error: str
) -> Call:
    if job and tokens.total:
        tally, added = Tally.objects.filter(job=job), F("tokens") + tokens.total
        if not tally.update(tokens=added):
            Tally.objects.get_or_create(job=job)
            tally.update(tokens=added)
    return Call.objects.create(
        endpoint_id=endpoint.pk,
        endpoint_name=endpoint.name,
        model=endpoint.model,
        project_id=job.project_id if job else None,
        job=job,
        purpose=question.purpose,
        prompt_version=question.prompt_version,
        prompt_tokens=tokens.prompt,
        completion_tokens=tokens.completion,
        total_tokens=tokens.total,
        is_estimated=tokens.is_estimated,
        latency=latency,
        # What the total holds beyond prompt and completion is thinking, which is billed as output.
        cost=(tokens.prompt * endpoint.price_in + (tokens.total - tokens.prompt) * endpoint.price_out) / 1e6,
        error=error,
    )


def budget_check(endpoint: Endpoint, job: Job | None) -> None:
    budget = job.options.get("token_budget") if job else None
    if budget is None or budget == "":
        return
    if not (str(budget).isdecimal() and len(str(budget)) < 19):
        raise InputError(f"A token budget must be a whole number, not {budget!r}.")
    spent = Tally.objects.filter(job=job).values_list("tokens", flat=True).first() or 0
    if spent >= int(budget):
        raise BudgetSpent(
            f"Endpoint {endpoint.name} was not asked: the job has spent {spent:,} tokens of its budget of "
            f"{int(budget):,}. Resume it with a higher --token-budget to go on."
        )
