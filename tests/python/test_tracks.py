"""Tracks, and what is found in them. Each must agree with the command line."""

import pickle
import shutil

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_equal

import volery

FEW = {"flock.count": 12, "world.size": [300, 200]}
SET = ["--set", "flock.count=12", "--set", "world.size=[300,200]"]


@pytest.fixture
def samples(pytestconfig, folder):
    shutil.copytree(pytestconfig.rootpath / "tests/io/tracks", folder, dirs_exist_ok=True)


def test_a_trackers_file_becomes_arrays(samples):
    with pytest.warns(UserWarning, match="mean of its parts head and tail; part= takes") as told:
        tracks = volery.read_tracks("pose_two_animals.csv", fps=2)
    assert told[0].filename == __file__
    assert "2 animals, 5 frames and 2 dimensions from DeepLabCut" in repr(tracks)
    assert_equal(np.asarray(tracks)[1], [[8.5, 20], [8.5, 50]])
    assert_equal(tracks.velocities()[3:, 0], [[2, 0], [np.nan, np.nan]])
    assert_equal(tracks.times(), [0, 0.5, 1, 1.5, 2])
    assert list(tracks.names()) == ["a", "b"]
    tail = volery.read_tracks("pose_two_animals.csv", part="tail", scale=2)
    assert_equal(tail.positions()[0], [[10, 40], [10, 100]])


@pytest.mark.parametrize(
    "columns", [{"x": "xBody", "y": 2, "frame": "imageNumber"}, "x=1, y=yBody, frame=3"]
)
def test_columns_are_chosen_as_the_error_advises(samples, columns):
    with pytest.raises(ValueError, match='columns="x=NAME,y=NAME" chooses them'):
        volery.read_tracks("other_axis_names.txt")
    assert volery.read_tracks("other_axis_names.txt", columns=columns).positions().shape == (
        3,
        2,
        2,
    )


def test_an_array_keeps_its_gaps_and_its_unseen_animals(folder):
    positions = np.arange(24.0).reshape(4, 3, 2)
    positions[:, 1] = positions[2, 0] = np.nan
    tracks = volery.read_tracks(positions)
    assert_equal(tracks.positions(), positions)
    assert_equal(tracks.velocities()[:, 0, 0], [6, np.nan, np.nan, np.nan])
    assert len(tracks.table()) == 7 and tracks.gap_count == 2


def test_a_recording_is_what_run_writes(folder, command_line, same_table):
    command_line("run", "classic", *SET, "--steps", 30, "--every", 4, "-o", "t.csv")
    summary = command_line("run", "classic", *SET, "--steps", 30, "--every", 4, "-o", "t.npy")
    world = volery.World("classic", FEW | {"steps": 30})
    tracks = world.record(every=4)
    assert world.hash() == summary["hash"]
    assert_equal(tracks.positions(), np.load("t.npy"))
    for name in ["t.csv", "t.npy"]:
        tracks.save("own_" + name)
        assert (folder / ("own_" + name)).read_bytes() == (folder / name).read_bytes()
    same_table(tracks.table(), "t.csv", time=12)


def test_a_recording_follows_birds_that_come_and_go():
    world = volery.World.from_toml("flock.count = 3\n[[events]]\nstep = 1\nremove_birds = [1]")
    assert_equal(np.isnan(world.record(2).positions()[:, 1, 0]), [False, False, True])
    with pytest.raises(ValueError, match="every=N records fewer"):
        world.record(10**12)
    assert world.steps_taken == 2


def test_frames_are_measured_as_their_run_was(folder, command_line, same_table):
    command_line("run", "classic", *SET, "--steps", 60, "-o", "t.csv", "--metrics", "run.csv")
    tracks = volery.World("classic", FEW).record(60)
    for source in [tracks, "t.csv"]:
        table = volery.measure(source, scene="classic", settings=FEW, output="own.csv")
        assert (folder / "own.csv").read_text() == (folder / "run.csv").read_text()
        same_table(table, "run.csv", time=12)
    assert_equal(volery.measure(tracks)["spacing"], table["spacing"])
    assert np.isnan(volery.measure(tracks)["groups"]).all()
    given = volery.measure(tracks.positions(), tracks.velocities(), wrap_size=[300, 200])
    assert_equal(given["polarization"], table["polarization"])


def test_an_array_of_frames_takes_the_shortest_steps():
    frames = [[[98, 0], [50, 0]], [[1, 0], [53, 0]]]
    for table in [
        volery.measure(frames, fps=10, wrap_size=[100, 100]),
        volery.measure(volery.read_tracks(frames, fps=10), wrap_size=[100, 100]),
    ]:
        assert_allclose(table["mean_speed"], [30, np.nan])
        assert_equal(table["spacing"], [48, 48])
    with pytest.raises(ValueError, match="smoothed"):
        volery.measure(volery.read_tracks(frames, smooth=3), wrap_size=[100, 100])


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_maps_leaders_and_figures_are_the_command_lines(folder, command_line, same_table):
    volery.World("classic", FEW).record(200).save("t.csv")
    measure = ["measure", "t.csv", "--set", "world.size=[300,200]"]
    command_line(
        *measure, "--maps", "m.csv", "--cells", 6, "--leaders", "l.csv", "--max-delay", 0.5
    )
    maps = volery.maps("t.csv", cells=6, wrap_size=[300, 200], output="own.csv")
    same_table(maps, "m.csv", x=7, y=7, value=7)
    assert (folder / "own.csv").read_text() == (folder / "m.csv").read_text()
    leaders = volery.leaders("t.csv", max_delay=0.5, wrap_size=[300, 200])
    same_table(leaders, "l.csv", delay=7, correlation=7)

    command_line(*measure, "--maps", "m.svg", "--cells", 6, "--plot", "p.svg", "--unit", "cm")
    options = {"wrap_size": [300, 200], "style": volery.Style(unit="cm")}
    volery.maps("t.csv", cells=6, plot="own_m.svg", **options)
    volery.measure("t.csv", plot="own_p.svg", **options)
    for name in ["m.svg", "p.svg"]:
        assert (folder / ("own_" + name)).read_text() == (folder / name).read_text()


def test_several_recordings_share_a_table_that_pandas_takes():
    pd = pytest.importorskip("pandas")
    flights = [volery.World("classic", FEW, seed=seed).record(2) for seed in (1, 2)]
    table = pd.DataFrame(volery.measure(flights))
    assert table.groupby("file").size().to_dict() == {"flight 0": 3, "flight 1": 3}


def test_a_world_starts_from_a_frame():
    world = volery.World("classic", FEW)
    tracks = world.record(20, every=10)
    with pytest.warns(UserWarning, match="starting from step 10"):
        rest = volery.World.from_tracks(tracks, "classic", FEW, frame=1)
    rest.step(10)
    assert rest.hash() == world.hash()


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: volery.read_tracks("absent.csv"), FileNotFoundError, "absent"),
        (lambda: volery.read_tracks("frame_twice.csv", fps=0), ValueError, "fps is 0"),
        (lambda: volery.read_tracks("frame_twice.csv", smooth=1.5), TypeError, "smooth"),
        (lambda: volery.read_tracks("frame_twice.csv", smooth=2), ValueError, "odd"),
        (lambda: volery.read_tracks("frame_twice.csv", dates="ymd"), ValueError, "'dmy' or"),
        (lambda: volery.read_tracks(np.ones((3, 2))), ValueError, r"\(frames, animals"),
        (lambda: volery.read_tracks(np.ones((0, 2, 2))), ValueError, "empty"),
        (lambda: volery.read_tracks(np.full((1, 1, 2), 1e300)), ValueError, r"\[0, 0, 0\]"),
        (lambda: volery.read_tracks(np.full((1, 1, 2), np.nan)), ValueError, "finite position"),
        (lambda: volery.maps(np.ones((3, 2, 2)), cells=0), ValueError, "cells is 0"),
        (lambda: volery.measure("frame_twice.csv", output="frame_twice.csv"), ValueError, "same"),
        (lambda: volery.measure("frame_twice.csv", plot="p.gif"), ValueError, "svg"),
        (lambda: volery.measure("frame_twice.csv", show="radius"), ValueError, "need a figure"),
    ],
)
def test_mistakes_are_named_and_change_no_file(samples, folder, call, kind, words):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(kind, match=words):
        call()
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_tracks_come_whole_out_of_a_pickle(samples):
    flown = volery.World("classic", FEW).record(9)
    read = volery.read_tracks("pose_two_animals.csv", fps=2, smooth=3)
    for tracks in [flown, read]:
        table = tracks.table()
        back = pickle.loads(pickle.dumps(tracks))
        assert repr(back) == repr(tracks) and back.notes() == tracks.notes()
        assert_equal(back.names(), tracks.names())
        assert back.table().tobytes() == table.tobytes()
        assert volery.measure(back).tobytes() == volery.measure(tracks).tobytes()
    with pytest.raises(ValueError, match="same file"):
        back.save("pose_two_animals.csv")
