from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.core.errors import InputError
from apps.endpoints.chat import BudgetSpent
from apps.endpoints.models import Endpoint
from apps.endpoints.selectors import usage
from apps.endpoints.services import endpoint_remove
from tests.endpoints.asking import QUESTION, ask, picture
from tests.model_server import completion


def test_a_call_is_recorded_with_its_thinking_priced_as_output(model, add, new_job, project):
    endpoint, job = add(price_in=2, price_out=10), new_job()
    counts = {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1500}
    model.respond = lambda request: completion("a", usage=counts)
    ask(endpoint, job=job)
    call = job.calls.get()
    assert (call.endpoint_name, call.model, call.purpose, call.prompt_version) == (endpoint.name, "vlm", "act", "v1")
    assert {name: getattr(call, name) for name in counts} == counts
    assert call.latency > 0 and not call.is_estimated and not call.error
    assert usage(job=job) == usage(project=project) == {"calls": 1, "tokens": 1500, "cost": pytest.approx(0.007)}
    assert usage(job=new_job()) == {"calls": 0, "tokens": 0, "cost": 0}


@pytest.mark.parametrize("budget", [240, "200"])
def test_a_job_stops_at_its_budget_and_goes_on_with_a_higher_one(model, add, new_job, budget):
    endpoint, job = add(), new_job(token_budget=budget)
    ask(endpoint, job=job)
    ask(add(), job=job)
    with pytest.raises(BudgetSpent, match=r"spent 240 tokens .* higher --token-budget"):
        ask(endpoint, job=job)
    assert len(model.requests) == 2
    job.options["token_budget"] = "1000"
    with CaptureQueriesContext(connection) as queries:
        assert ask(endpoint, job=job).text == "Hello."
    assert not [query for query in queries if 'FROM "endpoints_call"' in query["sql"]]


@pytest.mark.parametrize("counts", [None, {}, {"prompt_tokens": 0, "total_tokens": 0}, {"completion_tokens": 3}])
def test_a_server_that_counts_nothing_still_spends_the_budget(model, add, new_job, counts):
    endpoint, job = add(), new_job(token_budget=3000)
    model.respond = lambda request: completion("Hello.", usage=counts)
    ask(endpoint, replace(QUESTION, images=[picture(size=(1080, 2400))]), job=job)
    assert job.calls.get().is_estimated
    with pytest.raises(BudgetSpent):
        ask(endpoint, job=job)


def test_a_budget_that_is_no_number_is_not_ignored(add, new_job):
    with pytest.raises(InputError, match="whole number, not '5k'"):
        ask(add(), job=new_job(token_budget="5k"))


def test_history_outlives_the_endpoint_even_for_a_call_under_way(add, new_job):
    endpoint, job = add(), new_job()
    ask(endpoint, job=job)
    endpoint_remove(Endpoint.objects.get(pk=endpoint.pk))
    ask(endpoint, job=job)
    assert usage(endpoint_name=endpoint.name)["tokens"] == 240
