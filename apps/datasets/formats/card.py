"""The dataset card."""

import re
from collections.abc import Mapping
from typing import Any

import yaml

from apps.core.text import counted

VERDICTS = {
    "human": "a person",
    "verifier": "a verifier",
    "critic": "a critic model",
    "claimed": "the agent's own claim",
}
SCRIPTED = "`scripted` is no model: it is the built-in phone's own solutions, with thoughts built from phrases.\n\n"


def _table(heading: str, unit: str, counts: Mapping[str, int]) -> str:
    rows = "".join(f"| {name} | {count:,} |\n" for name, count in counts.items())
    return f"| {heading} | {unit} |\n|---|---:|\n{rows}" if counts else "None.\n"


def card(name: str, summary: dict[str, Any], reasons: Mapping[str, str]) -> str:
    options, counts = summary["options"], summary["counts"]
    metadata = {
        "pretty_name": name,
        "task_categories": ["image-text-to-text"],
        "configs": [{"config_name": "default", "data_files": [{"split": "train", "path": "train.jsonl"}]}],
    }
    verdicts = {f"{source}: {VERDICTS[source]}": count for source, count in counts["by_verdict"].items()}
    left_out = {f"{reason}: {reasons[reason]}": count for reason, count in counts["left_out"].items()}
    models = {re.sub(r"[^\w./:@+-]", "_", model): count for model, count in counts["by_model"].items()}
    note = SCRIPTED if "scripted" in models else ""
    settings = ", ".join(f"`{key}={value}`" for key, value in options.items())
    return f"""---
{yaml.safe_dump(metadata, sort_keys=False, allow_unicode=True)}---

# {name}

{counted(counts["samples"], "sample")} from {counted(counts["trajectories"], "trajectory", "trajectories")} \
of a phone agent, one for each step, in the `{options["dialect"]}` dialect with prompt \
`{summary["prompt"]["version"]}`. Made by OpenMobile Web with {settings}.

To train with LLaMA-Factory, run `llamafactory-cli train train.yaml` in this folder. `manifest.json` leads \
from each sample to its step, model, reviews and revisions.

## Who took the steps

{_table("Author", "Samples", counts["by_author"])}
## Which models

{note}{_table("Model", "Samples", models)}
## Who says that they succeeded

{_table("Source of verdict", "Samples", verdicts)}
## Steps left out

{_table("Reason", "Steps", left_out)}
## Rewritten text

In {counted(counts["rewritten"], "sample")}, text that a trainer would take for a media mark or a control token \
has square brackets in place of its angle brackets. The manifest lists them under `rewritten`.
"""
