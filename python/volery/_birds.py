"""The part of a World that reads and changes its birds, as arrays in id order."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native, _rows
from ._locks import Locked


class Birds(Locked):
    _handle: _native.Handle

    @property
    def bird_count(self) -> int:
        """The number of birds, of all species."""
        with self._lock:
            return self._handle.bird_count()

    @property
    def dimensions(self) -> int:
        """The number of dimensions: 2 or 3."""
        with self._lock:
            return self._handle.dimensions()

    def positions(self) -> NDArray[np.float32]:
        """The birds' positions, of the shape (birds, dimensions)."""
        with self._lock:
            return np.frombuffer(self._handle.positions(), np.float32).reshape(-1, self.dimensions)

    def velocities(self) -> NDArray[np.float32]:
        """The birds' velocities in length/s, of the shape (birds, dimensions)."""
        with self._lock:
            return np.frombuffer(self._handle.velocities(), np.float32).reshape(-1, self.dimensions)

    def ids(self) -> NDArray[np.uint32]:
        """The birds' ids, sorted, so `np.searchsorted(world.ids(), ids)` finds their rows."""
        with self._lock:
            return np.frombuffer(self._handle.ids(), np.uint32)

    def species(self) -> NDArray[np.str_]:
        """The name of each bird's species."""
        with self._lock:
            names: NDArray[np.str_] = np.array(self._handle.species_names())
            return names[np.frombuffer(self._handle.species(), np.uint8)]

    def birds_near(self, point: ArrayLike, radius: float) -> NDArray[np.uint32]:
        """The ids of the birds no farther than `radius`, also across a wrapped edge."""
        with self._lock:
            center = _arrays.point("point", point, self.dimensions)
            return np.frombuffer(self._handle.birds_near(center, radius), np.uint32)

    def transforms(
        self, *, species: str | None = None, lag: float = 0, up: Literal["y", "z"] = "z"
    ) -> NDArray[np.float32]:
        """A matrix for each bird of the species, or of all, of the shape (birds, 4, 4).

        `matrix @ point` turns, banks and places a model as its bird was `lag` seconds ago, from 0
        to dt. With z up, the model faces +x. With y up, as in glTF, it faces +z, and the world's
        (x, y, z) becomes (x, z, -y). In memory each matrix lies column by column.
        """
        if up not in ("y", "z"):
            raise ValueError(f'up is {up!r}; it must be "y" or "z"')
        with self._lock:
            numbers = self._handle.transforms(species or "", lag, up == "y")
        return np.frombuffer(numbers, np.float32).reshape(-1, 4, 4).transpose(0, 2, 1)

    def poses(self, *, species: str | None = None, lag: float = 0) -> NDArray[np.void]:
        """What animation needs, for the same birds and moment as transforms().

        The array has the fields id; state: "flying", "perched", or for a hunter "attacking" or
        "resting"; phase, of the wings' or the tail's beat, from 0 to 1; flapping, the beat's
        strength, from 0 to 1; and bank, in radians with the right wing down.
        """
        with self._lock:
            return _rows.poses(self._handle.poses(species or "", lag))

    def neighbors(self) -> tuple[NDArray[np.int64], NDArray[np.uint32]]:
        """Whom birds heed, as (starts, ids). Row i heeds `ids[starts[i] : starts[i + 1]]`."""
        with self._lock:
            starts, ids = self._handle.neighbors()
        return np.frombuffer(starts, np.uint32).astype(np.int64), np.frombuffer(ids, np.uint32)

    def memory(self, name: str) -> NDArray[np.float32]:
        """A memory of the birds' rules, of the shape (birds,) or for a vector (birds, dimensions).

        It is NaN for a bird whose rule has no such memory.
        """
        with self._lock:
            numbers, columns = self._handle.memory(name)
        values = np.frombuffer(numbers, np.float32)
        return values if columns == 1 else values.reshape(-1, columns)

    def set_birds(self, positions: ArrayLike, velocities: ArrayLike | None = None) -> None:
        """Replaces all birds by ones of "flock", with ids from 0. Missing velocities are drawn."""
        with self._lock:
            birds = _arrays.birds(positions, velocities, self.dimensions)
            self._handle.set_birds(len(birds[0]), *birds)

    def add_birds(
        self, positions: ArrayLike, velocities: ArrayLike | None = None, *, species: str = "flock"
    ) -> NDArray[np.uint32]:
        """Adds birds, and returns their new ids. Missing velocities are drawn from the seed."""
        with self._lock:
            birds = _arrays.birds(positions, velocities, self.dimensions)
            first = self._handle.add_birds(species, len(birds[0]), *birds)
        return np.arange(first, first + len(birds[0]), dtype=np.uint32)

    def remove_birds(self, ids: ArrayLike) -> None:
        """Removes these birds. The others keep their ids."""
        leaving = _arrays.ids(ids)
        with self._lock:
            self._handle.remove_birds(len(leaving), leaving)

    def place_birds(
        self, ids: ArrayLike, positions: ArrayLike, velocities: ArrayLike | None = None
    ) -> None:
        """Moves birds, which keep their ids, memories and, unless given others, velocities."""
        placed = _arrays.ids(ids)
        with self._lock:
            birds = _arrays.birds(positions, velocities, self.dimensions, count=len(placed))
            self._handle.place_birds(len(placed), placed, *birds)

    def steer(self, forces: ArrayLike, *, ids: ArrayLike | None = None) -> None:
        """Gives these birds, or all, a force in length/s^2 for the next step only.

        `forces` is a row for each bird, or one force for them all. It is added to a bird's own
        forces, and the model limits the sum, by max_force where it has one.
        """
        chosen = None if ids is None else _arrays.ids(ids)
        with self._lock:
            count = self.bird_count if chosen is None else len(chosen)
            if np.shape(forces) == (self.dimensions,):
                forces = np.broadcast_to(forces, (count, self.dimensions))
            rows = _arrays.points("forces", forces, self.dimensions, count)
            self._handle.steer(count, chosen, rows)
