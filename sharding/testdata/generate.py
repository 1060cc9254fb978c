"""Writes jax.jsonl: what JAX and its XLA say about random shardings.

Run it with JAX installed (0.10.2 made the committed file): python generate.py
"""

import base64
import json
import math
import os
import pathlib
import random
import re
from typing import TypedDict

os.environ["XLA_FLAGS"] = "--xla_force_host_platform_device_count=24"
os.environ["JAX_PLATFORMS"] = "cpu"

import jax
import numpy as np
from jax._src import sharding_impls
from jax._src.lib import xla_client
from jax.extend.backend import get_backend
from jax.sharding import Mesh, NamedSharding, PartitionSpec, Sharding

DEVICES = jax.devices()
RANDOM = random.Random(3)


class Case(TypedDict, total=False):
    kind: str  # spec, explicit, subaxes or assignment
    ids: list[int]
    axes: str
    spec: str
    dims: list[int]
    hlo: str
    proto: str
    mesh: str
    sdy: str
    tiles: list[list[int]]  # for each of ids, the start and stop of each dimension
    replicas: int


def random_ids(n: int) -> list[int]:
    return RANDOM.sample(range(len(DEVICES)), n)


def random_sizes(choices: list[int]) -> list[int]:
    while True:
        sizes = RANDOM.choices(choices, k=RANDOM.randint(1, 4))
        if 1 < math.prod(sizes) <= 16:
            return sizes


def deal(axes: list[str], rank: int) -> list[list[str]]:
    """Gives most of the axes to a dimension, in any order."""
    spec: list[list[str]] = [[] for _ in range(rank)]
    for axis in RANDOM.sample(axes, len(axes)):
        if rank and RANDOM.random() < 0.8:
            RANDOM.choice(spec).append(axis)
    return spec


def tiles(s: Sharding, ids: list[int], dims: list[int]) -> list[list[int]]:
    slices = s.devices_indices_map(tuple(dims))
    return [[end for cut, n in zip(slices[DEVICES[i]], dims) for end in cut.indices(n)[:2]] for i in ids]


def encode(message: bytes) -> str:
    return base64.b64encode(message).decode()


def spec_case() -> Case:
    """A NamedSharding on any devices."""
    sizes = dict(zip(["data", "model", "x", "y"], random_sizes([1, 2, 2, 2, 3, 4])))
    ids = random_ids(math.prod(sizes.values()))
    spec = deal(list(sizes), RANDOM.choice([0, 1, 1, 2, 2, 2, 2, 3, 3, 4]))
    dims = [math.prod(sizes[a] for a in axes) * RANDOM.randint(1, 3) for axes in spec]
    mesh = Mesh(np.array(DEVICES)[ids].reshape(list(sizes.values())), tuple(sizes))
    s = NamedSharding(mesh, PartitionSpec(*[tuple(axes) or None for axes in spec]))
    hlo = s._to_xla_hlo_sharding(len(dims))
    text = jax.jit(lambda x: x, in_shardings=s).lower(jax.ShapeDtypeStruct(tuple(dims), np.float32)).as_text()
    return Case(
        kind="spec",
        ids=ids,
        axes=",".join(f"{name}={size}" for name, size in sizes.items()),
        spec=",".join("+".join(axes) or "_" for axes in spec),
        dims=dims,
        hlo=str(hlo),
        proto=encode(hlo.to_proto().SerializeToString()),
        mesh=re.findall(r"sdy\.mesh @mesh = (<.*?>)", text)[0],
        sdy=re.findall(r"#sdy\.sharding<.*?>", text)[0],
        tiles=tiles(s, ids, dims),
    )


def explicit_case() -> Case:
    """A tile assignment in any order, which no spec need give."""
    shape = random_sizes([1, 2, 2, 3, 4])
    n = math.prod(shape)
    partial = len(shape) > 1 and RANDOM.random() < 0.5
    order = ",".join(map(str, RANDOM.sample(range(n), n)))
    suffix = " last_tile_dim_replicate" if partial else ""
    hlo = xla_client.HloSharding.from_string(f"{{devices={shape}{order}{suffix}}}")
    ids = random_ids(n)
    dims = [2 * count for count in shape[: len(shape) - partial]]
    s = sharding_impls.GSPMDSharding([DEVICES[i] for i in ids], hlo)
    proto = encode(hlo.to_proto().SerializeToString())
    return Case(kind="explicit", ids=ids, dims=dims, hlo=str(hlo), proto=proto, tiles=tiles(s, ids, dims))


def subaxes_case() -> Case:
    """Sub-axes and device_ids, which JAX does not write, as Shardy exports them."""
    major, minor, other = RANDOM.choice([(2, 2, 2), (2, 3, 2), (3, 2, 2), (2, 4, 1), (2, 2, 3)])
    n = major * minor * other
    first, second = f'"x":(1){major}', f'"x":({major}){minor}'
    spec = [", ".join(axes) for axes in deal([first, second, '"y"'], 2)]
    spec = [axes.replace(f"{first}, {second}", '"x"') for axes in spec]  # Shardy wants them merged.
    order = f", device_ids={RANDOM.sample(range(n), n)}" if RANDOM.random() < 0.5 else ""
    mesh = f'<["x"={major * minor}, "y"={other}]{order}>'
    sdy = f"#sdy.sharding<@mesh, [{{{spec[0]}}}, {{{spec[1]}}}]>"
    dims, tensor = [n, n], f"tensor<{n}x{n}xf32>"
    program = f"""module {{ sdy.mesh @mesh = {mesh}
      func.func @main(%x: {tensor} {{sdy.sharding = {sdy}}}) -> {tensor} {{
        %y = stablehlo.negate %x : {tensor}
        return %y : {tensor} }} }}"""
    ids = random_ids(n)
    options = xla_client.CompileOptions()
    options.num_partitions = n
    options.device_assignment = xla_client.DeviceAssignment.create(np.array([ids]))
    options.executable_build_options.use_spmd_partitioning = True
    options.executable_build_options.use_shardy_partitioner = True
    devices = tuple(DEVICES[i] for i in ids)
    compiled = get_backend().compile_and_load(program, xla_client.DeviceList(devices), options)
    hlo = xla_client.HloSharding.from_proto(compiled.get_parameter_shardings()[0])
    s = sharding_impls.GSPMDSharding(devices, hlo)
    return Case(kind="subaxes", ids=ids, dims=dims, hlo=str(hlo), mesh=mesh, sdy=sdy, tiles=tiles(s, ids, dims))


def assignment_case() -> Case:
    replicas, partitions = RANDOM.randint(1, 4), RANDOM.randint(1, 4)
    ids = RANDOM.sample(range(1 << 19), replicas * partitions)
    assignment = xla_client.DeviceAssignment.create(np.array(ids).reshape(replicas, partitions))
    return Case(kind="assignment", ids=ids, replicas=replicas, proto=encode(assignment.serialize()))


def main() -> None:
    makers = [spec_case] * 240 + [explicit_case] * 40 + [subaxes_case] * 30 + [assignment_case] * 10
    lines = [json.dumps(make(), separators=(",", ":")) + "\n" for make in makers]
    pathlib.Path(__file__).with_name("jax.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main()
