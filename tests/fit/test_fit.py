"""`volery fit`, on flights whose keys are known."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
import trials
from commands import attempt, fit, volery

BOIDS = "classic --set flock.count=10 --set world.size=[300,240]"
# The rule reads only the sum of `pull` and `more`, and never `idle`.
SPRINGS = """
model = "custom"
dt = 0.05
[world]
edges = "open"
[flock]
count = 8
start_radius = 60
view_radius = 1000
max_speed = 40
rule = '''
velocity = velocity + ((pull + more) * mean(other.offset) - velocity + wind * sin(time)) * dt
velocity = velocity + 3 * random_direction()
'''
[flock.params]
pull = 1
more = 1
idle = 1
wind = [0, 0]
"""


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("springs.toml").write_text(SPRINGS)


def test_threads_change_nothing():
    results = [
        fit(BOIDS, "", f"--vary flock.cohesion=0:3 --threads {threads}", steps=40)
        for threads in (1, 3)
    ]
    assert results[0] == results[1]


def test_says_which_keys_the_tracks_do_not_settle():
    ranges = " ".join(f"--vary flock.params.{name}=0:2" for name in ("pull", "more", "idle"))
    found = fit("springs.toml", "", ranges)
    assert list(found["verdict"].values()) == ["traded", "traded", "flat"]
    assert found["interval"]["flock.params.idle"] == [0, 2]
    assert "flock.params.pull: flock.params.more can make up for it" in found["notes"]
    total = found["best"]["flock.params.pull"] + found["best"]["flock.params.more"]
    assert total == pytest.approx(2, rel=0.2)


def test_says_when_the_best_value_lies_beyond_the_range():
    found = fit(BOIDS, "--set flock.cohesion=1.3", "--vary flock.cohesion=0:1")
    assert found["best"] == {"flock.cohesion": 1}
    assert found["verdict"] == {"flock.cohesion": "at_end"}


def test_says_when_the_model_is_wrong():
    found = fit(BOIDS, "--set flock.max_speed=100", "--vary flock.cohesion=0:3")
    assert not found["explains_tracks"]
    assert "does not fly as the tracks do" in found["notes"]


def test_finds_a_whole_number():
    found = fit(BOIDS, "--set flock.neighbors=2", "--vary flock.neighbors=1:6")
    assert found["best"] == {"flock.neighbors": 2}


def test_finds_an_axis_of_a_force_that_changes_with_time():
    found = fit("springs.toml", "--set flock.params.wind=[0,60]", "--vary flock.params.wind.y=0:99")
    assert found["best"]["flock.params.wind.y"] == pytest.approx(60, rel=0.1)


def test_finds_the_keys_of_an_obstacle_and_of_a_second_species():
    scene = (
        f"{BOIDS} --set species.swift.count=6 --set obstacles.rock.shape=sphere"
        " --set obstacles.rock.position=[150,120] --set obstacles.rock.radius=30"
    )
    found = fit(
        scene,
        "--set obstacles.rock.radius=50 --set species.swift.alignment=2",
        "--vary obstacles.rock.radius=10:80 --vary species.swift.alignment=0:3",
    )
    assert list(found["best"].values()) == pytest.approx([50, 2], rel=0.1)


def test_passes_over_a_jump():
    volery(f"run {BOIDS} --steps 80 -o t.npy")
    positions = np.load("t.npy")
    farthest = abs((positions[40] - positions[40, 0] + [150, 120]) % [300, 240] - [150, 120])
    pair = [0, farthest.sum(axis=1).argmax()]
    positions[40:, pair] = positions[40:, pair[::-1]]
    np.save("t.npy", positions)
    done = volery(f"fit {BOIDS} --tracks t.npy --vary flock.cohesion=0:3 --json")
    assert "jump in 1 of the frames" in done.stderr
    assert json.loads(done.stdout)["explains_tracks"]


def test_takes_an_animal_whose_id_changes():
    volery(f"run {BOIDS} --steps 80 -o t.npy")
    positions = np.load("t.npy")
    renamed = np.full_like(positions[:, :1], np.nan)
    renamed[40:, 0], positions[40:, 0] = positions[40:, 0], np.nan
    np.save("t.npy", np.hstack([positions, renamed]))
    found = json.loads(
        volery(f"fit {BOIDS} --tracks t.npy --vary flock.cohesion=0:3 --json").stdout
    )
    assert found["best"]["flock.cohesion"] == pytest.approx(0.9, rel=0.1)
    assert found["explains_tracks"]


def test_takes_frames_that_are_no_whole_number_of_steps_apart():
    volery(f"run {BOIDS} --set dt=0.02 --steps 160 --every 2 -o t.csv")
    done = volery(f"fit {BOIDS} --tracks t.csv --vary flock.cohesion=0:3 --json -o best.toml")
    assert "dt is 0.02 in place of 0.0166667, so that a frame lasts 2 steps" in done.stderr
    assert "\ndt = 0.02\n" in Path("best.toml").read_text()
    assert json.loads(done.stdout)["best"]["flock.cohesion"] == pytest.approx(0.9, rel=0.1)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "needs --tracks FILE and at least one --vary"),
        ("--vary flock.cohesion=0:1:0.1", "KEY=LOW:HIGH"),
        ("--vary flock.cohesion=2:1", "LOW must be a number below HIGH"),
        ("--vary flock.cohesion=0:inf", "flock.cohesion"),
        ("--vary flock.cohesoin=0:1", "Did you mean"),
        ("--vary cohesion=0:1", "cohesion is not a key. Did you mean flock.cohesion?"),
        ("--vary pull=0:1 --set flock.params.pull=1", "Did you mean flock.params.pull?"),
        ("--vary flock.pull=0:1 --set flock.params.pull=1", "Did you mean flock.params.pull?"),
        ("--vary dt=0.1:1", "not part of the model"),
        ("--vary flock.view_radius=-5:9", "flock.view_radius"),
        ("--vary flock.cohesion=0:1 --vary flock.cohesion=0:2", "named twice"),
        ("--vary flock.count=5:20", "the tracks give the animals"),
        ("--vary view.zoom=1:2", "changes no flight"),
        ("--vary flock.neighbors=0.5:3", "whole number"),
        ("--vary flock.cohesion.x=0:1", "has no axis x"),
        ("--vary flock.cohesion=0:1 --smooth 3", "--smooth"),
        ("--vary flock.cohesion=0:1 --fps 0.1", "past the limit of 200 steps"),
        ("--vary flock.cohesion=0:1 --set world.size=[300,240,99]", "has 2 coordinates"),
        ("--vary flock.cohesion=0:1 --set world.size=[90,90]", "leave the world"),
        ("--vary flock.cohesion=0:1 --plot t.csv", "the same file"),
        ("--vary flock.cohesion=0:1 --device abacus", "abacus"),
    ],
)
def test_refuses_bad_input_and_keeps_the_old_file(words, cause):
    volery(f"run {BOIDS} --steps 20 -o t.csv")
    Path("best.toml").write_text("old")
    done = attempt(f"fit {BOIDS} --tracks t.csv -o best.toml {words}")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert Path("best.toml").read_text() == "old"


def test_says_how_far_tracks_reach_that_leave_the_world():
    tracks = np.linspace([[400, -20], [410, 30]], [[500, 10], [520, 60]], 30)
    tracks[9, 0] = np.nan
    np.save("t.npy", tracks)
    done = attempt(f"fit {BOIDS} --set world.edges=bounce --tracks t.npy --vary flock.cohesion=0:1")
    assert (
        "they reach from [400, -20] to [520, 60], and it from [0, 0] to [300, 240]" in done.stderr
    )


def test_refuses_tracks_that_show_no_motion():
    line = f"fit {BOIDS} --vary flock.cohesion=0:1 --tracks"
    volery(f"run {BOIDS} --steps 5 -o short.csv")
    assert "at least 12 frames" in attempt(f"{line} short.csv").stderr
    rows = [f"{frame},{frame + 9 * row},50" for frame in range(30) for row in range(4)]
    Path("no_ids.csv").write_text("\n".join(["frame,x,y", *rows]))
    assert "follows no animal" in attempt(f"{line} no_ids.csv").stderr
    np.save("still.npy", np.ones((30, 4, 2)))
    assert "never change speed or course" in attempt(f"{line} still.npy").stderr


def test_an_interruption_writes_nothing():
    volery("run classic --steps 599 -o t.npy")
    line = "fit classic --tracks t.npy --vary flock.cohesion=0:3 -o best.toml --threads 2"
    with subprocess.Popen([trials.VOLERY, *line.split()], stderr=subprocess.PIPE, text=True) as run:
        # Its second thread starts with the search.
        while run.poll() is None and len(os.listdir(f"/proc/{run.pid}/task")) < 2:
            time.sleep(0.01)
        run.send_signal(signal.SIGINT)
        assert "interrupted" in run.communicate()[1]
    assert run.returncode == 130
    assert sorted(os.listdir()) == ["springs.toml", "t.npy"]


def test_a_scene_from_a_pipe_is_the_one_that_is_fitted():
    Path("s.toml").write_text(SPRINGS)
    from_file = fit("s.toml", "", "--vary flock.params.pull=0:3", steps=30)
    words = "fit /dev/stdin --tracks t.csv --vary flock.params.pull=0:3 --json"
    piped = subprocess.check_output([trials.VOLERY, *words.split()], input=SPRINGS.encode())
    assert json.loads(piped)["best"] == from_file["best"]
