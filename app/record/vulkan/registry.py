"""What the layer needs to know from vk.xml."""

from dataclasses import dataclass, replace
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from commands import Command, Parameter, parse_command

API = "vulkan"
PLATFORMS = (None, "xcb", "xlib", "xlib_xrandr", "wayland")  # those that api.h declares
LETTERS = {"handle": "V", "enum": "i", "bitmask": "x"}
BASIC_LETTERS = {
    "float": "f",
    "int": "i",
    "int32_t": "i",
    "int64_t": "i",
    "size_t": "u",
    "uint16_t": "u",
    "uint32_t": "u",
    "uint64_t": "u",
    "VkBool32": "u",
    "VkDeviceAddress": "x",
    "VkDeviceSize": "u",
}


@dataclass(frozen=True)
class Registry:
    commands: list[Command]  # by name
    originals: dict[str, str]  # for the name of an alias, that of its command
    categories: dict[str, str]  # of types
    device_structures: dict[str, str]  # the sType of each that extends VkDeviceCreateInfo
    dispatchables: set[str]  # the handles that are pointers, also in a 32-bit program

    def classify(self, parameter: Parameter) -> str | None:
        if parameter.type in ("VkInstance", "VkDevice"):
            return None
        if "FlagBits" in parameter.type:
            return "x"
        category = self.categories.get(parameter.type, "")
        return BASIC_LETTERS.get(parameter.type) or LETTERS.get(category)


def _is_for_api(element: Element, attribute: str = "api") -> bool:
    return API in element.get(attribute, API).split(",")


def _list_declared(root: Element) -> set[str]:
    """The commands and types that the headers have."""
    extensions = [
        extension
        for extension in root.findall("extensions/extension")
        if _is_for_api(extension, "supported") and extension.get("platform") in PLATFORMS
    ]
    return {
        item.get("name", "")
        for part in [*filter(_is_for_api, root.findall("feature")), *extensions]
        for requirement in filter(_is_for_api, part.findall("require"))
        for item in requirement
    }


def _read_commands(root: Element) -> tuple[dict[str, Command], dict[str, str]]:
    elements = list(filter(_is_for_api, root.findall("commands/command")))
    parsed = [parse_command(element, API) for element in elements]
    commands = {command.name: command for command in parsed if command is not None}
    originals = {e.attrib["name"]: e.attrib["alias"] for e in elements if "alias" in e.attrib}
    for alias, original in originals.items():
        while original in originals:
            original = originals[original]
        originals[alias] = original
        commands[alias] = replace(commands[original], name=alias)
    return commands, originals


def read_registry(path: str) -> Registry:
    root = ElementTree.parse(path).getroot()
    declared = _list_declared(root)
    commands, originals = _read_commands(root)
    types = {
        element.get("name") or element.findtext("name", ""): element
        for element in filter(_is_for_api, root.findall("types/type"))
    }
    return Registry(
        [commands[name] for name in sorted(commands) if name in declared],
        originals,
        {name: element.get("category", "") for name, element in types.items()},
        {
            name: member.attrib["values"]
            for name, element in types.items()
            if name in declared
            and "VkDeviceCreateInfo" in element.get("structextends", "").split(",")
            for member in element.findall("member[@values]")
        },
        {name for name, element in types.items() if element.findtext("type") == "VK_DEFINE_HANDLE"},
    )
