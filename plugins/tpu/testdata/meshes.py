"""Writes meshes.jsonl: how JAX arranges stand-in TPU devices, for comparison with Order.

Run it in this folder with JAX 0.10.2 installed: python meshes.py > meshes.jsonl
"""

import dataclasses
import itertools
import json

from jax.experimental import mesh_utils


@dataclasses.dataclass(frozen=True)
class Device:
    id: int
    coords: tuple[int, int, int]
    core_on_chip: int
    device_kind: str
    platform: str = "tpu"


# Kind, chips along x, y and z, cores, mesh shape, and whether JAX lays a ring.
CASES: list[tuple[str, tuple[int, int, int], int, tuple[int, ...], bool]] = [
    ("TPU v2", (2, 2, 1), 2, (8,), True),
    ("TPU v3", (2, 2, 1), 2, (8,), True),
    ("TPU v3", (2, 2, 1), 2, (4, 2), True),
    ("TPU v5 lite", (2, 2, 1), 1, (4,), True),
    ("TPU v5 lite", (4, 2, 1), 1, (8,), True),
    ("TPU v6 lite", (4, 4, 1), 1, (16,), True),
    ("TPU v5p", (2, 2, 2), 1, (8,), True),
    ("TPU7x", (2, 2, 1), 2, (8,), True),
    ("TPU v3", (2, 2, 1), 2, (2, 4), False),
    ("TPU v4", (2, 2, 1), 1, (2, 2), False),
    ("TPU v4", (2, 2, 4), 1, (4, 4), False),
    ("TPU v4", (2, 2, 4), 1, (2, 8), False),
    ("TPU v4", (2, 4, 4), 1, (4, 2, 4), False),
    ("TPU v4", (4, 4, 4), 1, (4, 16), False),
    ("TPU v5p", (4, 4, 8), 1, (16, 8), False),
    ("TPU v5p", (4, 4, 8), 1, (4, 1, 32), False),
    ("TPU v5 lite", (4, 8, 1), 1, (4, 8), False),
    ("TPU v6 lite", (4, 4, 1), 1, (4, 4), False),
]


def main() -> None:
    for kind, chips, cores, shape, ring in CASES:
        places = itertools.product(*(range(n) for n in (*reversed(chips), cores)))
        devices = [Device(i, (x, y, z), core, kind) for i, (z, y, x, core) in enumerate(places)]
        order = [d.id for d in mesh_utils.create_device_mesh(shape, devices).flat]
        case = {"Kind": kind, "Chips": chips, "Cores": cores, "Shape": shape, "Ring": ring, "Order": order}
        print(json.dumps(case, separators=(",", ":")))


if __name__ == "__main__":
    main()
