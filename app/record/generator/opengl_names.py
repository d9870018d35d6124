"""Which parameters of OpenGL are recorded, and in which space their values have names."""

import itertools
import re
from xml.etree.ElementTree import Element

from commands import Parameter
from opengl_types import to_plain_c

# The general space, then those of the groups whose small values mean something of their own.
ENUMERANT_SPACES = "ENOC"
_GROUP_SPACES = {"PrimitiveType": "N", "BlendingFactor": "O", "ClearBufferMask": "C"}
_CLEARED_BUFFERS = ("GL_COLOR_BUFFER_BIT", "GL_DEPTH_BUFFER_BIT", "GL_STENCIL_BUFFER_BIT")
_FIRST_UNIQUE_VALUE = 0x200
_VALUE_BITS = 16

# As in gl/names.c. Vulkan has V.
OBJECT_SPACES = {
    "buffer": "B",
    "display list": "D",
    "framebuffer": "F",
    "program": "P",
    "program pipeline": "L",
    "query": "Q",
    "renderbuffer": "R",
    "sampler": "M",
    "shader": "S",
    "texture": "T",
    "transform feedback": "X",
    "vertex array": "A",
}


def classify(parameter: Parameter) -> str | None:
    """Coordinates, colours and handles of the driver explain no time, and would fill the ring."""
    plain = to_plain_c(parameter.declaration, parameter.name)
    group = parameter.attributes.get("group", "")
    if plain in ("float", "double", "void *") or parameter.name == "border":
        return None
    if group in _GROUP_SPACES:
        return _GROUP_SPACES[group]
    if parameter.type == "GLenum" or group == "InternalFormat":
        return "E"
    if parameter.type in ("GLbitfield", "EGLenum") or plain == "uintptr_t":
        return "x"
    number = "u" if plain.startswith("u") else "i"
    return OBJECT_SPACES.get(parameter.attributes.get("class", ""), number)


def _make_key(space: str, value: int) -> int:
    return ENUMERANT_SPACES.index(space) << _VALUE_BITS | value


def list_enumerants(registry: Element) -> dict[int, str]:
    """By LsGlEnumerant's key. Of several names, the one that entered the core first wins."""
    elements = {each.attrib["name"]: each for each in registry.findall("enums/enum")}
    core = [each.attrib["name"] for each in registry.findall("feature/require/enum")]
    values = {name: int(element.attrib["value"], 0) for name, element in elements.items()}
    names: dict[int, str] = {}
    for name in [*core, *elements]:
        if re.search(r"_BITS?(_[A-Z]+)?$", name) and values[name].bit_count() == 1:
            continue
        groups = elements[name].get("group", "").split(",")
        spaces = [_GROUP_SPACES[group] for group in groups if group in _GROUP_SPACES]
        for space in spaces + ["E"] * (values[name] >= _FIRST_UNIQUE_VALUE):
            if 0 <= values[name] < 1 << _VALUE_BITS:
                names.setdefault(_make_key(space, values[name]), name)
    for count in range(len(_CLEARED_BUFFERS)):
        for bits in itertools.combinations(_CLEARED_BUFFERS, count + 1):
            names[_make_key("C", sum(values[bit] for bit in bits))] = " | ".join(bits)
    return names
