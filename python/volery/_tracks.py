"""The positions of animals over time."""

import functools
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arrays, _jobs, _native, _options, _rows
from ._options import Path


class Tracks:
    """One group of animals over time, from read_tracks() or World.record(). It never changes.

    Its repr says what was read. Each array is a new copy, with the animals in the order of ids()
    and NaN where one was not seen. np.asarray(tracks) gives positions().
    """

    def __init__(self, native: _native.Tracks, files: Sequence[bytes] = ()) -> None:
        self._native = native
        self._files = [os.path.abspath(file) for file in files]

    @property
    def animal_count(self) -> int:
        """The number of animals, in all frames together."""
        return self._native.animal_count()

    @property
    def frame_count(self) -> int:
        """The number of frames. One may have no animals."""
        return self._native.frame_count()

    @property
    def dimensions(self) -> int:
        """The number of dimensions: 2 or 3."""
        return self._native.dimensions()

    @property
    def gap_count(self) -> int:
        """How many stretches of frames lack an animal."""
        return self._native.gap_count()

    @property
    def is_timed(self) -> bool:
        """Whether times are seconds. If not, they count frames, and velocities are per frame."""
        return self._native.is_timed()

    @property
    def length_unit(self) -> str | None:
        """The unit of length, such as "cm", if the file names one and `scale` was not used."""
        return self._native.length_unit() or None

    def notes(self) -> list[str]:
        """What was decided, left out or missing as the tracks were read."""
        return [_jobs.reworded(note) for note in self._native.notes()]

    def ids(self) -> NDArray[np.uint32]:
        """The animals' ids, sorted."""
        return np.frombuffer(self._native.ids(), np.uint32)

    def names(self) -> NDArray[np.str_]:
        """What the file calls each animal."""
        return np.array([self._native.animal_name(one) for one in self.ids().tolist()], str)

    def steps(self) -> NDArray[np.int64]:
        """The file's own number for each frame."""
        return self._column("steps", np.int64).copy()

    def times(self) -> NDArray[np.float64]:
        """The time of each frame: in seconds if `is_timed`, and else in frames."""
        return self._column("times", np.float64).copy()

    def positions(self) -> NDArray[np.float32]:
        """The animals' positions, of the shape (frames, animals, dimensions)."""
        return self._by_frame("positions")

    def velocities(self) -> NDArray[np.float32]:
        """Velocities, shaped like positions(): the file's, or else from each frame to the next."""
        return self._by_frame("velocities")

    def table(self) -> NDArray[np.void]:
        """A row for each animal in each frame that has it, with the columns of `volery run -o`."""
        counts = self._column("counts", np.int64)
        species = np.array(self._rows["species_names"], str)
        columns: dict[str, _arrays.Array] = {
            "step": self.steps().repeat(counts),
            "time": self.times().repeat(counts),
            "id": self._column("ids", np.uint32),
            "species": species[self._column("species", np.uint8)],
        }
        for prefix, name in [("", "positions"), ("v", "velocities")]:
            for axis, numbers in zip("xyz", self._vectors(name).T, strict=False):
                columns[prefix + axis] = numbers
        return _rows.table_of(columns)

    def save(self, output: Path) -> None:
        """Writes a .csv table or a .npy array, as `volery run -o` does."""
        files = {"--output": _jobs.file_name(output), "inputs": self._files}
        _jobs.run(_native.save_tracks, {"tracks": self._native, **files})

    @functools.cached_property
    def _rows(self) -> dict[str, Any]:
        return self._native.rows()

    def _column(self, name: str, dtype: DTypeLike) -> _arrays.Array:
        return np.frombuffer(self._rows[name], dtype)

    def _vectors(self, name: str) -> _arrays.Array:
        return self._column(name, np.float32).reshape(-1, self.dimensions)

    def _by_frame(self, name: str) -> NDArray[np.float32]:
        ids = self.ids()
        array = np.full((self.frame_count, len(ids), self.dimensions), np.nan, np.float32)
        frames = np.arange(self.frame_count).repeat(self._column("counts", np.int64))
        array[frames, np.searchsorted(ids, self._column("ids", np.uint32))] = self._vectors(name)
        return array

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> _arrays.Array:
        if copy is False:
            raise ValueError("the positions of tracks are always copied")
        return np.asarray(self.positions(), dtype)

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name != "_rows"}
        return state | {"_native": self._native.state()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_native.tracks_from_state(state["_native"]))

    def __repr__(self) -> str:
        return f"<volery.Tracks {self._native.summary()}>"


TrackSource: TypeAlias = Tracks | Path | Sequence[Tracks | Path] | ArrayLike


def read_tracks(
    source: Path | Sequence[Path] | ArrayLike,
    velocities: ArrayLike | None = None,
    *,
    part: str | None = None,
    likelihood: float | None = None,
    columns: Mapping[str, str | int | None] | str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    dates: Literal["dmy", "mdy"] | None = None,
    fps: float | None = None,
    scale: float = 1,
    smooth: int = 1,
    wrap_size: ArrayLike | None = None,
) -> Tracks:
    """Tracks from a file, from files of one animal each, or from an array of frames.

    An array has the shape (frames, animals, 2 or 3), with NaN or a mask for a gap; `velocities`
    may go with it. The other arguments are the options of `volery measure`. `columns` gives roles
    their headings or numbers from 1, as {"id": "track", "x": 3} or as "id=track,x=3". `wrap_size`
    is the size of a world whose edges wrap. Each note on a file is a warning.
    """
    lengths = None if wrap_size is None else _arrays.numbers("wrap_size", wrap_size).ravel()
    if lengths is not None and (len(lengths) not in (2, 3) or not (lengths > 0).all()):
        raise ValueError(f"wrap_size is {wrap_size!r}; it must be 2 or 3 lengths above 0")
    options = {
        "fps": _options.number("fps", fps, 1e-9, 1e9),
        "scale": _options.number("scale", scale, 1e-9, 1e9),
        "smooth": _options.whole("smooth", smooth, 1, 999_999),
        "wrap_size": None if lengths is None else [*np.minimum(lengths, 1e30).tolist(), 0][:3],
    }
    of_tables = {
        "part": _options.text("part", part),
        "likelihood": _options.number("likelihood", likelihood, 0, 1),
        "columns": _roles(columns),
        "decimal_mark": _options.choice("decimal", decimal, {"point": ".", "comma": ","}),
        "day_first": _options.choice("dates", dates, {"dmy": True, "mdy": False}),
    }
    paths = _paths_in(source)
    if paths is None:
        if any(value is not None for value in of_tables.values()):
            raise ValueError("part, likelihood, columns, decimal and dates are for tables in files")
        return _read_array(source, velocities, options)
    if velocities is not None:
        raise ValueError("velocities go with an array of positions, not with a file")
    recordings = _read_files(paths, options | of_tables)
    if len(recordings) != 1:
        raise ValueError(
            f"these files are {len(recordings)} recordings, not one animal each; read each apart"
        )
    return recordings[0]


def recordings_in(given: TrackSource) -> list[Tracks]:
    """Reads whatever is not yet Tracks, with no options."""
    if isinstance(given, Tracks):
        return [given]
    if (paths := _paths_in(given)) is not None:
        return _read_files(paths, {})
    if isinstance(given, list | tuple) and any(isinstance(one, Tracks) for one in given):
        return [tracks for one in given for tracks in recordings_in(one)]
    return [_read_array(given, None, {})]


def one_recording(given: TrackSource) -> Tracks:
    recordings = recordings_in(given)
    if len(recordings) != 1:
        raise ValueError(f"the tracks are {len(recordings)} recordings; give one")
    return recordings[0]


def _roles(columns: Mapping[str, str | int | None] | str | None) -> dict[str, str] | None:
    if isinstance(columns, str):
        pairs = [pair.partition("=") for pair in columns.split(",")]
        if not all(sign for _, sign, _ in pairs):
            raise ValueError(f'columns is {columns!r}; it must be like "id=track,x=3"')
        columns = {role.strip(): name.strip() for role, _, name in pairs}
    if columns is None:
        return None
    return {str(role): "" if name is None else str(name) for role, name in dict(columns).items()}


def _paths_in(source: Any) -> list[bytes] | None:
    items = source if isinstance(source, list | tuple) else [source]
    if not items or not all(isinstance(item, str | os.PathLike) for item in items):
        return None
    for path in items:
        os.stat(path)  # for Python's own FileNotFoundError
    return [os.fsencode(path) for path in items]


def _read_files(paths: list[bytes], options: Mapping[str, object]) -> list[Tracks]:
    recordings = _jobs.run(_native.read_track_files, {"paths": paths, **options})
    _jobs.warn(note for native in recordings for note in native.notes())
    return [Tracks(native, paths) for native in recordings]


def _read_array(given: Any, velocities: ArrayLike | None, options: Mapping[str, object]) -> Tracks:
    positions = _frames("positions", given)
    moves = None if velocities is None else _frames("velocities", velocities)
    if moves is not None and moves.shape != positions.shape:
        raise ValueError(f"velocities has the shape {moves.shape}; it must be {positions.shape}")
    arrays = {"positions": positions, "velocities": moves, "shape": positions.shape}
    return Tracks(_jobs.run(_native.read_track_array, {**arrays, **options}))


def _frames(name: str, given: ArrayLike) -> _arrays.Array:
    wide = _arrays.numbers(name, given, np.float64)
    if wide.ndim != 3 or wide.shape[2] not in (2, 3):
        raise ValueError(f"{name} has the shape {wide.shape}; it must be (frames, animals, 2 or 3)")
    # A number past the range of 32 bits is a mistake to be refused, and no gap.
    np.clip(wide, -1e38, 1e38, out=wide, where=np.isfinite(wide))
    return wide.astype(np.float32)
