"""Opt-in: a real vision model, too small to keep to the format. docs/rollouts.md says how to serve one."""

import os

import pytest

URL = os.environ.get("OPENMOBILE_REAL_MODEL_URL")
MODEL = os.environ.get("OPENMOBILE_REAL_MODEL", "HuggingFaceTB/SmolVLM-256M-Instruct")

pytestmark = pytest.mark.skipif(not URL, reason="set OPENMOBILE_REAL_MODEL_URL to an OpenAI-compatible server")


def test_a_real_models_malformed_replies_are_survived(project, task, endpoint, product):
    name = endpoint("real", base_url=URL, model=MODEL, max_tokens=60, max_pixels=300_000, timeout=600)
    named = ("--project", project.slug, "--learner", name)
    helped = product.json("rollout", *named, "--strategy", "intervention", "--expert", "scripted")
    assert (helped["succeeded"], helped["errors"]) == (1, 0) and helped["interventions"] and helped["tokens"]
    refused = project.trajectories.get().steps.filter(monitor__intervened=True).values_list("monitor", flat=True)
    print("Set aside:", [each["refused"] for each in refused])

    product.run("rollout", *named, "--strategy", "self", "--max-steps", 3)
    alone = project.jobs.latest("id")
    print("Alone:", alone.result, alone.error)
    assert alone.result["episodes"] == 1 and not alone.result["succeeded"]
    assert not alone.error or "token limit" in alone.error or "empty" in alone.error
    assert not project.trajectories.filter(is_running=True).exists()
