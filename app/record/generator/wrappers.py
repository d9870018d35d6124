"""The choice of a call's key arguments, as inject/writer.h records them, and the C of a wrapper."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from commands import Command, Parameter

MAX_ARGUMENTS = 6
MAX_DESCRIPTION_BYTES = 251  # what fits in LS_RING_DESCRIPTION_BYTES


@dataclass(frozen=True)
class Argument:
    key: str
    type: str  # a letter, as for LsCallType
    value: str  # an expression in C

    @property
    def number(self) -> str:
        """The value as the 64 bits that are recorded."""
        if self.type == "f":
            return f"ls_inject_double ({self.value})"
        return f"(uint64_t) ({self.value})"


# The letter of a parameter's type, or None for one that is not worth recording.
Classifier = Callable[[Parameter], str | None]


def choose_arguments(command: Command, classify: Classifier) -> list[Argument]:
    """The first few parameters that are passed by value. No pointer is ever followed."""
    arguments = [
        Argument(parameter.name, letter, parameter.name)
        for parameter in command.parameters
        if parameter.indirections == 0 and (letter := classify(parameter)) is not None
    ]
    return arguments[:MAX_ARGUMENTS]


def describe(name: str, arguments: Iterable[Argument]) -> str:
    """The description of an LsCallType."""
    description = " ".join([name, *(f"{argument.key}:{argument.type}" for argument in arguments)])
    if len(description) > MAX_DESCRIPTION_BYTES:
        raise ValueError(f"The description of {name} is too long.")
    return description


def write_function(command: Command, name: str, statements: Iterable[str]) -> str:
    """A function with the signature of `command`."""
    body = "".join(f"  {statement}\n" for statement in statements)
    return f"{command.declare(name)}\n{{\n{body}}}\n"
