"""Writes the fixtures beside it: programs as JAX 0.10.2 lowers them, and their results.

Run it with a Python that has that JAX: python generate.py
"""

import json
import os
import pathlib
from collections.abc import Callable
from typing import Any

os.environ["XLA_FLAGS"] = "--xla_force_host_platform_device_count=4"

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental.shard_alike import shard_alike
from jax.sharding import Mesh, NamedSharding, PartitionSpec as P

HERE = pathlib.Path(__file__).parent
MESH = Mesh(np.array(jax.devices()).reshape(2, 2), ("x", "y"))
# The tests make the same inputs.
A = (np.arange(32, dtype=np.float32) % 7).reshape(8, 4)
B = (np.arange(32, dtype=np.float32) % 5).reshape(8, 4)

jax.config.update("jax_traceback_in_locations_limit", 0)


def on(*spec: Any) -> NamedSharding:
    return NamedSharding(MESH, P(*spec))


def constraints(a: jax.Array, b: jax.Array) -> tuple[jax.Array, ...]:
    c = jax.lax.with_sharding_constraint(a * b, on("y", P.UNCONSTRAINED))
    return c + 1, jax.lax.with_sharding_constraint(c.T @ b, on(None, "x"))


def groups(a: jax.Array, b: jax.Array) -> tuple[jax.Array, ...]:
    return shard_alike(a + 1, b + 2)


def manual(a: jax.Array, b: jax.Array) -> tuple[jax.Array, ...]:
    def body(u: jax.Array, v: jax.Array) -> tuple[jax.Array, ...]:
        shifted = jax.lax.ppermute(u, "x", [(0, 1), (1, 0)])
        return jax.lax.psum(u, "x") + jax.lax.axis_index("y"), jnp.where(shifted > 2, shifted, v[:4, :2])

    return jax.shard_map(body, mesh=MESH, in_specs=(P("x", "y"), P()), out_specs=(P(None, "y"), P("x", "y")))(a, b)


def partial(a: jax.Array, b: jax.Array) -> tuple[jax.Array, ...]:
    @jax.jit
    def pinned(u: jax.Array) -> jax.Array:
        return jax.lax.with_sharding_constraint(u * 2, P(None, "y"))

    def body(u: jax.Array) -> jax.Array:
        return pinned(jax.lax.psum(u, "x"))

    return jax.shard_map(body, mesh=MESH, in_specs=P("x"), out_specs=P(), axis_names={"x"})(a + b), a - b


def nested(a: jax.Array, b: jax.Array) -> tuple[jax.Array, ...]:
    def outer(u: jax.Array) -> jax.Array:
        return jax.shard_map(lambda v: jax.lax.psum(v, "y"), in_specs=P(None, "y"), out_specs=P(), axis_names={"y"})(u) + 1

    return jax.shard_map(outer, mesh=MESH, in_specs=P("x"), out_specs=P("x"), axis_names={"x"})(a * b), b


def loop(a: jax.Array, b: jax.Array) -> tuple[jax.Array, ...]:
    def step(_: jax.Array, u: jax.Array) -> jax.Array:
        summed = jax.shard_map(lambda v: v + jax.lax.psum(v, "y"), mesh=MESH, in_specs=P("x", "y"), out_specs=P("x", "y"))(u)
        return jax.lax.with_sharding_constraint(summed - b, on("y", "x"))

    return jax.lax.fori_loop(0, 3, step, a), a


def write(name: str, f: Callable[..., Any], expected: dict[str, Any]) -> None:
    for shardy, dialect in ((True, "sdy"), (False, "gspmd")):
        jax.config.update("jax_use_shardy_partitioner", shardy)
        jitted = jax.jit(f, in_shardings=(on("x"), on(None, "y")), out_shardings=(on("x", "y"), None))
        lowered = jitted.lower(A, B)
        (HERE / f"{name}.{dialect}.mlir").write_text(lowered.as_text())
        if shardy:
            expected[name] = [np.asarray(r).ravel().tolist() for r in jitted(A, B)]
            generic = lowered.compiler_ir().operation.get_asm(print_generic_op_form=True, enable_debug_info=True)
            (HERE / f"{name}.generic.mlir").write_text(generic)
        if name in ("constraints", "manual") or shardy:
            (HERE / f"{name}.{dialect}.pb").write_bytes(lowered.compiler_ir("hlo").as_serialized_hlo_module_proto())
        if name == "constraints":
            (HERE / f"{name}.{dialect}.mlirbc").write_bytes(jax.export.export(jitted)(A, B).mlir_module_serialized)


def main() -> None:
    expected: dict[str, Any] = {}
    for f in (constraints, groups, manual, partial, nested, loop):
        write(f.__name__, f, expected)
    (HERE / "expected.json").write_text(json.dumps(expected) + "\n")

    jax.config.update("jax_use_shardy_partitioner", True)
    plain = jax.jit(lambda a, b: (a + b, a * b)).lower(A, B)
    (HERE / "plain.pb").write_bytes(plain.compiler_ir("hlo").as_serialized_hlo_module_proto())
    (HERE / "identity.pb").write_bytes(jax.jit(lambda a: a).lower(A).compiler_ir("hlo").as_serialized_hlo_module_proto())
    placed = jax.device_put(A, jax.devices()[2])
    one = jax.jit(lambda a, b: (a + b, a * b), out_shardings=placed.sharding).lower(placed, B)
    (HERE / "one_device.mlir").write_text(one.as_text())
    (HERE / "too_new.mlirbc").write_bytes(jax.export.export(jax.jit(jax.lax.rsqrt))(A).mlir_module_serialized)
    (HERE / "lapack.mlir").write_text(jax.jit(jnp.linalg.cholesky).lower(A[:4]).as_text())


main()
