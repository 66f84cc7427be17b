"""A command that cannot finish without an answer from someone."""

from typing import Literal

from msgspec import Struct

from xptui.common.refusal import Refused

YES = "Yes"


class Question(Struct, frozen=True):
    key: str
    """Names the question among those of one command, so that its answer is found when the command runs again."""
    text: str
    details: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    """The answers on offer. Without any, the answer is typed. Backing out is always possible."""
    kind: Literal["question", "override", "approval"] = "question"
    problem: str = ""
    """Why the last answer would not do."""
    default: str = ""
    """A safe answer for a command that cannot stop to ask, such as an import."""


class Asked(Refused):
    """Nothing was written. Run the same attempt again with the GM's answer to go on."""

    def __init__(self, question: Question) -> None:
        super().__init__(" ".join((question.problem, *question.details, question.text)).strip())
        self.question = question


class Changed(Refused):
    """The command would no longer do what its preview showed."""
