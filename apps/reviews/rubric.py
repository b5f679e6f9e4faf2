"""What the three scores of a task mean."""

from typing import NamedTuple


class Question(NamedTuple):
    name: str
    text: str
    levels: tuple[str, str, str, str, str]


RUBRIC = [
    Question(
        "complexity",
        "How much work does it take?",
        (
            "One or two taps",
            "A few steps on one screen",
            "Several steps across screens",
            "A long sequence, or several conditions to meet",
            "Several goals that depend on each other, or several apps",
        ),
    ),
    Question(
        "clarity",
        "Is it plain what counts as done?",
        (
            "Cannot be understood",
            "Open to very different readings",
            "Understandable, but a needed detail is missing",
            "Clear, with a small looseness that does not matter",
            "One reading only, with every detail given",
        ),
    ),
    Question(
        "reasonableness",
        "Would someone ask for it, and can the app do it?",
        (
            "Impossible, or makes no sense",
            "Probably relies on something that the app lacks",
            "Possible, but contrived",
            "Plausible and possible",
            "An everyday request that the app clearly supports",
        ),
    ),
]
