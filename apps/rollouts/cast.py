"""From the names in a rollout's options to its policies and monitor."""

from dataclasses import replace
from typing import Any

from apps.emulators.device import Device
from apps.endpoints.client import Client
from apps.endpoints.selectors import endpoint_get
from apps.endpoints.wording import prompt_get
from apps.jobs.leases import Lease
from apps.rollouts import prompting
from apps.rollouts.asking import ModelMonitor, ModelPolicy
from apps.rollouts.moves import Monitor, Policy
from apps.rollouts.options import SCRIPTS, RolloutOptions
from apps.rollouts.scripted import ScriptedMonitor, ScriptedPolicy
from apps.rollouts.switching import Switch
from apps.trajectories.dialects import DIALECTS, MAX_PIXELS, Dialect


def model_for(name: str, lease: Lease) -> tuple[Client, Dialect]:
    endpoint = endpoint_get(name)
    dialect = replace(DIALECTS[endpoint.dialect], max_pixels=endpoint.max_pixels or MAX_PIXELS)
    return Client(endpoint, job=lease.job, check=lease.check), dialect


def switch_for(options: RolloutOptions, lease: Lease, device: Device, seed: int) -> Switch:
    project = lease.job.project
    phone: Any = device  # scripts are admitted only on the built-in phone

    def policy(name: str) -> Policy | None:
        if name in ("", *SCRIPTS):
            return ScriptedPolicy.named(name, phone, seed) if name else None
        model, dialect = model_for(name, lease)
        prompts = (prompt_get(project, kind) for kind in (dialect.prompt_kind(), prompting.HANDOVER))
        return ModelPolicy(model, dialect, *prompts)

    def monitor(name: str) -> Monitor | None:
        if name in ("", *SCRIPTS):
            return ScriptedMonitor(phone) if name else None
        prompts = (prompt_get(project, kind) for kind in (prompting.MONITOR, prompting.ENDING))
        return ModelMonitor(*model_for(name, lease), *prompts)

    return Switch(options, seed, policy(options.learner), policy(options.expert), monitor(options.monitor))
