"""Streaming a project's targets into a dataset's files, a batch of trajectories at a time."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

import orjson

from apps.core.errors import InputError
from apps.core.models import Project
from apps.datasets.formats import sharegpt
from apps.datasets.formats.card import card
from apps.datasets.formats.samples import Picture, Sample
from apps.datasets.options import ExportOptions
from apps.datasets.provenance import Provenance
from apps.datasets.selectors import sampler_for, step_rows, trajectory_rows, why_empty
from apps.trajectories.targets import REASONS, first_reason, step_conditions

BATCH = 200
MANIFEST_FORMAT = 1


class Writer:
    def __init__(self, project: Project, options: ExportOptions) -> None:
        self.project, self.options, self.sampler = project, options, sampler_for(project, options)
        self.extent = sharegpt.Extent(self.sampler.dialect)
        self.pictures: dict[Picture, None] = {}
        self.left_out: Counter[str] = Counter()
        self.by_author: Counter[str] = Counter()
        self.by_model: Counter[str] = Counter()
        self.by_verdict: Counter[str] = Counter()
        self.rewritten: list[str] = []
        self.used: set[int] = set()
        self._name, self._uses = "", Counter[int]()

    @property
    def counts(self) -> dict[str, Any]:
        tallies = {name: getattr(self, name) for name in ("by_author", "by_model", "by_verdict", "left_out")}
        return {
            "samples": self.by_author.total(),
            "trajectories": len(self.used),
            "images": len(self.pictures),
            "rewritten": len(self.rewritten),
            **{name: dict(sorted(tally.items())) for name, tally in tallies.items()},
        }

    def write(self, folder: Path, progress: Callable[[int, int], None]) -> None:
        """Everything but the images, which `pictures` then lists."""
        chosen = []
        for trajectory in trajectory_rows(self.project, self.options):
            if trajectory.reason:
                self.left_out[trajectory.reason] += trajectory.step_count
            else:
                chosen.append(trajectory)
        with (folder / sharegpt.DATA_FILE).open("wb") as data, (folder / "manifest.json").open("wb") as manifest:
            manifest.write(b'{"samples": [')
            for start in range(0, len(chosen), BATCH):
                progress(start, len(chosen))
                self._write_batch(chosen[start : start + BATCH], data, manifest)
            if not self.used:
                raise InputError(why_empty(self.left_out))
            prompt = self.sampler.prompt
            summary = {
                "manifest_format": MANIFEST_FORMAT,
                "project": self.project.slug,
                "options": asdict(self.options),
                "prompt": {"version": prompt.version, **asdict(prompt)},
                "counts": self.counts,
                "rewritten": self.rewritten,
            }
            manifest.write(b"\n]," + orjson.dumps(summary, option=orjson.OPT_INDENT_2).removeprefix(b"{") + b"\n")
        files = sharegpt.training_files(self.project.slug, self.extent)
        files["README.md"] = card(self.project.slug, summary, {name: text for name, (text, _) in REASONS.items()})
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")

    def _write_batch(self, trajectories: list[Any], data: IO[bytes], manifest: IO[bytes]) -> None:
        steps = step_rows([each.id for each in trajectories], first_reason(step_conditions(self.options)))
        provenance = Provenance(trajectories)
        for trajectory in trajectories:
            for step, sample in self.sampler.samples(trajectory.text, steps[trajectory.id]):
                if isinstance(sample, str):
                    self.left_out[sample] += 1
                    continue
                sample_id = self._sample_id(trajectory.name, step.index)
                row, was_rewritten = sharegpt.row(sample_id, sample)
                data.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))
                entry = provenance.entry(sample_id, trajectory, step)
                manifest.write((b",\n" if self.used else b"\n") + orjson.dumps(entry))
                self._count(entry, sample)
                if was_rewritten:
                    self.rewritten.append(sample_id)

    def _sample_id(self, name: str, index: int) -> str:
        """Trajectories come sorted by name, so those that could collide are neighbours."""
        if name != self._name:
            self._name, self._uses = name, Counter()
        self._uses[index] += 1
        return f"{name}_step{index}" + (f"_{self._uses[index]}" if self._uses[index] > 1 else "")

    def _count(self, entry: dict[str, Any], sample: Sample) -> None:
        self.used.add(entry["trajectory"])
        self.by_author[entry["author"]] += 1
        if entry["model"] and entry["author"] != "human":
            self.by_model[entry["model"]] += 1
        self.by_verdict[entry["verdict_source"]] += 1
        self.extent.add(sample)
        self.pictures.update(dict.fromkeys(sample.pictures))
