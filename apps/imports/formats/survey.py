"""Finding out what a source holds, before anything is stored."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from apps.core.errors import InputError
from apps.core.text import counted, storable
from apps.imports.formats import action_logs, openmobile_runs, tasklists
from apps.imports.formats.coordinates import Decision, Evidence, decide, weigh
from apps.imports.formats.explorations import Explorations
from apps.imports.formats.notes import Note
from apps.imports.formats.parts import Part
from apps.imports.formats.sources import Source

NEVER_READ = (".pkl", ".pickle", ".yaml", ".yml")
"""Pickles run code, and configs hold keys."""
EPISODE_FILES = (*openmobile_runs.RESULTS, action_logs.ACTIONS)
COMPANIONS = (openmobile_runs.METADATA, action_logs.GOAL, "error.txt")


@dataclass
class Survey:
    parts: list[Part] = field(default_factory=list)
    skipped: list[Note] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)
    decisions: dict[str, Decision] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    """What its walks call each package."""


def belongs_to_episode(name: str) -> bool:
    return name in EPISODE_FILES + COMPANIONS or name.lower().startswith("screenshot_")


def _natural(name: str) -> list[str | int]:
    return [int(piece) if index % 2 else piece for index, piece in enumerate(re.split(r"([0-9]{1,18})", name))]


def survey(source: Source, coordinates: str = "", tick: Callable[[], None] = lambda: None) -> Survey:
    """`tick` is called often, and may raise to stop."""
    found = Survey()
    listing = source.listing(found.skipped)
    is_lone_file = sum(map(len, listing.values())) == 1
    folders = {}
    for folder in sorted(listing, key=_natural):
        if storable(folder) == folder:
            folders[folder] = sorted(map(storable, listing[folder]), key=_natural)
        else:
            found.skipped.append(source.note(folder, "its name is not UTF-8"))
    explorations = Explorations(source, folders, tick)
    found.skipped += explorations.skipped
    found.names = explorations.names
    for folder, files in folders.items():
        tick()
        found.parts += _parts(source, folder, files, is_lone_file, found)
    # Run folders go before the merged files that add to them.
    found.parts.sort(key=lambda part: ("tasks", "run", "actions", "merged").index(part.format))
    _decide_coordinates(source, found, coordinates, tick)
    found.parts += explorations.parts
    if not found.parts:
        cause = next((f"{note.path}: {note.reason}" for note in found.skipped + found.warnings), "it is empty")
        raise InputError(f"Found no runs, episode folders, explorations or task lists ({cause}).")
    return found


def _parts(source: Source, folder: str, files: list[str], is_lone_file: bool, found: Survey) -> Iterator[Part]:
    screenshots = [name for name in files if name.lower().startswith("screenshot_")]
    if any(name in files for name in openmobile_runs.RESULTS):
        yield Part("run", folder, files)
    elif action_logs.ACTIONS in files:
        yield Part("actions", folder, files)
    elif "error.txt" in files:
        found.skipped.append(source.note(folder, "the run crashed (error.txt) and wrote no result.json"))
    elif screenshots:
        reason = f"has {counted(len(screenshots), 'screenshot')} but no action.jsonl or result.json"
        found.skipped.append(source.note(folder, reason))
    unknown = []
    is_episode = screenshots or any(name in files for name in (*EPISODE_FILES, "error.txt"))
    for name in (name for name in files if not (is_episode and belongs_to_episode(name))):
        path, suffix = posixpath.join(folder, name), posixpath.splitext(name)[1].lower()
        try:
            if suffix == ".json" and (records := openmobile_runs.merged_records(source, path)) is not None:
                for number, record in enumerate(records, 1):
                    yield Part("merged", path, record=json.dumps(record), label=f" (record {number})")
            elif suffix in tasklists.SUFFIXES or (is_lone_file and suffix not in NEVER_READ):
                yield Part("tasks", path, was_named=is_lone_file)
            else:
                unknown.append(name)
        except InputError as error:
            found.skipped.append(source.note(path, str(error)))
    if unknown:
        names = ", ".join(unknown[:3]) + (", ..." if len(unknown) > 3 else "")
        hint = "; import a text file of tasks by its own name" if any(n.endswith(".txt") for n in unknown) else ""
        found.warnings.append(source.note(folder, f"{counted(len(unknown), 'file')} not read ({names}){hint}"))


def _decide_coordinates(source: Source, found: Survey, stated: str, tick: Callable[[], None]) -> None:
    """One decision for each folder of runs. Episodes that cannot be read drop out here."""
    groups: dict[str, list[Part]] = defaultdict(list)
    evidence: dict[str, dict[str, Evidence]] = defaultdict(dict)
    hints: dict[str, str] = defaultdict(str)
    readable = []
    for part in found.parts:
        tick()
        if part.format != "tasks":
            try:
                episode = part.read(source)
            except InputError as error:
                found.skipped.append(source.note(part.path + part.label, str(error)))
                continue
            group = source.shown(posixpath.dirname(part.path)) or source.shown(part.path) or episode.draft.name
            groups[group].append(part)
            if not stated and episode.draft.source not in evidence[group]:
                evidence[group][episode.draft.source] = weigh(episode, part.pixel_frame)
            hints[group] = hints[group] or episode.grid_because
        readable.append(part)
    found.parts = readable
    for group, parts in groups.items():
        weights = list(evidence[group].values())
        found.decisions[group] = Decision(stated, "as stated") if stated else decide(group, weights, hints[group])
        for part in parts:
            part.coordinates = found.decisions[group].space
