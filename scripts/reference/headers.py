"""The reference of the C and C++ headers. It relies on the layout that clang-format gives them."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from entries import PROJECT, entry, index, prose


class Item(NamedTuple):
    """A declaration with the comment above it, or a comment that stands alone."""

    comment: str
    code: str

    @property
    def name(self) -> str:
        forms = r"(?:class|struct|enum|using) (?:class |\[\[\w+]] )?(\w+)|\(\*(\w+)\)|(\w+)\("
        found = re.search(forms, re.sub(r"^template .*", "", self.code))
        return found[found.lastindex or 0] if found else ""


def items_in(source: str) -> Iterator[Item]:
    comment: list[str] = []
    code = ""
    for line in [*textwrap.dedent(source).splitlines(), ""]:
        if not code and (found := re.fullmatch(r"(?://|/\*| \*) ?(.*?)(?: \*/)?", line)):
            comment.append(found[1])
            continue
        code += line + "\n" if line or code else ""
        bare = re.sub(r"//.*|/\*.*", "", code).rstrip()
        is_whole = bare.endswith((";", "}")) and bare.count("{") == bare.count("}")
        if is_whole or (comment and not code):
            yield Item("\n".join(comment), code.rstrip())
            comment, code = [], ""


def part_of(header: str, start: str, end: str) -> str:
    text = (PROJECT / "include/volery" / header).read_text("utf-8")
    return text[text.index(start) + len(start) : text.rindex(end)]


def c_header() -> str:
    source = part_of("volery.h", 'extern "C" {\n#endif', "#ifdef __cplusplus")
    _, *parts = re.split(r"/\* --- (.+) --- \*/", source)
    contents = text = ""
    for title, section in zip(parts[::2], parts[1::2], strict=True):
        items = list(items_in(section))
        contents += f"**{title}:**\n" + index(item.name for item in items if item.code)
        text += f"## {title}\n\n"
        for item in items:
            code = item.code
            if code.startswith("VOLERY_API "):
                code = code.removeprefix("VOLERY_API ").replace("\n" + " " * 11, "\n")
            text += (
                entry(3, item.name, "c", code, item.comment)
                if code
                else prose(item.comment, "c") + "\n\n"
            )
    return contents + text


def without_body(code: str) -> str:
    """A member function's declaration. Other members stay as they are."""
    found = re.match(r"(.*?\)(?: const)?(?: ?&+)?)\s+[{:]", code, re.S)
    return f"{found[1]};" if found else code


def public_members(item: Item) -> list[Item]:
    body = re.sub(r"^ public:\n|^ private:.*", "", item.code, flags=re.S | re.M)
    members = items_in(body.partition("\n")[2].removesuffix("};"))
    return [Item(comment, without_body(code)) for comment, code in members]


def cpp_type(item: Item) -> str:
    code = item.code
    if opening := re.match(r"(template .*\n)?((class|struct) .*\{)\n", code):
        lines = [
            "".join(f"// {line}\n" for line in member.comment.splitlines()) + member.code
            for member in public_members(Item("", code[opening.start(2) :]))
        ]
        access = " public:\n" if opening[3] == "class" else ""
        code = opening[0] + access + textwrap.indent("\n".join(lines), "  ") + "\n};"
    return entry(3, item.name, "cpp", code, item.comment)


def cpp_header() -> str:
    *types, world = items_in(part_of("volery.hpp", "namespace volery {", "}  // namespace"))
    in_c = {item.name for item in items_in(part_of("volery.h", "/* --- ", "#ifdef __cplusplus"))}
    methods: dict[str, list[Item]] = {}
    for member in public_members(world):
        if not member.code.endswith("= delete;"):
            methods.setdefault(member.name, []).append(member)

    text = "**Types:**\n" + index(item.name for item in types)
    text += f"## `World`\n\n{prose(world.comment, 'cpp')}\n\n{index(methods, 'World')}"
    for name, overloads in methods.items():
        code = "\n".join(member.code for member in overloads)
        text += entry(3, f"World::{name}", "cpp", code, overloads[0].comment)
        if f"volery_{name}" in in_c:
            text = f"{text.rstrip()} See [`volery_{name}`](c.md#volery_{name}).\n\n"
    return text + "## Types\n\n" + "".join(map(cpp_type, types))
