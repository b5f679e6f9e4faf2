import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.emulators.actions import BUTTONS, STATUSES, Action, describe, to_pixels
from apps.trajectories.dialects import DIALECTS, GRID, RawReply, Unwritable, smart_resize, split_reply
from tests.runs import PHONE, reply, tap

QWEN3, QWEN25, QWEN35 = DIALECTS.values()
every_dialect = pytest.mark.parametrize("dialect", DIALECTS.values(), ids=DIALECTS)

MARKERS = [
    "<tool_call>",
    "</tool_call>",
    "\nAction: ",
    "Thought:",
    "</thinking>",
    "<conclusion>",
    '"',
    "\n",
    "{",
    "$goal",
]
prose = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=30)
tricky = st.lists(prose | st.sampled_from(MARKERS), max_size=5).map("".join)
points = st.tuples(st.floats(0, 1), st.floats(0, 1))
seconds = st.none() | st.integers(0, 60) | st.floats(0, 60)
actions = st.one_of(
    st.builds(Action, st.just("click"), points),
    st.builds(Action, st.just("long_press"), points, seconds=seconds),
    st.builds(Action, st.just("swipe"), points, points),
    st.builds(Action, st.just("type"), st.none() | points, text=tricky),
    st.builds(Action, st.sampled_from(["answer", "open", "key"]), text=tricky),
    st.builds(Action, st.just("system_button"), button=st.sampled_from(BUTTONS)),
    st.builds(Action, st.just("terminate"), status=st.sampled_from(STATUSES)),
    st.builds(Action, st.just("wait"), seconds=seconds),
)
screens = st.sampled_from([PHONE, (2400, 1080), (480, 800), (1440, 2560), (720, 1280)])


@every_dialect
@given(action=actions, screen=screens, thought=st.none() | tricky, conclusion=tricky)
def test_an_action_survives_format_and_parse_whatever_text_surrounds_it(dialect, action, screen, thought, conclusion):
    written = dialect.format(action, screen, thought, conclusion)
    read = dialect.parse(written, screen).action
    frame = dialect.frame(screen)
    assert replace(read, point=None, end=None) == replace(action, point=None, end=None)
    for before, after in ((action.point, read.point), (action.end, read.end)):
        assert after == (before and pytest.approx(before, abs=1.001 / min(frame.width, frame.height)))
    assert dialect.format(read, screen, thought, conclusion) == written


@every_dialect
@given(thought=prose, conclusion=prose)
def test_thought_and_conclusion_survive(dialect, thought, conclusion):
    read = dialect.parse(dialect.format(Action("wait"), PHONE, thought, conclusion), PHONE)
    assert (read.thought, read.conclusion) == (thought.strip(), conclusion.strip())


json_values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=5) | st.sampled_from(["up", "Back"]),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)
names = st.sampled_from(["coordinate", "coordinate2", "text", "direction", "button", "status", "time", "explain"])
kinds = json_values | st.sampled_from(["click", "swipe", "scroll", "type", "wait", "terminate", "system_button"])


@given(kinds, st.dictionaries(names, json_values), st.integers(0, 400), tricky)
def test_any_reply_gives_a_sound_action_or_a_reason(kind, arguments, cut, noise):
    whole = reply({"action": kind, **arguments})
    xml = "<tool_call>\n<function=mobile_use>" + "".join(
        f"<parameter={name}>{value}</parameter>" for name, value in {"action": kind, **arguments}.items()
    )
    line = json.dumps({"name": "mobile_use", "arguments": {"action": kind, **arguments}})
    parts = [
        *map(split_reply, (whole, whole[:cut] + noise, xml + "</function>", xml[:cut])),
        RawReply.of_call(line[:cut]),
    ]
    for read in (each.read(GRID) for each in parts):
        assert (read.action is None) == bool(read.problem)
        assert read.action is None or describe(read.action.checked(), PHONE)


@pytest.mark.parametrize(("screen", "pixel"), [(PHONE, (830, 168)), ((480, 800), (369, 56))])
def test_the_grid_divides_by_1000(screen, pixel):
    assert to_pixels(QWEN3.parse(reply(tap(769, 70)), screen).action.point, screen) == pixel


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (reply(tap(500, 1800)), "(500, 1800) lies outside the 1000 grid"),
        (reply(tap(-1, 5)), "outside"),
        (reply({"action": "click"}), "click has no coordinate"),
        (reply({"action": "click", "coordinate": [1, 2, 3]}), "not a pair"),
        (reply({"action": "click", "coordinate": [True, 2]}), "not a pair"),
        (reply({"action": "COMPLETE"}), "unknown action 'COMPLETE'"),
        (reply({"action": "system_button", "button": "Power"}), "unknown button"),
        (reply({"action": "type", "text": ["a"]}), "not text"),
        (reply({"action": "type", "text": "a\0"}), "NUL"),
        (reply({"action": "swipe", "coordinate": [5, 5]}), "swipe has no end"),
        ('<tool_call>{"name": "shell", "arguments": {"action": "wait"}}</tool_call>', "not to mobile_use"),
        ('<tool_call>{"arguments": ' + "[" * 100_000, "not valid JSON"),
        ("Thought: go\nAction: click(start_box='(1,2)')", "no tool call"),
        ("<tool_call>\n<function=mobile_use>\n<parameter=action>\nwait\n</parameter>\n", "not closed"),
        ("", "empty"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_malformed_reply_is_invalid_and_says_why(text, reason):
    read = QWEN3.parse(text, PHONE)
    assert read.action is None
    assert reason in read.problem


@every_dialect
@pytest.mark.parametrize(
    "arguments",
    [
        {"action": "scroll", "direction": "down"},
        {"action": "swipe", "direction": "up", "coordinate": [500, 800]},
        {"action": "swipe", "coordinate": [500, 800], "coordinate2": [500, 200]},
    ],
)
def test_scrolling_down_is_a_finger_moving_up(dialect, arguments):
    action = QWEN3.parse(reply(arguments), PHONE).action
    exported = dialect.parse(dialect.format(action, PHONE, None), PHONE).action
    assert describe(action, PHONE) == "Swiped up."
    assert exported.end[1] < exported.point[1] and exported.end[0] == exported.point[0]


@every_dialect
@pytest.mark.parametrize("text", ["12.50", "007", "true", "two\nlines", "\n edges \n", "", "[1, 2]", "买菜 café"])
def test_typed_text_is_kept_exactly(dialect, text):
    assert dialect.parse(dialect.format(Action("type", text=text), PHONE, "t", "c"), PHONE).action.text == text


def test_a_number_given_as_text_keeps_its_digits():
    call = '<tool_call>{"name": "mobile_use", "arguments": {"action": "type", "text": 12.50}}</tool_call>'
    assert QWEN3.parse(call, PHONE).action.text == "12.50"


def test_qwen35_refuses_text_that_it_could_not_read_back():
    with pytest.raises(Unwritable):
        QWEN35.format(Action("type", text="a</parameter>b"), PHONE, None)


def test_the_first_call_counts():
    assert QWEN3.parse(reply(tap(100, 200)) + reply(tap(3, 4)), PHONE).action.point == (0.1, 0.2)


def test_layouts_are_exact():
    action = Action("click", (0.5, 0.5))
    call = '<tool_call>\n{"name": "mobile_use", "arguments": {"action": "click", "coordinate": [%s]}}\n</tool_call>'
    assert QWEN3.format(action, PHONE, "T", "C") == 'Thought: T\nAction: "C"\n' + call % "500, 500"
    assert (
        QWEN25.format(action, PHONE, "T", "C")
        == f"<thinking>\nT\n</thinking>\n{call % '546, 1204'}\n<conclusion>\nC\n</conclusion>"
    )
    assert QWEN35.format(action, PHONE, None) == (
        "<tool_call>\n<function=mobile_use>\n<parameter=action>\nclick\n</parameter>\n"
        "<parameter=coordinate>\n[500, 500]\n</parameter>\n</function>\n</tool_call>"
    )


@pytest.mark.parametrize(("dialect", "resolution"), [(QWEN3, "999x999"), (QWEN25, "1092x2408"), (QWEN35, "999x999")])
def test_messages_state_the_resolution_and_keep_text_as_text(dialect, resolution):
    system, user = dialect.build(dialect.prompt(), "Pay $history {{x}}", ["One", "$goal"], PHONE)
    assert resolution in system and "$" not in system
    assert json.loads(system.split("<tools>")[1].split("</tools>")[0])["function"]["name"] == "mobile_use"
    assert user == "The user query: Pay $history {{x}}.\nTask progress: Step 1: One; Step 2: $goal; .\n"


def test_each_prompt_has_its_own_version():
    assert len({each.prompt(thoughts).version for each in (QWEN3, QWEN35) for thoughts in (True, False)}) == 4


@pytest.mark.parametrize(
    ("size", "factor", "limit", "seen"),
    [
        (PHONE, 28, 12_845_056, (1092, 2408)),
        (PHONE, 32, 12_845_056, (1088, 2400)),
        ((720, 1280), 28, 12_845_056, (728, 1288)),
        ((720, 1280), 32, 12_845_056, (704, 1280)),
        (PHONE, 28, 1_003_520, (672, 1484)),
        (PHONE, 32, 1_003_520, (672, 1472)),
    ],
)
def test_smart_resize(size, factor, limit, seen):
    assert smart_resize(size, factor, limit) == seen
