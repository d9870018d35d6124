"""A function of a graphics API, as the Khronos registries declare it."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element


@dataclass(frozen=True)
class Parameter:
    name: str
    declaration: str  # in C: "const GLchar *label"
    type: str  # without qualifiers and stars: "GLchar"
    attributes: dict[str, str]  # the registry's, such as "len" and "group"

    @property
    def indirections(self) -> int:
        return self.declaration.count("*") + self.declaration.count("[")


@dataclass(frozen=True)
class Command:
    name: str
    result: str  # a type in C
    parameters: tuple[Parameter, ...]

    def declare(self, name: str) -> str:
        """The C of a function or, for "(*name)", a pointer with this signature."""
        parameters = ", ".join(parameter.declaration for parameter in self.parameters)
        return f"{self.result} {name} ({parameters or 'void'})"

    def call(self, function: str) -> str:
        """The C that passes the parameters on to `function`."""
        return f"{function} ({', '.join(parameter.name for parameter in self.parameters)})"


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _parse_parameter(element: Element) -> Parameter:
    declaration = _text(element)
    words = [word for word in re.findall(r"\w+", declaration) if word not in ("const", "struct")]
    return Parameter(element.findtext("name", ""), declaration, words[0], dict(element.attrib))


def parse_command(element: Element, api: str) -> Command | None:
    """None for a <command> that is only an alias. Parameters of another API are left out."""
    prototype = element.find("proto")
    if prototype is None:
        return None
    name = prototype.findtext("name", "")
    parameters = [
        _parse_parameter(parameter)
        for parameter in element.findall("param")
        if api in parameter.get("api", api).split(",")
    ]
    return Command(name, _text(prototype).removesuffix(name).strip(), tuple(parameters))
