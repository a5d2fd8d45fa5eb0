"""What comes with the module. notebook.test.js opens a world's page in a browser."""

import base64
import re
from importlib import resources

import volery


def test_the_package_is_small_typed_and_of_this_release(pytestconfig):
    assert [name for name in dir(volery) if name[0] != "_"] == volery.__all__
    for name in ["py.typed", "_native.pyi"]:
        assert resources.files(volery).joinpath(name).is_file()
    assert (
        f"VERSION {volery.__version__} " in (pytestconfig.rootpath / "CMakeLists.txt").read_text()
    )


def test_the_example_melts_the_order(pytestconfig, python):
    table = python(pytestconfig.rootpath / "examples/melting_order.py")
    orders = [float(line.split()[1]) for line in table.splitlines()[1:]]
    assert orders == sorted(orders, reverse=True)
    assert orders[0] > 0.9 and orders[-1] < 0.2


def shown(world):
    packed = re.search(r"id=&quot;scene&quot;&gt;([\w+/=]+)", world._repr_html_())[1]
    return volery.World.from_toml(base64.b64decode(packed).decode())


def test_the_page_holds_the_present_birds_and_gusts_to_come(world):
    for name, step in [("past", 5), ("next", 130)]:
        world.set({f"fields.{name}": {"kind": "gust", "position": [600, 400], "start_step": step}})
    world.step(120)
    world.remove_birds([4])
    page = shown(world)
    assert page.hash() == world.hash()
    page.step(30)
    world.step(30)
    assert page.hash() == world.hash()


def test_a_huge_flock_does_not_fill_the_notebook():
    shown = volery.World("crowd", {"flock.count": 100_001})._repr_html_()
    assert "&lt;volery.World: 100001 birds" in shown and "up to 100,000 birds" in shown
