"""Loads what `volery render` wrote into Blender, as birds that turn, bank and beat their wings.

    volery render falcon --skip 20 --seconds 10 -o 'f_####.ply'
    blender --python examples/blender_birds.py -- f_0000.ply

It also takes a .pc2 cache. That holds only places, so its birds fly level and beat evenly.
"""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Birds = dict[str, Array]

# Forward, left and up, for a bird 1 long. Each wing has a shoulder, a wrist and a tip.
BODY = [(0.5, 0, 0), (-0.25, 0, 0), (0.1, 0, -0.13), (-0.5, 0.13, 0), (-0.5, -0.13, 0)]
WING = [(0.2, 0.07, 0), (-0.14, 0.06, 0), (0.25, 0.36, 0), (-0.14, 0.36, 0), (-0.06, 0.95, 0)]
SHAPE = np.array(BODY + WING + [(x, -y, z) for x, y, z in WING])
HALF = [(0, 5, 1), (5, 6, 1), (0, 2, 5), (2, 6, 5), (2, 1, 6), (5, 7, 8), (5, 8, 6), (7, 9, 8)]
TAIL = [(1, 3, 4), (6, 3, 1), (11, 1, 4)]
FACES = np.array([*TAIL, *HALF, *[[i + 5 * (i >= 5) for i in face[::-1]] for face in HALF]])
BEATS_PER_SECOND = 5


def read_ply(path: Path) -> tuple[Birds, float]:
    header, records = path.read_bytes().split(b"end_header\n", 1)
    columns = re.findall(r"property (\w+) (\w+)", header.decode())
    table = np.frombuffer(records, [(name, f"<{kind[0]}4") for kind, name in columns])
    birds = {name: table[name] for _, name in columns}
    birds["position"] = np.column_stack([table[name] for name in ("x", "y", "z")])
    birds["velocity"] = np.column_stack([table[name] for name in ("vx", "vy", "vz")])
    return birds, float(re.findall(r"comment fps (\S+)", header.decode())[0])


def open_frames(first: Path) -> tuple[Callable[[int], Birds], int, float]:
    before, digits, after = re.findall(r"(.*?)(0{2,})(\D*)$", first.name)[0]

    def path(frame: int) -> Path:
        return first.with_name(f"{before}{frame:0{len(digits)}}{after}")

    count = 1
    while path(count).exists():
        count += 1
    return lambda frame: read_ply(path(frame))[0], count, read_ply(first)[1]


def open_cache(path: Path) -> tuple[Callable[[int], Birds], int, float]:
    base, fps = read_ply(path.with_suffix(".base.ply"))
    places = np.memmap(path, "<f4", "r", offset=32).reshape(-1, len(base["id"]), 3)

    def birds_at(frame: int) -> Birds:
        near = places[max(frame - 1, 0) : frame + 2]
        moves = np.diff(near, axis=0) if len(near) > 1 else base["velocity"][None]
        # The shorter of the moves before and after: the other may cross a wrapped world.
        shorter = np.linalg.norm(moves, axis=2).argmin(axis=0)
        return base | {
            "position": places[frame],
            "velocity": moves[shorter, np.arange(len(shorter))],
            "bank": np.zeros_like(base["bank"]),
            "flapping": np.ones_like(base["flapping"]),
            "wing_phase": base["wing_phase"] + BEATS_PER_SECOND * frame / fps,
        }

    return birds_at, len(places), fps


def unit(vectors: Array, fallback: tuple[int, int, int]) -> Array:
    lengths = np.linalg.norm(vectors.astype(float), axis=1, keepdims=True)
    return np.where(lengths > 0, vectors / np.maximum(lengths, 1e-30), fallback)


def corners_of(birds: Birds) -> Array:
    forward = unit(birds["velocity"], (1, 0, 0))
    level = unit(np.cross((0, 0, 1), forward), (0, 1, 0))
    bank = birds["bank"][:, None]
    left = level * np.cos(bank) + np.cross(forward, level) * np.sin(bank)
    axes = np.stack([forward, left, np.cross(forward, left)], axis=1)

    # The tip follows the wrist, like the end of a whip.
    out = np.abs(SHAPE[:, 1]) * (np.abs(SHAPE[:, 1]) > 0.2)
    beat = np.sin(2 * np.pi * (birds["wing_phase"][:, None] - 0.1 * out))
    raised = (0.1 + 0.8 * birds["flapping"][:, None] * beat) * (out > 0)
    posed = np.tile(SHAPE, (len(forward), 1, 1))
    posed[:, :, 1] *= np.cos(raised)
    posed[:, :, 2] += out * np.sin(raised)
    corners: Array = birds["position"][:, None] + birds["size"][:, None, None] * (posed @ axes)
    return corners.reshape(-1, 3)


def load_birds(path: Path) -> Any:
    """Adds one object for the whole flock, which takes its pose anew at each frame."""
    birds_at, count, fps = (open_cache if path.suffix.lower() == ".pc2" else open_frames)(path)
    scene = bpy.context.scene
    mesh = bpy.data.meshes.new("Birds")
    flock = bpy.data.objects.new("Birds", mesh)
    scene.collection.objects.link(flock)
    scene.frame_start, scene.frame_end = 0, count - 1
    scene.render.fps = max(round(fps), 1)
    scene.render.fps_base = scene.render.fps / fps
    scene.render.use_lock_interface = True  # as Blender asks of a handler that changes data

    def pose(*_: object) -> None:
        corners = corners_of(birds_at(min(max(scene.frame_current, 0), count - 1)))
        if len(corners) != len(mesh.vertices):
            faces = FACES + np.arange(0, len(corners), len(SHAPE))[:, None, None]
            mesh.clear_geometry()
            mesh.from_pydata(corners.tolist(), [], faces.reshape(-1, 3).tolist())
        mesh.vertices.foreach_set("co", corners.ravel())
        mesh.update()

    bpy.app.handlers.frame_change_pre.append(pose)
    scene.frame_set(0)
    return flock


if __name__ == "__main__":
    load_birds(Path(sys.argv[-1]).resolve())
