"""A flocking simulator.

>>> world = volery.World("classic", {"flock.count": 500})
>>> world.step(600)
>>> world.positions().shape
(500, 2)
"""

from . import _native
from ._measure import measure
from ._scenes import scene_names
from ._world import World

__all__ = ["World", "measure", "scene_names"]
__version__: str = _native.VERSION

# A pickle names this module, and so outlives a move of the private ones.
World.__module__ = __name__
