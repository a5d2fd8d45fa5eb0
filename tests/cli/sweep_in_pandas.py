"""Reads a sweep's tables with pandas, and works out each value again from `volery run`."""

import io
import os
import subprocess

import numpy as np
import pandas as pd

KEYS = ["flock.alignment", "flock.count", "world.size"]
STEPS, DISCARD = 330, 30


def volery(words):
    command = [os.environ["VOLERY"], *words.split()]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def close(found, expected):
    np.testing.assert_allclose(np.asarray(found, float), expected, rtol=1e-9)


def binder(order):
    return 1 - (order**4).mean() / (3 * (order**2).mean() ** 2)


def states(alignment, count, size, seed):
    table = volery(
        f"run classic --set flock.alignment={alignment} --set flock.count={count} --seed {seed} "
        f"--set world.size={size.replace(' ', '')} --steps {STEPS} --metrics -"
    )
    return pd.read_csv(io.StringIO(table)).query("step > @DISCARD").drop(columns=["step", "time"])


sweep = (
    "sweep classic --vary flock.alignment=0.1:0.3:0.2 --vary flock.count=20,40 "
    f"--vary world.size=[500,400] --seed 7 --seeds 3 --steps {STEPS} --discard {DISCARD}"
)
volery(f"{sweep} --every 1 -o runs.csv --summary all.csv")
volery(f"{sweep} -o sampled.csv")
runs, sampled, summary = (pd.read_csv(f"{name}.csv") for name in ["runs", "sampled", "all"])

assert runs[KEYS + ["seed"]].values.tolist() == [
    [alignment, count, "[500, 400]", seed]
    for alignment in [0.1, 0.3]
    for count in [20, 40]
    for seed in [7, 8, 9]
]
assert len(summary) == 4 and (summary["seeds"] == 3).all()

for (keys, group), (_, row) in zip(runs.groupby(KEYS), summary.iterrows(), strict=True):
    assert tuple(row[KEYS]) == keys
    flights = [states(*keys, seed) for seed in group["seed"]]
    measures = list(flights[0].columns)
    assert list(runs.columns) == KEYS + ["seed"] + measures
    means = pd.DataFrame(flight.mean() for flight in flights)
    close(group[measures], means)
    close(row[measures], means.mean())
    close(row[[f"{name}_spread" for name in measures]], means.std())

    # Of 300 states, each third is measured by default, and each one's polarization.
    close(sampled.loc[group.index, "polarization"], means["polarization"])
    close(sampled.loc[group.index, measures[1:]], [f[measures[1:]][::-3].mean() for f in flights])

    orders = [flight["polarization"] for flight in flights]
    for name, of in [("binder", binder), ("susceptibility", lambda o: keys[1] * o.var(ddof=0))]:
        close(row[name], of(pd.concat(orders)))
        without_each = np.array([of(pd.concat(orders[:i] + orders[i + 1 :])) for i in range(3)])
        close(row[f"{name}_spread"], (3 * row[name] - 2 * without_each).std(ddof=1))
