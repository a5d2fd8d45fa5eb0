"""What `volery fit` does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from . import _jobs, _native, _options, _rows, _sources, _tracks
from ._jobs import Progress
from ._options import Path, Style
from ._scenes import Settings
from ._sources import Scene
from ._tracks import TrackSource


@dataclass(frozen=True, eq=False)
class Fit:
    """What fit() found, under the names of `volery fit --json`.

    `best`, `interval` (of 95%) and `verdict` go by key. `scene` is TOML text with the best values.
    `traits` is a table that lays the tracks beside free flights of that scene.

    `misfit` says how far the tracks lie from such flights, which themselves score about 1, and
    `explains_tracks` whether that is within chance. `tracker_noise` is the standard deviation of a
    position on each axis, and `positions` counts those that were used.
    """

    best: dict[str, float]
    interval: dict[str, tuple[float, float]]
    verdict: dict[str, str]
    tracker_noise: float
    misfit: float
    explains_tracks: bool
    positions: int
    traits: NDArray[np.void] = field(repr=False)
    scene: str = field(repr=False)

    def table(self) -> NDArray[np.void]:
        """A row for each key, with the fields key, best, low, high and verdict."""
        rows = [
            (key, best, *self.interval[key], self.verdict[key]) for key, best in self.best.items()
        ]
        return _rows.table_of_rows(["key", "best", "low", "high", "verdict"], rows)


def fit(
    scene: Scene,
    tracks: TrackSource,
    vary: Mapping[str, Sequence[float] | str],
    settings: Settings | None = None,
    *,
    seed: int | None = None,
    output: Path | None = None,
    plot: Path | None = None,
    style: Style | None = None,
    reach: float | None = None,
    cells: int | None = None,
    min_samples: int | None = None,
    y_up: bool = False,
    mirror: bool = False,
    threads: int = 0,
    device: str = "cpu",
    progress: Progress | None = None,
) -> Fit:
    """Finds the values of a scene's keys that best explain the tracks.

    `vary` gives each key its range, as {"flock.alignment": (0, 3)}. `output` is a .toml file for
    the fitted scene. `plot` is a figure of the tracks against a flight of it, whose maps take the
    arguments of maps(). A key that the tracks do not settle is told in a warning.
    """
    if not isinstance(vary, Mapping) or not vary:
        raise TypeError("vary must be a dict such as {'flock.alignment': (0, 3)}")
    ranges = [f"{key}={_range(key, ends)}" for key, ends in vary.items()]
    arguments = _options.figure(plot, style) | _options.map_cells(
        reach, cells, min_samples, y_up, mirror
    )
    arguments |= _sources.arguments(scene, settings, seed, tracks=_tracks.recordings_in(tracks))
    arguments |= {
        "vary": ranges,
        "--output": _jobs.file_name(output),
        "threads": _options.threads(threads),
        "device": _options.text("device", device),
    }
    found = _jobs.run(_native.fit, arguments, progress)
    keys, traits = found.pop("keys"), found.pop("traits")
    return Fit(
        best={key: best for key, best, *_ in keys},
        interval={key: (low, high) for key, _, low, high, _ in keys},
        verdict={key: verdict for key, *_, verdict in keys},
        traits=_rows.table_of_rows(["trait", "tracks", "flown", "spread"], traits),
        **found,
    )


def _range(key: str, ends: Sequence[float] | str) -> str:
    if isinstance(ends, str):
        return ends
    if np.shape(ends) != (2,):
        raise ValueError(f"vary gives {key} {ends!r}; it must be a range, (low, high)")
    return f"{float(ends[0])!r}:{float(ends[1])!r}"
