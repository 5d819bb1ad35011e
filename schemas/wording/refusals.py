"""Input that cannot be taken, and the places in it that are at fault."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from typing import NamedTuple, Self

from schemas.wording.messages import Message
from schemas.wording.phrases import word


class Problem(NamedTuple):
    """A message about one place in a file. Line 0 stands for the file as a whole."""

    message: Message
    line: int = 0


class Refusal(Exception):
    """Input that cannot be taken. Each of `problems` gives a cause and a way forward."""

    def __init__(self, code: str, /, **params: object) -> None:
        super().__init__(code)
        self.problems: tuple[Problem, ...] = (Problem(Message(code, params)),)
        self.details: Mapping[str, object] = {}  # What a program needs in order to go on, as JSON.

    @classmethod
    def of(cls, problems: Iterable[Problem]) -> Self:
        ordered = tuple(sorted(problems, key=lambda problem: problem.line))
        refusal = cls(ordered[0].message.code)
        refusal.problems = ordered
        return refusal

    @property
    def message(self) -> Message:
        return self.problems[0].message

    @property
    def code(self) -> str:
        """The code of the first problem. For a breach, it is that of the first rule broken."""
        rules = self.message.params.get("rules") if self.message.code == "breach" else None
        return str(rules[0]) if isinstance(rules, list) else self.message.code

    def at(self, line: int) -> Self:
        """Set the line of each problem that has none yet."""
        self.problems = tuple(Problem(p.message, p.line or line) for p in self.problems)
        return self

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle without calling `__init__`, whose arguments differ between subclasses."""
        return type(self).__new__, (type(self),), vars(self)

    def __str__(self) -> str:
        return "\n".join(
            f"line {line}: {word(message)}" if line else word(message)
            for message, line in self.problems
        )


class _Gathering:
    """The context manager of `gathering`. One made from a generator would be too slow."""

    def __init__(self, problems: list[Problem], line: int) -> None:
        self._problems, self._line = problems, line

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        if isinstance(error, Refusal):
            self._problems += error.at(self._line).problems
        return isinstance(error, Refusal)


def gathering(problems: list[Problem], line: int) -> AbstractContextManager[None]:
    """A context that adds a refusal to `problems` and goes on, so that all are reported."""
    return _Gathering(problems, line)
