"""Whatever a run's files hold, reading them gives an episode or a clear refusal."""

import io
import json
import zipfile
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from apps.core.errors import InputError
from apps.core.text import storable
from apps.imports.formats.sources import Archive
from apps.imports.formats.survey import survey
from apps.trajectories.dialects import GRID
from tests.runs import reply, screen, tap

IMAGE = screen("any", (54, 120))
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)


def shaped(**fields):
    return st.fixed_dictionaries({name: value | value.map(lambda same: same) | junk for name, value in fields.items()})


box = shaped(**dict.fromkeys(("x_min", "x_max", "y_min", "y_max"), st.integers(0, 60)))
steps = shaped(
    step=st.just(0),
    response=st.just(reply(tap(10, 20))),
    image=st.just("run/screenshot_step0.png"),
    policy_source=st.just("weak"),
    monitor_output=shaped(checked=st.just(True), reason=st.text(max_size=3)),
    bbox=box,
    conclusion=st.text(max_size=3),
)
results = shaped(goal=st.just("A goal."), save_dir=st.just("run"), trajectory=st.lists(steps, min_size=1, max_size=2))
screens = shaped(
    step=st.just(0), logical_screen_size=st.just([54, 120]), ui_elements=st.lists(shaped(bbox_pixels=box), max_size=2)
)


def read_all(data):
    source = Archive("runs.zip", io.BytesIO(data), len(data))
    return [part.read(source) for part in survey(source, "grid").parts if part.format != "tasks"]


def archive(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as written:
        for name, data in files.items():
            written.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


@given(results, shaped(steps=st.lists(screens, max_size=2)), st.binary(max_size=20))
def test_files_of_any_shape(result, metadata, lines):
    files = {
        "run/result.json": json.dumps(result),
        "run/metadata.json": json.dumps(metadata),
        "merged.json": json.dumps([result]),
    }
    files |= {"run/screenshot_step0.png": IMAGE, "Open_it/action.jsonl": lines, "Open_it/screenshot_0.png": IMAGE}
    with suppress(InputError):
        for episode in read_all(archive(files)):
            assert len(episode.images) == len(episode.draft.steps) > 0
            for step in episode.draft.steps:
                assert step.reply == storable(step.reply)
                assert json.dumps([step.elements, step.monitor, step.parts.read(GRID).problem], allow_nan=False)


@given(st.integers(0, 10_000), st.binary(min_size=1, max_size=4))
def test_an_archive_damaged_anywhere(position, damage):
    record = {"goal": "A goal.", "trajectory": [{"response": reply(tap(1, 2))}]}
    whole = archive({"run/result.json": json.dumps(record), "run/screenshot_step0.png": IMAGE})
    position %= len(whole)
    with suppress(InputError):
        episodes = read_all(whole[:position] + damage + whole[position + len(damage) :])
        assert all(episode.draft.goal == "A goal." for episode in episodes)
