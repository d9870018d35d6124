"""Writes the layer's tables and wrappers. usage: generate.py VK.XML HEADER SOURCE"""

import sys
from dataclasses import replace
from pathlib import Path

import hooks
from commands import Command
from registry import Registry, read_registry
from wrappers import Argument, choose_arguments, describe, write_function

NOTE = "/* Generated from vk.xml by generate.py. */\n"
LEVELS = {
    "VkInstance": "Instance",
    "VkPhysicalDevice": "Instance",
    "VkDevice": "Device",
    "VkQueue": "Device",
    "VkCommandBuffer": "Device",
}
# The loader answers for layers from their manifests, and dispatch.c has the look-ups.
UNWRAPPED = ("vkEnumerateDeviceLayerProperties", "vkGetDeviceProcAddr", "vkGetInstanceProcAddr")


def get_level(command: Command) -> str | None:
    return "Instance" if command.name == "vkCreateInstance" else LEVELS.get(
        command.parameters[0].type
    )


def list_arguments(registry: Registry, command: Command, original: str) -> list[Argument]:
    arguments = choose_arguments(command, registry.classify)
    arguments += hooks.DEEP_ARGUMENTS.get(original, [])
    if command.result == "VkResult":
        arguments.append(Argument("result", "i", "result"))
    pointers = [each.name for each in command.parameters if each.type in registry.dispatchables]
    return [
        replace(argument, value=f"(uintptr_t) {argument.value}")
        if argument.value in pointers else argument
        for argument in arguments
    ]


def has_correlation(original: str) -> bool:
    return original in hooks.SUBMITTERS or hooks.get_draw_kind(original) is not None


def write_call(command: Command, original: str) -> str:
    callee = f"self->next.{command.name}"
    if original in hooks.SUBMITTERS:
        return command.call(hooks.SUBMITTERS[original]).replace(
            "(", f"(self, {callee}, &extras.correlation, "
        )
    if original in hooks.ALTERERS:
        return command.call(hooks.ALTERERS[original]).replace("(", f"(self, {callee}, ")
    if hooks.get_draw_kind(original):
        return f"if (!draw.is_skipped) {command.call(callee)}"
    return command.call(hooks.REPLACEMENTS.get(original, callee))


def write_before(command: Command, original: str) -> list[str]:
    statements = []
    if original not in hooks.REPLACEMENTS:
        level = str(get_level(command))
        handle = command.parameters[0].name
        statements.append(f"LsVk{level} *self = ls_vk_find_{level.lower()} ({handle});")
    if has_correlation(original):
        statements.append("LsCallExtras extras = { 0 };")
    if kind := hooks.get_draw_kind(original):
        statements += [
            "LsVkOpenDraw draw = { 0 };",
            "if (self->is_steered) draw = ls_vk_begin_draw "
            f'(self, commandBuffer, {kind}, "{command.name}", &extras.correlation);',
        ]
    if original in hooks.BEFORE:
        statements.append(hooks.BEFORE[original])
    return statements


def write_after(command: Command, original: str) -> list[str]:
    if hooks.get_draw_kind(original):
        return ["if (draw.sheet) ls_vk_sheet_end_draw (draw.sheet, commandBuffer, draw.slot);"]
    if original in hooks.AFTER:
        condition = "if (result == VK_SUCCESS) " if command.result == "VkResult" else ""
        return [condition + hooks.AFTER[original]]
    if original in hooks.AFTER_ANY_RESULT:
        return [hooks.AFTER_ANY_RESULT[original]]
    return []


def write_forgetting(registry: Registry, command: Command) -> list[str]:
    """The next object with the handle of a destroyed one must not get its name."""
    destroys = command.name.startswith("vkDestroy") or command.name == "vkFreeMemory"
    if not destroys or command.parameters[0].type != "VkDevice":
        return []
    return [
        f"ls_vk_forget_name (self, (uint64_t) {parameter.name});"
        for parameter in command.parameters[1:2]
        if registry.classify(parameter) == "V" and parameter.type not in registry.dispatchables
    ]


def write_wrapper(registry: Registry, command: Command) -> str:
    original = registry.originals.get(command.name, command.name)
    arguments = list_arguments(registry, command, original)
    numbers = ", ".join(argument.number for argument in arguments)
    array = f"(const uint64_t[]){{ {numbers} }}" if arguments else "NULL"
    extras = "&extras" if has_correlation(original) else "NULL"
    returns = command.result != "void"
    statements = [
        f'static LsCallType call_type = {{ "{describe(command.name, arguments)}" }};',
        *write_before(command, original),
        "int64_t start_ns = ls_call_begin ();",
        f"{command.result} result = " * returns + f"{write_call(command, original)};",
        f"ls_call_end (&call_type, start_ns, {array}, {len(arguments)}, {extras});",
        *write_after(command, original),
        *write_forgetting(registry, command),
        *["return result;"] * returns,
    ]
    return (
        f"LS_VK_EXPORT {command.declare(command.name)};\n"
        + write_function(command, command.name, statements)
    )


def write_header(commands: list[Command]) -> str:
    parts = [NOTE, "#pragma once\n", '#include "app/record/vulkan/api.h"\n']
    for level in ("Instance", "Device"):
        members = [f"  PFN_{c.name} {c.name};\n" for c in commands if get_level(c) == level]
        parts.append(f"typedef struct\n{{\n{''.join(members)}}} LsVk{level}Functions;\n")
    return "\n".join(parts)


def write_list(commands: list[Command]) -> str:
    rows = "".join(
        f'  {{ "{c.name}", (PFN_vkVoidFunction) {c.name}, '
        f"offsetof (LsVk{get_level(c)}Functions, {c.name}), {int(get_level(c) == 'Device')} }},\n"
        for c in commands
    )
    return (
        f"const LsVkWrapper ls_vk_wrappers[] = {{\n{rows}}};\n"
        f"const size_t ls_vk_n_wrappers = {len(commands)};\n"
    )


def write_sizes(registry: Registry) -> str:
    cases = "".join(
        f"    case {structure_type}: return sizeof ({name});\n"
        for name, structure_type in registry.device_structures.items()
    )
    return (
        "size_t\nls_vk_measure_device_structure (VkStructureType type)\n"
        f"{{\n  switch (type)\n    {{\n{cases}    default: return 0;\n    }}\n}}\n"
    )


def main(registry_path: str, header_path: str, source_path: str) -> None:
    registry = read_registry(registry_path)
    commands = [c for c in registry.commands if get_level(c) and c.name not in UNWRAPPED]
    parts = [NOTE, '#include "app/record/vulkan/hooks.h"\n']
    parts += [write_wrapper(registry, command) for command in commands]
    parts += [write_list(commands), write_sizes(registry)]
    Path(header_path).write_text(write_header(commands), encoding="utf-8")
    Path(source_path).write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
