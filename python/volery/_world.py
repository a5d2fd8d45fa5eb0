import builtins
import operator
import os
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _jobs, _native, _notebook, _options, _rows, _scenes, _tracks
from ._birds import Birds
from ._scenes import Settings
from ._tracks import Tracks, TrackSource

_Self = TypeVar("_Self", bound="World")
_Bytes = bytes | bytearray | memoryview
_DEFAULT_SCENE = _scenes.scene_names()[0]
_TAKE_BYTES = 2**20  # writing so much slows a world by a twentieth of a second in all


class World(Birds):
    """A running simulation: a scene, its birds and its clock.

    `scene` is a built-in name, a scene or take in a TOML file, or "" for the defaults. `settings`,
    such as {"flock.count": 500}, and `seed` override its keys. `threads` (0: all cores), `device`
    ("cpu" or "gpu") and `simd` (a vector target) never change a flight. The world keeps a take of
    its changes until they fill `max_take_bytes`; 0 keeps none.

    Each array that a world returns is a copy, with the birds in id order. A refused change raises
    ValueError or TypeError, and leaves the world as it was. Threads may share a world: their calls
    take turns.
    """

    def __init__(
        self,
        scene: str | os.PathLike[str] = _DEFAULT_SCENE,
        settings: Settings | None = None,
        *,
        seed: int | None = None,
        threads: int = 0,
        device: str = "cpu",
        simd: str | None = None,
        max_take_bytes: int = _TAKE_BYTES,
    ) -> None:
        host = _host(threads, device, simd, max_take_bytes)
        self._open(_scenes.toml_of(scene), os.fsencode(scene), settings, seed, host)

    @classmethod
    def from_toml(
        cls: type[_Self],
        text: str,
        settings: Settings | None = None,
        *,
        seed: int | None = None,
        threads: int = 0,
        device: str = "cpu",
        simd: str | None = None,
        max_take_bytes: int = _TAKE_BYTES,
    ) -> _Self:
        """A world from the text of a scene or take. "" leaves every key at its default."""
        world = cls.__new__(cls)
        world._open(text, b"scene", settings, seed, _host(threads, device, simd, max_take_bytes))
        return world

    @classmethod
    def from_tracks(
        cls: type[_Self],
        tracks: TrackSource,
        scene: str | os.PathLike[str] = _DEFAULT_SCENE,
        settings: Settings | None = None,
        *,
        frame: int = 0,
        seed: int | None = None,
        threads: int = 0,
        device: str = "cpu",
        simd: str | None = None,
        max_take_bytes: int = _TAKE_BYTES,
    ) -> _Self:
        """A world whose birds start as in that frame of the tracks, as with `volery run --from`."""
        world = cls.__new__(cls)
        host = _host(threads, device, simd, max_take_bytes)
        start = _tracks.one_recording(tracks)._native, _options.whole("frame", frame, 0) or 0
        with _jobs.rewording():
            world._open(_scenes.toml_of(scene), os.fsencode(scene), settings, seed, host, start)
        return world

    @classmethod
    def from_snapshot(
        cls: type[_Self],
        snapshot: _Bytes,
        *,
        threads: int = 0,
        device: str = "cpu",
        simd: str | None = None,
    ) -> _Self:
        """A world from the bytes of save(), or of a file that `volery run --save` wrote."""
        world = cls.__new__(cls)
        host = _host(threads, device, simd)
        world._attach(_native.from_snapshot(memoryview(snapshot), host), host)
        return world

    def _open(
        self,
        toml: str,
        source: bytes,
        settings: Settings | None,
        seed: int | None,
        host: dict[str, Any],
        start: tuple[_native.Tracks | None, int] = (None, 0),
    ) -> None:
        keys = _scenes.overrides(settings, seed)
        notes: list[str] = []
        self._attach(_native.from_toml(toml, source, keys, host, *start, notes), host)
        _jobs.warn(notes)

    def _attach(self, handle: _native.Handle, host: dict[str, Any]) -> None:
        self._handle = handle
        self._threads = host["threads"]
        self._device = host["device"]
        self._make_lock()
        self._told: builtins.set[str] = set()
        _warn_of_other_arithmetic(handle)
        self._warn_of_notes()

    def _warn_of_notes(self) -> None:
        self._steps_until_notes = _native.STEPS_BETWEEN_NOTES
        for topic, text in self._handle.notes().items():
            if topic not in self._told:
                self._told.add(topic)
                _jobs.warn([text])

    def step(self, steps: int = 1) -> None:
        """Takes so many steps, each of the scene's dt. It releases the GIL, and Ctrl-C ends it."""
        left = operator.index(steps)
        if left < 0:
            raise ValueError(f"steps is {left}; it must be 0 or more")
        with self._lock:
            self._fly(left, None)

    def _fly(self, left: int, recorder: _native.Recorder | None) -> None:
        self._handle.begin_steps(min(left, 2**62))
        self._steps_until_notes -= left
        while left > 0:
            left -= self._handle.step_slice(left, recorder)
        if self._steps_until_notes <= 0:
            self._warn_of_notes()

    def record(self, steps: int | None = None, *, every: int = 1) -> Tracks:
        """Takes steps, and returns the tracks: the present state, and one each `every` steps.

        With no `steps` it flies to the scene's key "steps", which is where a take ends. If Ctrl-C
        or an error ends it early, the exception's attribute `tracks` holds the frames so far.
        """
        with self._lock:
            left = _options.whole("steps", steps, 0)
            if left is None:
                left = max(self.get("steps") - self.steps_taken, 0)
            with _jobs.rewording():
                recorder = _native.Recorder(
                    self._handle, left, _options.whole("every", every, 1) or 1
                )
            try:
                self._fly(left, recorder)
            except BaseException as error:
                vars(error)["tracks"] = Tracks(recorder.finish())
                raise
        return Tracks(recorder.finish())

    def set(self, settings: Settings, *, over: float = 0, ease: str = "linear") -> None:
        """Sets keys. One with a new name, such as "fields.player.position", creates its table.

        Numbers, points and colors glide there in `over` seconds of flight, with an `ease` of
        "linear" or "smooth".
        """
        with self._lock:
            self._handle.set(_scenes.flatten(settings), over, ease)
            self._steps_until_notes = 0

    def remove(self, name: str) -> None:
        """Removes a named table, such as "fields.player", or resets a key to its default."""
        with self._lock:
            self._handle.remove(name)

    def move(self, name: str, position: ArrayLike) -> None:
        """Moves "fields.NAME" or "obstacles.NAME". A capsule's other end follows."""
        with self._lock:
            self._handle.move(name, _arrays.point("position", position, self.dimensions))

    def save(self) -> bytes:
        """A snapshot of the whole state, which any platform can restore."""
        with self._lock:
            return self._handle.save()

    def restore(self, snapshot: _Bytes) -> None:
        """Replaces the world's state with a snapshot's."""
        with self._lock:
            self._handle.restore(memoryview(snapshot))
            _warn_of_other_arithmetic(self._handle)

    @property
    def size(self) -> tuple[float, ...]:
        """The world's lengths along its axes, from the low corner that is "world.origin"."""
        with self._lock:
            return self._handle.size()[: self.dimensions]

    @property
    def steps_taken(self) -> int:
        """The number of steps since the start of the flight."""
        with self._lock:
            return self._handle.steps_taken()

    @property
    def seconds(self) -> float:
        """The seconds of flight so far: the sum of every step's dt."""
        with self._lock:
            return self._handle.seconds()

    def get(self, key: str) -> Any:
        """One key as it stands now, in a form that set() takes. An unset optional one is None."""
        with self._lock:
            value = self._handle.get(key)
        if isinstance(value, tuple):
            return np.frombuffer(value[0], np.float32).reshape(-1, value[1])
        return value

    def outcomes(self) -> NDArray[np.void]:
        """What happened in all steps of the last step() call, ordered by step, id and kind.

        The array has the fields step, time, kind, id, other, x, y and z. The kind is "attack" when
        the hunter `id` begins to chase `other`, "strike" when it reaches it, and "catch" when that
        removes the prey; "land" and "take_off" are of a bird and a perch. The step, time and
        position of `id` are as that step began, and z is 0 in 2D. Raises ValueError if several
        steps had more than a million outcomes in all.
        """
        with self._lock:
            return _rows.outcomes(self._handle.outcomes())

    def measures(self) -> dict[str, float]:
        """The measures that `volery run` prints, by name. One that is undefined is NaN."""
        with self._lock:
            return self._handle.measures()

    def notes(self) -> list[str]:
        """What keeps the flight, as it stands, from being what its scene asks for.

        Each cause is also given once as a warning: as the world is made, in the step() call after a
        set(), and after every 1,024 steps.
        """
        with self._lock:
            return list(self._handle.notes().values())

    def hash(self) -> str:
        """A hash of ids, positions and velocities, as 16 hex digits; the same on every platform."""
        with self._lock:
            return f"{self._handle.hash():016x}"

    def scene_text(self) -> str:
        """Every key as it stands now, as TOML, without birds or events."""
        with self._lock:
            return self._handle.scene_text()

    def take_text(self) -> str:
        """A take: a scene that replays the flight so far, with every change that was made to it.

        World.from_toml(), `volery run`, render() and the page open it. A world that began as a
        snapshot has none. If the take has ended early, as when it is full, a warning says where.
        """
        with self._lock:
            text = self._handle.take_text()
        if text.startswith("# This take ends"):
            ending = text[2 : text.index("\n")]
            _jobs.warn([ending.replace("is full.", "is full; max_take_bytes gives it more room.")])
        return text

    def __getstate__(self) -> dict[str, Any]:
        own = ("_handle", "_lock", "_threads", "_device", "_told", "_steps_until_notes")
        attributes = {name: value for name, value in vars(self).items() if name not in own}
        return {
            "snapshot": self.save(),
            "threads": self._threads,
            "device": self._device,
            "attributes": attributes,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state["attributes"])
        host = _host(state["threads"], state.get("device", "cpu"))
        self._attach(_native.from_snapshot(memoryview(state["snapshot"]), host), host)

    def __repr__(self) -> str:
        with self._lock:
            birds = "1 bird" if self.bird_count == 1 else f"{self.bird_count} birds"
            return f"<volery.World: {birds} in {self.dimensions}D, step {self.steps_taken}>"

    def _repr_html_(self) -> str:
        with self._lock:
            return _notebook.frame(self._handle, repr(self))


def _host(
    threads: int, device: str, simd: str | None = None, max_take_bytes: int = _TAKE_BYTES
) -> dict[str, Any]:
    return {
        "threads": _options.threads(threads),
        "device": _options.text("device", device),
        "simd": _options.text("simd", simd),
        "max_take_bytes": _options.whole("max_take_bytes", max_take_bytes, 0),
    }


def _warn_of_other_arithmetic(world: _native.Handle) -> None:
    if world.arithmetic() != _native.ARITHMETIC:
        note = (
            f"this world was written with arithmetic {world.arithmetic()} and this release has "
            f"{_native.ARITHMETIC}, so the flight may differ"
        )
        _jobs.warn([note])
