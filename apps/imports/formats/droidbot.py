"""An output folder of DroidBot, or of Kea, which builds on it. Its states and events say all that `utg.js` does."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from apps.core.errors import InputError
from apps.core.pixels import Size
from apps.core.text import counted
from apps.imports.formats.droidbot_events import action_of, deed_of, elements_of, launched, target_of
from apps.imports.formats.episode import MAX_FILE, first_size
from apps.imports.formats.sources import Source
from apps.imports.formats.values import text_of, value_of
from apps.imports.formats.walk import MAX_TRANSITIONS, Walk, package_shown, transition
from apps.screens.drafts import WalkDraft

EVENTS, STATES = "events", ("states", "all_states")


def read_walk(source: Source, folder: str, files: Sequence[str]) -> Walk:
    """`files` are relative to the folder, in the order of their numbers."""
    names = {
        kind: [name for name in files if f"/{kind}_" in name and name.endswith(".json")] for kind in ("state", "event")
    }
    if max(map(len, names.values())) > MAX_TRANSITIONS:
        raise InputError(f"it has more than {MAX_TRANSITIONS:,} states or events")
    walk, present = Walk(WalkDraft("Unknown app", source.shown(folder))), set(files)
    states, sizes = defaultdict(list), []
    for name, state in _records(source, folder, names["state"], "state_str", walk):
        stem = name.replace("/state_", "/screen_", 1).removesuffix(".json")
        image = posixpath.join(folder, f"{stem}.jpg" if f"{stem}.jpg" in present else f"{stem}.png")
        sizes.append(first_size(source, [image]))  # Kea's own width and height ignore rotation
        views = value_of(state, "views", list) or []
        package = text_of(state, "foreground_activity").partition("/")[0] or package_shown(views, "package")
        states[text_of(state, "state_str")].append(walk.capture(source, image, package, elements_of(views, sizes[-1])))
    if not states:
        cause = f" ({walk.warnings[0].path}: {walk.warnings[0].reason})" if walk.warnings else ""
        raise InputError(f"it has no readable state in states/ or all_states/{cause}")
    events = list(_records(source, folder, names["event"], "event", walk))
    commonest = Counter(capture.app for capture in walk.draft.captures).most_common(1)[0][0]
    walk.draft.app = next(filter(None, (launched(record["event"]) for _, record in events)), commonest)
    if lacking := _add_transitions(walk, events, states, sizes):
        shown = ", ".join(map(posixpath.basename, lacking[:3])) + (", ..." if len(lacking) > 3 else "")
        reason = f"{len(lacking):,} of {counted(len(events), 'event')} left out for naming a state that has no file"
        walk.warnings.append(source.note(folder, f"{reason} ({shown})"))
    if not names["event"]:
        walk.warnings.append(source.note(folder, "has no events, so its screens come without transitions"))
    return walk


def _records(source: Source, folder: str, names: list[str], needed: str, walk: Walk) -> Iterator[tuple[str, Any]]:
    for name in names:
        try:
            record = source.read_json(posixpath.join(folder, name), MAX_FILE)
            if not value_of(record, needed, dict if needed == "event" else str):
                raise InputError(f'it has no "{needed}"')
        except InputError as error:
            walk.warnings.append(source.note(posixpath.join(folder, name), f"left out: {error}"))
        else:
            yield name, record


def _starts(events: list[tuple[str, Any]], states: dict[str, list[int]]) -> list[int | None]:
    """The capture before each event.

    DroidBot keeps one image of a state. Kea keeps one for each visit, and first for the steps of its set-up script,
    which have no events. So a state's last image goes with its last event, and so on back.
    """
    left = {state: list(positions) for state, positions in states.items()}
    starts: list[int | None] = []
    for _, record in reversed(events):
        positions = left.get(text_of(record, "start_state"))
        starts.append(None if not positions else positions.pop() if len(positions) > 1 else positions[0])
    return starts[::-1]


def _add_transitions(
    walk: Walk, events: list[tuple[str, Any]], states: dict[str, list[int]], sizes: list[Size | None]
) -> list[str]:
    """Returns the events that name a missing state."""
    lacking, starts = [], _starts(events, states)
    for index, (name, record) in enumerate(events):
        before, stops = starts[index], states.get(text_of(record, "stop_state"))
        if before is None or not stops:
            lacking.append(name)
            continue
        goes_on = index + 1 < len(events) and events[index + 1][1].get("start_state") == record["stop_state"]
        following = starts[index + 1] if goes_on else None
        after = stops[-1] if following is None else following
        event, size = record["event"], sizes[before]
        target = target_of(event, walk.draft.captures[before].elements, size)
        action = action_of(event, size) if size else None
        walk.draft.transitions.append(transition((before, after), action, size, target, deed_of(record)))
    return lacking
