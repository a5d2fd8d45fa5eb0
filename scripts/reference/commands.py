"""The reference of the command line, from what --help prints."""

import functools
import re
import textwrap
from typing import NamedTuple

from entries import BUILD, fenced, output_of

# Options that several commands take are listed once, under the page's heading with that anchor.
SHARED = {
    "scenes": "SCENE --set --seed --threads --device",
    "reading-tracks": "--columns --part --likelihood --dates --decimal --fps --scale --smooth",
    "figures": "--title --no-title --label --log --unit --width --font",
    "maps": "--reach --cells --min-samples --mirror --y-up",
}
# It takes all of those.
WIDEST = "fit"


class Option(NamedTuple):
    form: str
    help: str


@functools.cache
def help_of(*command: str) -> str:
    return output_of(BUILD / "bin/volery", *command, "--help")


def options_of(command: str) -> dict[str, Option]:
    """From version 2.5, CLI11 pads the names and wraps the help."""
    text = re.sub(r"\s*\n {20,}", "  ", help_of(command).partition("Examples:")[0])
    rows = re.findall(
        r"^ +(?:(-\w), *)?(--[\w-]+|[A-Z]+)( [A-Z][A-Zx=:,.]*(?= ))? +(.+)", text, re.M
    )
    return {
        name: Option(f"{short + ', ' if short else ''}{name}{value}", " ".join(words.split()))
        for short, name, value, words in rows
        if name != "--help"
    }


def table(options: list[Option]) -> str:
    code = r"(volery )?--[\w-]+|\w+=[\w=,]+|\S*#\S*|(?<= )\.\w+|(?<= )-(?= )"
    rows = (
        f"| `{form}` | {re.sub(code, lambda m: f'`{m[0]}`', words)}. |\n" for form, words in options
    )
    return "| option | meaning |\n| --- | --- |\n" + "".join(rows)


def shared_options(group: str) -> str:
    return table([options_of(WIDEST)[name] for name in SHARED[group].split()])


def command_entry(command: str) -> str:
    own, widest = options_of(command), options_of(WIDEST)
    takes = []
    for group, names in SHARED.items():
        lacks = [name for name in names.split() if own.get(name) != widest[name]]
        if len(lacks) == len(names.split()):
            continue
        own = {name: one for name, one in own.items() if name in lacks or name not in names.split()}
        but = f" (but not {' or '.join(f'`{name}`' for name in lacks)})" if lacks else ""
        takes.append(f"[{group.replace('-', ' ')}](#{group}){but}")

    summary = help_of(command).partition("\n")[0]
    examples = textwrap.dedent(help_of(command).partition("Examples:\n")[2]).strip()
    text = f"## volery {command}\n\n{summary}.\n\n{fenced('sh', examples)}\n\n"
    text += table(list(own.values())) + "\n"
    if takes:
        listed = " and ".join(filter(None, [", ".join(takes[:-1]), takes[-1]]))
        text += f"It also takes the options for {listed}.\n\n"
    return text


def commands() -> str:
    listed = re.findall(r"^  ([a-z]+)  +[A-Z]", help_of(), re.M)
    contents = " · ".join(f"[`{name}`](#volery-{name})" for name in listed)
    return f"{contents}\n\n" + "".join(map(command_entry, listed))
