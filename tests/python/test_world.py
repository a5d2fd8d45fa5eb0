import copy
import gc
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import volery

INERT = {"flock": {"separation": 0, "alignment": 0, "cohesion": 0, "min_speed": 0}, "dt": 0.5}


def test_arrays_outlive_steps_and_the_world():
    world = volery.World("classic")
    arrays = [world.positions(), world.velocities(), world.ids()]
    copies = [array.copy() for array in arrays]
    assert [(array.shape, array.dtype) for array in arrays] == [
        ((150, 2), np.float32),
        ((150, 2), np.float32),
        ((150,), np.uint32),
    ]
    world.set({"flock.count": 5000})
    world.step(2)
    assert not np.array_equal(world.positions()[:150], arrays[0])
    del world
    gc.collect()
    for array, kept in zip(arrays, copies, strict=True):
        assert_array_equal(array, kept)


def test_writing_to_an_array_leaves_the_world(world):
    world.positions()[:] = 0
    assert world.positions().all()


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        lambda array: array.astype(">f8"),
        lambda array: array.astype(np.int16),
        lambda array: np.repeat(array.astype(np.float32), 2, axis=1)[:, ::2],
    ],
)
def test_birds_go_in_as_any_array(form):
    positions, velocities = np.array([[10, 20, 30], [40, 50, 60]]), np.array([[2, 0, 4], [0, 6, 0]])
    world = volery.World.from_toml("world.size = [100, 200, 300]", INERT)
    world.set_birds(form(positions), form(velocities))
    assert_array_equal(world.velocities(), velocities)
    world.step()
    assert_allclose(world.positions(), positions + velocities / 2)
    assert (world.dimensions, world.size, world.seconds) == (3, (100, 200, 300), 0.5)


def test_ids_stay_as_birds_come_and_go(world):
    world.set({"species.hawk.count": 0})
    before = world.positions()
    world.remove_birds([0, 149])
    world.remove_birds(7)
    assert list(world.add_birds([[1, 2], [3, 4]], species="hawk")) == [150, 151]
    assert list(world.ids()) == [bird for bird in range(152) if bird not in (0, 7, 149)]
    assert_array_equal(world.positions()[:-2], before[world.ids()[:-2]])
    assert_array_equal(world.positions()[world.species() == "hawk"], [[1, 2], [3, 4]])


def test_a_world_may_be_empty(world):
    world.set_birds([])
    world.remove_birds([])
    world.steer([1, 0])
    world.step()
    assert world.positions().shape == world.velocities().shape == (0, 2)
    for array in [world.add_birds([]), world.birds_near([1, 1], 9), world.species()]:
        assert array.shape == (0,)
    assert np.isnan(world.measures()["polarization"])


def test_forces_add_up_and_last_one_step():
    world = volery.World.from_toml("", INERT)
    world.set_birds([[100, 100], [500, 500]], np.zeros((2, 2)))
    world.steer([2, 0])
    world.steer([[0, 4], [0, 8]])
    world.steer([[10, 0]], ids=[1])
    world.step(2)
    assert_allclose(world.velocities(), [[1, 2], [6, 4]])


def test_birds_near_reaches_across_the_edge(world):
    offsets = np.abs(world.positions() - [5, 5])
    distances = np.hypot(*np.minimum(offsets, world.size - offsets).T)
    near = world.birds_near((5, 5), 200)
    assert_array_equal(near, world.ids()[distances <= 200])
    assert (offsets[near] > 200).any()


def test_tables_are_made_moved_and_removed(world):
    world.set({"fields.player.position": (1, 2)})
    world.move("fields.player", (33, 44))
    assert "position = [33, 44]" in world.scene_text()
    world.remove("fields.player")
    assert "player" not in world.scene_text()


REFUSALS = [
    (lambda w: w.step(-1), ValueError, "0 or more"),
    (lambda w: w.step(1.5), TypeError, "integer"),
    (lambda w: w.set({"flock.count": 9, "flock.cohesoin": 1}), ValueError, "cohesion"),
    (lambda w: w.set({"flock.count": 2e8}), ValueError, "flock.count"),
    (lambda w: w.set({"flock.count": True}), ValueError, "flock.count"),
    (lambda w: w.set({"flock.cohesion": np.nan}), ValueError, "flock.cohesion"),
    (lambda w: w.set({"flock.cohesion": None}), TypeError, "flock.cohesion.*NoneType"),
    (lambda w: w.set("flock.count=3"), TypeError, "dict"),
    (lambda w: w.remove("fields.none"), ValueError, "fields.none"),
    (lambda w: w.remove("flock.count\0x"), ValueError, "null"),
    (lambda w: w.move("fields.none", [1, 2]), ValueError, "fields.none"),
    (lambda w: w.move("fields.none", [1]), ValueError, r"must be \(2,\)"),
    (lambda w: w.set_birds(np.ones((2, 3))), ValueError, r"\(2, 3\); it must be \(birds, 2\)"),
    (lambda w: w.set_birds(np.ones((3, 2)), np.ones((2, 2))), ValueError, r"must be \(3, 2\)"),
    (lambda w: w.set_birds(np.ones((3, 2)), []), ValueError, r"must be \(3, 2\)"),
    (lambda w: w.set_birds(5), ValueError, "shape"),
    (lambda w: w.set_birds([[1, 1e300]]), ValueError, "finite"),
    (lambda w: w.set_birds(np.ma.masked_equal([[1, 2]], 2)), ValueError, "finite"),
    (lambda w: w.set_birds([[1, 1j]]), TypeError, "complex"),
    (lambda w: w.add_birds([[5000, 1]]), ValueError, "outside the world"),
    (lambda w: w.add_birds([[1, 1]], species="hawk"), ValueError, "hawk"),
    (lambda w: w.remove_birds([3, 150]), ValueError, "id 150"),
    (lambda w: w.remove_birds([-1]), ValueError, "id -1"),
    (lambda w: w.remove_birds([2**32 + 3]), ValueError, "id 4294967299"),
    (lambda w: w.remove_birds([1.5]), TypeError, "integers"),
    (lambda w: w.remove_birds(w.ids() < 5), TypeError, "mask"),
    (lambda w: w.steer(np.ones((149, 2))), ValueError, r"must be \(150, 2\)"),
    (lambda w: w.steer([1, 0], ids=[150]), ValueError, "150"),
    (lambda w: w.birds_near([1, 1], -1), ValueError, "radius"),
    (lambda w: w.restore(w.save()[:-1]), ValueError, "damaged"),
    (lambda w: w.restore(b""), ValueError, "not a Volery snapshot"),
    (lambda w: w.restore("saved.bin"), TypeError, "bytes"),
]


@pytest.mark.parametrize(("call", "error", "words"), REFUSALS, ids=range(len(REFUSALS)))
def test_a_refusal_names_its_cause_and_changes_nothing(world, call, error, words):
    before = world.save()
    with pytest.raises(error, match=words):
        call(world)
    assert world.save() == before


def test_a_failed_event_stops_a_step_call_and_the_next_goes_on():
    world = volery.World.from_toml("[[events]]\nstep = 3\nremove_birds = [999]")
    with pytest.raises(ValueError, match="999"):
        world.step(10)
    assert world.steps_taken == 3
    world.step(7)
    assert world.steps_taken == 10


def restored(world):
    other = volery.World("falcon", {"flock.count": 10})
    other.restore(bytearray(world.save()))
    return other


@pytest.mark.parametrize(
    "twin_of",
    [
        restored,
        lambda world: volery.World.from_snapshot(world.save(), threads=2),
        lambda world: pickle.loads(pickle.dumps(world)),
        copy.copy,
        copy.deepcopy,
    ],
)
def test_a_twin_flies_the_same_flight_by_itself(world, twin_of):
    world.step(10)
    world.steer([0, 300])
    twin = twin_of(world)
    world.step(20)
    assert twin.steps_taken == 10
    twin.step(20)
    assert twin.hash() == world.hash()


class Labeled(volery.World):
    pass


def test_a_pickle_keeps_a_subclass_and_names_no_private_module(world):
    labeled = Labeled("classic")
    labeled.label = "control"
    twin = pickle.loads(pickle.dumps(labeled))
    assert (type(twin), twin.label) == (Labeled, "control")
    assert b"volery._" not in pickle.dumps(world)


def test_snapshots_pass_to_and_from_the_command_line(tmp_path, command_line):
    command_line("run", "obstacles", "--steps", 10, "--save", tmp_path / "saved")
    world = volery.World.from_snapshot((tmp_path / "saved").read_bytes())
    world.step(10)
    (tmp_path / "saved").write_bytes(world.save())
    resumed = command_line("run", "--resume", tmp_path / "saved", "--steps", 10)
    assert resumed["hash"] == command_line("run", "obstacles", "--steps", 30)["hash"]
