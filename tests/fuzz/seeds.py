"""Writes each fuzzer's first inputs and its dictionary: seeds.py FOLDER."""

import io
import re
import sys
from pathlib import Path

import numpy as np

PROJECT = Path(__file__).parents[2]
FIXTURES = PROJECT / "tests/fixtures"

TABLES = [
    "id,species,x,y,vx,vy\n0,flock,120.5,80,60,0\n1,hawk,400,300,-90,15\n",
    "time,animal_id,x,y,z\n0,a,1,2,3\n0,b,4,5,6\n0.04,a,1.5,2,3\n0.04,b,nan,5,6\n0.12,a,2,2,3\n",
    "seconds,x1,y1,x2,y2\n0,1,2,nan,nan\n0.036,1,3,4,5\n0.071,1,4,4,6\n",
    "0 1.5 2 3 4\n1 1.6 2 3 5\n2 1.7 2 3 6\n",
    'My fish\r\n# tank 2\r\nFrame;"X (cm)";Y (cm);missing\r\n7;1.250,5;2;0\r\n8;inf;inf;1\r\n',
    "id\tx\ty\tframe\ttrack\n\tpx\tpx\t\t\n1\t5\t6\t0\t1\n2\t5\t7\t1\t1\n",
    ",0,1,2,3\n0,1,2,3,4\n1,2,3,4,5\n",
    "event-id,visible,timestamp,location-long,location-lat,individual-local-identifier\n"
    "1,true,2020-01-01 00:00:00.000,8.5,47,a\n2,true,2020-01-01 00:00:01.000,8.6,47,a\n",
    "date,time,lon,lat\n13/01/2020,7:00:00,15.7,-22.3\n13/01/2020,7:00:01,15.8,-22.3\n",
]
TABLE_WORDS = "vz ada_x ada_y lon lat (ms) [deg] #N/A total null step 1e38 1e-320 2147483647"
TABLE_WORDS += " single keypoint likelihood ignore visible timestamp (frame) PM UTC +01:00"
ARRAY_WORDS = "descr shape fortran_order True <f4 >f8 <i8 |O 0, 4294967296,"
RULES = [
    "near = sum(-unit(other.offset) * (1 - other.distance / 26), other.distance < 26)\n"
    "force = limit(steer(near, 260) + steer(mean(other.velocity), 260), 520)\n",
    "memory fear = id == 0 # one\nmemory home = position\n"
    "fear = max(fear, highest(other.fear) * k)\nforce = home - position + random_direction()\n",
    "m = mean(other.speed); n = count(other.speed > m and not id <= 2 or time != dt)\n"
    "velocity = turn_toward(heading, goal, gaussian()) * if(n, clamp(m, 1, 9)^1.5, 2e-1)\n",
    "memory a = random()\na = mod(a + tanh(lowest(other.a)), pi) + exp(-abs(a)) / sqrt(2)\n"
    "force = goal * atan2(sin(a), cos(velocity.x)) * log(1 + acos(dot(heading, unit(goal))))\n",
]
RULE_WORDS = "cross( vec( length( floor( min( other. other.heading other.id world_size .y .z 1e38"
NUMBERS = "0.0 1e-30 1e-6 1e4 1e7 1e9 -1e9 1e12 nan inf 2147483646 9007199254740991"


def arrays():
    walk = np.arange(36.0).reshape(4, 3, 3)
    walk[1, 1] = np.nan
    forms = [walk, walk[..., :2].astype(">f4"), np.asfortranarray(walk), np.ones((1, 2, 2), "i4")]
    for index, array in enumerate(forms):
        file = io.BytesIO()
        np.lib.format.write_array(file, array, version=(1 + index % 3, 0))
        yield file.getvalue()


def scenes():
    for path in sorted([*PROJECT.glob("scenes/*.toml"), *FIXTURES.glob("*/*.toml")]):
        # With few birds and early events, every input reaches the step.
        text = re.sub(r"count = [\d_]{2,}", "count = 9", re.sub(r"#.*", "", path.read_text()))
        yield re.sub(r"\bstep = (\d)\d*", lambda due: f"step = {int(due[1]) % 3}", text).encode()
    yield b"world.size=[.5, 4]"


def main():
    keys = re.findall(r"`\[*([a-z_]+)[].`]", (PROJECT / "docs/reference/keys.md").read_text())
    scene_words = " ".join([*sorted(set(keys)), NUMBERS])
    tables = [text.encode() for text in TABLES] + [TABLES[0].encode("utf-16")]
    tables += [path.read_bytes() for path in sorted(PROJECT.glob("tests/io/tracks/*.csv"))]
    # That of the custom model holds a terrain, which takes a second to cook under the sanitizers.
    stored = sorted(set(FIXTURES.glob("*/*.snapshot")) - {FIXTURES / "format2/custom.snapshot"})
    snapshots = [path.read_bytes() for path in stored]
    for reader, inputs, words in [
        ("tables", tables, TABLE_WORDS),
        ("arrays", arrays(), ARRAY_WORDS),
        ("snapshots", snapshots, scene_words),
        ("scenes", scenes(), scene_words),
        # A rule's length chooses its scene.
        ("rules", [(rule + " " * pad).encode() for rule in RULES for pad in range(3)], RULE_WORDS),
    ]:
        folder = Path(sys.argv[1]) / reader
        folder.mkdir(parents=True, exist_ok=True)
        for index, contents in enumerate(inputs):
            (folder / f"seed{index}").write_bytes(contents)
        folder.with_suffix(".dict").write_text("".join(f'"{word}"\n' for word in words.split()))


if __name__ == "__main__":
    main()
