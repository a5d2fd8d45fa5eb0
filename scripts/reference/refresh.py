"""Fills the generated parts of docs/reference/. With --check it only names the stale pages.

A part lies between <!-- generated: GENERATOR ARGUMENT... --> and <!-- end -->.
"""

import functools
import json
import re
import sys
from collections.abc import Callable

import commands
import headers
import python_module
from entries import BUILD, PROJECT, output_of


@functools.cache
def javascript_parts() -> dict[str, str]:
    return dict(json.loads(output_of("node", PROJECT / "web/tools/reference.js")))


GENERATORS: dict[str, Callable[..., str]] = {
    "keys": lambda table: output_of(BUILD / "bin/key_reference", table),
    "commands": commands.commands,
    "options": commands.shared_options,
    "c": headers.c_header,
    "cpp": headers.cpp_header,
    "python": python_module.module,
    "javascript": lambda entry: javascript_parts()[entry],
}


def filled(part: re.Match[str]) -> str:
    generator, *arguments = part[1].split()
    text = GENERATORS[generator](*arguments).strip()
    return f"<!-- generated: {part[1]} -->\n\n{text}\n\n<!-- end -->"


def main() -> None:
    stale = []
    for page in sorted(PROJECT.glob("docs/reference/*.md")):
        text = page.read_text("utf-8")
        fresh = re.sub(r"<!-- generated: (.+?) -->.*?<!-- end -->", filled, text, flags=re.S)
        if fresh == text:
            continue
        if "--check" in sys.argv:
            stale.append(page.name)
        else:
            page.write_text(fresh, "utf-8")
            print(f"Refreshed docs/reference/{page.name}")
    if stale:
        sys.exit(f"Stale in docs/reference/: {', '.join(stale)}. Run scripts/refresh-reference.")


if __name__ == "__main__":
    main()
