import pytest

from apps.core.errors import Ambiguous, Choice, InputError
from apps.imports.formats.tasklists import TaskRow, read_task_list

TASKS = [("Clock", "Set an alarm for 7:30"), ("微信", "给妈妈发一条消息")]
CLEAN = "app,instruction\nClock,Set an alarm for 7:30\n微信,给妈妈发一条消息\n"


def read(text, name="tasks.csv", **options):
    return read_task_list(name, text.encode(), **options)


def pairs(result):
    return [(row.app, row.instruction) for row in result.rows]


def instructions(result):
    return [row.instruction for row in result.rows]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", ", ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", ",\n", "\n\n", "\n,\n", "\n  \n")),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Phone tasks, spring\n\n" + CLEAN,
        "Instructions\n" + CLEAN,
        "Description,Our first list\nExported,2025-03-01\n" + CLEAN,
        "Where,Task\n" + CLEAN,
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("app,instruction", " App Name ,TASK DESCRIPTION "),
        CLEAN.replace("app,instruction", "appName,taskDescription"),
        CLEAN.replace("app,instruction", "应用,指令"),
        CLEAN.replace("an alarm", "an\xa0alarm"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    result = read(text)
    assert pairs(result) == TASKS
    assert result.skipped == []


def test_a_table_saved_as_text_is_still_a_table():
    assert pairs(read(CLEAN.replace(",", "\t"), "tasks.txt")) == TASKS


def test_other_columns_become_details():
    result = read("Task ID,Task Description,Original Goal,App Package,App Name,Empty\n7,Go home,Go out,a.b,Maps,\n")
    details = {"task_id": "7", "original_goal": "Go out", "app_package": "a.b"}
    assert result.rows == [TaskRow("Go home", "Maps", None, details)]
    assert result.column == "Task Description"


@pytest.mark.parametrize(
    ("cells", "app"), [("['Clock'],a.b", "Clock"), ("\"['Clock', 'Maps']\",", "Clock"), ("[],a.b", "a.b"), ("n/a,", "")]
)
def test_the_app_comes_from_the_best_column_that_has_one(cells, app):
    assert pairs(read(f"task,task_app,app_package\nGo home,{cells}\n")) == [(app, "Go home")]


@pytest.mark.parametrize(
    "text",
    [
        "task,eval\nGo home,\"{'complexity': 1, 'clarity': 2, 'reasonableness': 3}\"\n",
        "task,eval.complexity,eval.clarity,eval.reasonableness\nGo home,1,2.0,3\n",
    ],
)
def test_scores_in_a_table_stay_out_of_the_details(text):
    assert read(text).rows == [TaskRow("Go home", "", {"complexity": 1, "clarity": 2, "reasonableness": 3})]


def test_identifiers_give_way_to_a_column_of_instructions():
    assert instructions(read("task,goal\nMarkorEditNote,Edit my note\n")) == ["Edit my note"]


def test_an_unknown_header_is_a_question_that_the_column_settles():
    text = "where,what\nClock,Set an alarm\nMaps,Find a bakery\n"
    with pytest.raises(Ambiguous, match="pass --column with one of: where, what") as caught:
        read(text)
    assert caught.value.option == "column"
    assert caught.value.choices == [Choice("where", "Clock"), Choice("what", "Set an alarm")]
    for column in ("WHAT", "2"):
        assert instructions(read(text, column=column)) == ["Set an alarm", "Find a bakery"]
    with pytest.raises(InputError, match='no column "why"'):
        read(text, column="why")


def test_a_table_without_a_header_keeps_its_first_row():
    text = "Clock,Set an alarm\nMaps,Find a bakery\n"
    with pytest.raises(Ambiguous) as caught:
        read(text)
    assert [choice.value for choice in caught.value.choices] == ["1", "2", "line"]
    assert instructions(read(text, column="2")) == ["Set an alarm", "Find a bakery"]


def test_two_columns_of_one_name_are_offered_by_number():
    text = "task,task\nGo home,Go out\n"
    with pytest.raises(Ambiguous) as caught:
        read(text)
    assert caught.value.choices == [Choice("1", "Go home"), Choice("2", "Go out")]
    assert instructions(read(text, column="2")) == ["Go out"]


@pytest.mark.parametrize("name", ["tasks.csv", "tasks.txt", "tasks"])
@pytest.mark.parametrize("top", ["", "Instruction\n", "Spring batch\n\n", "Spring batch\ntasks\n"])
def test_one_column_keeps_its_commas_and_quotes(name, top):
    lines = ["Open Tasks", "Set an alarm, then stop it", '"Milk" goes on the list', "Pay 1,000 yen", "Mute"]
    assert instructions(read(top + "\n".join(lines), name)) == lines


def test_a_single_sentence_with_a_comma_is_one_task():
    assert instructions(read("Set an alarm, then stop it")) == ["Set an alarm, then stop it"]


@pytest.mark.parametrize("first", ["todo", "Phone tasks", "Screenshot"])
def test_a_first_line_that_may_be_a_header_is_a_question(first):
    text = f"{first}\nSet an alarm\n"
    with pytest.raises(Ambiguous, match="may be a header or a task"):
        read(text)
    assert instructions(read(text, column=first)) == ["Set an alarm"]
    assert instructions(read(text, column="1")) == [first, "Set an alarm"]


def test_list_markers_and_comments_are_not_part_of_tasks():
    assert instructions(read("# Week one\n1. Go home\n2. Go out\n", "a.txt")) == ["Go home", "Go out"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("2,,Maps", "empty"),
        ("2,42,Maps", "not text"),
        ("2,#REF!,Maps", "placeholder"),
        ("2,MarkorEditNote,Maps", "identifier"),
        pytest.param("2," + "go " * 50_000 + ",Maps", "longer than 10,000", id="long"),
        ("Total,,3", "totals"),
        ("3,Total,", "totals"),
        ("id,task,app", "repeat of the header"),
        ("2,Go left, then right,Maps", "do not line up"),
        ("2,Go left, then right,", "do not line up"),
        ("2,Go left, then right", "do not line up"),
        ("Find the nearest bakery,Google Maps", "do not line up"),
        (",Maps,Find the nearest bakery", "do not line up"),
        ('2,"Go left,Maps', "never closed"),
    ],
)
def test_a_broken_row_is_skipped_alone(line, reason):
    result = read(f'id,task,app\n1,"Go\nhome",Maps\n{line}\n3,Go out,Maps\n4,"Go, go",Maps\n')
    assert instructions(result) == ["Go\nhome", "Go out", "Go, go"]
    [note] = result.skipped
    assert note.path == "tasks.csv:4"
    assert reason in note.reason


def test_rows_between_two_stray_quotes_are_pointed_out():
    result = read('app,task\nMaps,"Go home\nMaps,Go out\nMaps,Go up"\n')
    assert [note.path for note in result.warnings] == ["tasks.csv:2"]


@pytest.mark.parametrize("text", ["Go home\nGo out\n", "where,what\nMaps,Go home\n", "task\nMarkorEditNote\n"])
def test_certain_takes_only_a_known_name_and_never_asks(text):
    with pytest.raises(InputError) as caught:
        read(text, certain=True)
    assert not isinstance(caught.value, Ambiguous)
    assert pairs(read(CLEAN, certain=True)) == TASKS


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b"app,task\n", "only a header"),
        ("a.csv", "task\nGo to the café\n".encode("cp1252"), r"line 2\). Save it as UTF-8"),
        ("a.txt", "Go home\n".encode("utf-16"), "Save it as UTF-8"),
        ("a.csv", bytes(range(256)), "binary"),
        ("a.pdf", b"Go home", "not a task list"),
        pytest.param("a.txt", b"a\n" * 2_000_001, "2,000,000 lines", id="lines"),
        pytest.param("a.csv", b"task" + b",a" * 1000 + b"\nGo home\n", "1,000 columns", id="columns"),
        pytest.param("a.csv", b"task,app\n" + b'a","b\n' * 20_000, "unclosed quotes", id="quotes"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(name, data, message):
    with pytest.raises(InputError, match=message):
        read_task_list(name, data)


@pytest.mark.parametrize("first", ["打开微信", "Book a taxi", "Create a note, task, and reminder"])
def test_a_first_task_is_not_taken_for_a_header(first):
    lines = [first, "Order a large pizza from the nearest place", "Find the cheapest flight to Rome"]
    assert instructions(read("\n".join(lines), "tasks.txt")) == lines
