from pathlib import Path

import pytest

import volery

SPACE = "world.size = [90, 90, 90]\nflock.count = 20\n"
TRIANGLE = "v 0 0 0\nv 8 0 4\nv 0 8 4\nf 1 2 3\n"


def test_a_file_gives_the_flight_of_its_numbers(tmp_path: Path) -> None:
    (tmp_path / "sail.obj").write_text(TRIANGLE)
    (tmp_path / "scene.toml").write_text(SPACE + "obstacles.a.file = 'sail.obj'")
    numbers = {
        "shape": "mesh",
        "vertices": [[0, 0, 0], [8, 0, 4], [0, 8, 4]],
        "triangles": [[0, 1, 2]],
    }
    right = volery.World.from_toml(SPACE, {"obstacles.a": numbers}).scene_text()
    assert volery.World(tmp_path / "scene.toml").scene_text() == right
    given = {"obstacles.a.file": tmp_path / "sail.obj"}
    assert volery.World.from_toml(SPACE, given).scene_text() == right


def test_set_reads_a_file_beside_the_scene_anew(tmp_path: Path) -> None:
    (tmp_path / "scene.toml").write_text(SPACE)
    world = volery.World(tmp_path / "scene.toml")
    with pytest.raises(ValueError, match=r"sail\.obj is not there"):
        world.set({"obstacles.a.file": "sail.obj"})
    for height in ("4", "4.5"):
        (tmp_path / "sail.obj").write_text(TRIANGLE.replace("4", height))
        world.set({"obstacles.a.file": "sail.obj"})
        assert f"[8, 0, {height}]" in world.scene_text()


def test_no_output_replaces_a_file_that_the_scene_names(folder):
    logo = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle r='2'/></svg>"
    (folder / "logo.svg").write_text(logo)
    keys = {"flock.count": 5, "fields.f.file": "logo.svg"}
    tracks = volery.World("classic", keys).record(20)
    for write in [
        lambda: volery.render("classic", "logo.svg", keys),
        lambda: volery.measure(tracks, scene="classic", settings=keys, plot="logo.svg"),
        lambda: volery.fit("classic", tracks, {"flock.cohesion": (0, 1)}, keys, plot="logo.svg"),
    ]:
        with pytest.raises(ValueError, match="same file"):
            write()
    assert (folder / "logo.svg").read_text() == logo
