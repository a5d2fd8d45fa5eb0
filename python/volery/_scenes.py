"""Scenes and their keys, in the forms that the engine takes."""

import numbers
import os
from collections.abc import Mapping
from typing import TypeAlias

import numpy as np

from . import _arrays, _native

Settings: TypeAlias = Mapping[str, object]
Value: TypeAlias = bool | float | str | list["Value"] | _arrays.Array


def scene_names() -> list[str]:
    """The names of the built-in scenes, the default first."""
    return _native.scene_names()


def toml_of(scene: str | os.PathLike[str]) -> str:
    """As on the command line, a built-in name wins over a file of that name."""
    path = os.fsencode(scene)
    if isinstance(scene, str):
        if not scene:
            return ""
        if scene in scene_names():
            return _native.built_in_scene(path)
        if not os.path.exists(scene):
            if "\n" in scene or ("=" in scene and not scene.endswith(".toml")):
                raise ValueError("the scene is no name or file; World.from_toml() takes TOML text")
            if "." not in scene and "/" not in scene:
                return _native.built_in_scene(path)
    os.stat(scene)  # for Python's own FileNotFoundError
    return _native.read_scene_file(path)


def flatten(settings: Settings, prefix: str = "") -> dict[str, Value]:
    if not isinstance(settings, Mapping):
        raise TypeError(
            f"settings must be a dict such as {{'flock.count': 500}}, not {type(settings).__name__}"
        )
    flat: dict[str, Value] = {}
    for name, value in settings.items():
        key = f"{prefix}{name}"
        if isinstance(value, Mapping):
            # An empty list is the engine's form of an empty table.
            flat.update(flatten(value, f"{key}.") or {key: []})
        else:
            flat[key] = plain(key, value)
    return flat


def overrides(settings: Settings | None, seed: int | None) -> dict[str, Value]:
    keys = {} if settings is None else flatten(settings)
    return keys if seed is None else keys | flatten({"seed": seed})


def plain(key: str, value: object) -> Value:
    if isinstance(value, np.ndarray) and value.ndim == 2 and value.size > 0:
        return _arrays.numbers(key, value)
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, bool | str):
        return value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, numbers.Real):
        return float(value)
    if isinstance(value, list | tuple):
        return [plain(key, item) for item in value]
    raise TypeError(f"{key} must be a number, bool, str or list, not {type(value).__name__}")
