"""Raises the noise in Vicsek's flock, and prints how its order melts: python melting_order.py"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

import volery

NOISES = [0, 1, 2, 3, 4, 5]  # radians


def mean_order(noise: float) -> float:
    world = volery.World("vicsek", {"flock.noise": noise}, threads=1)
    world.step(500)
    orders = []
    for _ in range(50):
        world.step(10)
        orders.append(world.measures()["polarization"])
    return float(np.mean(orders))


# A step lets go of the GIL, so plain threads fly the worlds side by side.
with ThreadPoolExecutor() as pool:
    print("noise  order")
    for noise, order in zip(NOISES, pool.map(mean_order, NOISES), strict=True):
        print(f"{noise:5}  {order:5.2f}", "#" * round(50 * order))
