"""What the generators of the reference share."""

import os
import re
import subprocess
import textwrap
from collections.abc import Iterable
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("VOLERY_BUILD", PROJECT / "build"))

# Code that a comment leaves unmarked: a span that is marked, a call, a C name or a literal.
CODE = re.compile(r'`[^`]*`|\b[\w.]+\(\)|\bvolery_\w+|\{"[^}]*\}|"[\w.]*"')


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, encoding="utf-8")


def fenced(language: str, code: str) -> str:
    return f"```{language}\n{code}\n```"


def prose(comment: str, language: str) -> str:
    """A doc comment as Markdown. An indented paragraph is an example."""
    return "\n\n".join(
        fenced(language, textwrap.dedent(paragraph))
        if paragraph.startswith("  ")
        else CODE.sub(lambda code: f"`{code[0].strip('`')}`", paragraph)
        for paragraph in comment.split("\n\n")
    )


def entry(level: int, name: str, language: str, code: str, comment: str) -> str:
    if not comment:
        raise SystemExit(f"{name} is public, so it needs a doc comment")
    return f"{'#' * level} `{name}`\n\n{fenced(language, code)}\n\n{prose(comment, language)}\n\n"


def index(names: Iterable[str], owner: str = "") -> str:
    """A line of links to the entries of these names."""
    links = []
    anchors: list[str] = []
    for name in names:
        anchor = (owner + name).lower()
        # As GitHub tells `fit` from `Fit`.
        number = f"-{anchors.count(anchor)}" if anchor in anchors else ""
        anchors.append(anchor)
        links.append(f"[`{name}`](#{anchor}{number})")
    return " · ".join(links) + "\n\n"
