"""Whatever an exploration's files hold, reading them gives a sound walk or a clear refusal."""

import io
import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from apps.core.errors import InputError
from apps.core.text import storable
from apps.imports.formats.sources import Archive
from apps.imports.formats.survey import survey
from tests.imports.test_run_properties import IMAGE, archive, junk

words = st.sampled_from(["", "Save", "a\0b", "\ud800"])
pixel = st.integers(-20, 140)


def shaped(**fields):
    """One field in eight is junk, so that most records are read to the end."""
    return st.fixed_dictionaries(
        {
            name: st.integers(0, 7).flatmap(lambda n, sound=sound: junk if n == 7 else sound)
            for name, sound in fields.items()
        }
    )


def some(things):
    return st.lists(things, min_size=1, max_size=2)


def one_of(choices):
    return st.sampled_from(choices.split(","))


box = shaped(x_min=pixel, y_min=pixel, x_max=pixel, y_max=pixel)
element = shaped(bbox_pixels=box, text=words, package_name=words)
kinds = one_of("click,input_text,scroll,open_app,navigate_back")
step = shaped(
    app=words,
    screen_before=st.just("a.png"),
    screen_after=one_of("a.png,../../a.png,..,\0"),
    ui_elements_before=some(element),
    action=shaped(action_type=kinds, index=st.integers(-1, 2), text=words, direction=one_of("up,left")),
    action_type=one_of("CLICK,TYPE '\\',SCROLL"),
    bbox=box,
)
corner = st.tuples(pixel, pixel)
view = shaped(bounds=st.tuples(corner, corner), text=words, temp_id=pixel, parent=pixel, clickable=st.booleans())
state = shaped(state_str=st.just("s"), foreground_activity=words, views=some(view))
event = shaped(
    event_type=one_of("touch,long_touch,set_text,swipe,scroll,key,intent"),
    view=view,
    x=st.none(),
    text=words,
    name=words,
    duration=pixel,
    direction=one_of("UP,LEFT"),
)


def check(files):
    data = archive({name: each if each is IMAGE else json.dumps(each) for name, each in files.items()})
    source = Archive("walks.zip", io.BytesIO(data), len(data))
    with suppress(InputError):
        for part in survey(source).parts:
            walk = part.read_walk(source)
            assert all(image.rpartition("/")[0] in ("screenshots", "states") for image in walk.images)
            for capture in walk.draft.captures:
                assert capture.app == storable(capture.app) != ""
                for left, top, right, bottom, label in capture.elements:
                    assert 0 <= left < right <= 1 and 0 <= top < bottom <= 1 and label == storable(label)
            for each in walk.draft.transitions:
                assert max(each.before, each.after) < len(walk.images) and each.description
                assert json.dumps([each.target, each.action and each.action.checked().as_json()], allow_nan=False)


@given(some(step), one_of("state_transfer_explore.json,trajectories/A_00000000-0000-0000-0000-000000000000.json"))
def test_openmobile_walks_of_any_shape(steps, name):
    check({name: steps, "screenshots/a.png": IMAGE})


@given(state, shaped(start_state=st.just("s"), stop_state=st.just("s"), event_str=words, event=event))
def test_droidbot_files_of_any_shape(state, event):
    check({"states/state_1.json": state, "states/screen_1.png": IMAGE, "events/event_1.json": event})
