"""Exports the programs in data/ from JAX, with JAX's own outputs.

Run it with JAX 0.10.2: python tests/models/export.py
"""

import functools
import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec
from jaxlib.mlir.dialects import stablehlo

DATA = Path(__file__).parent / "data"
TYPES = {
    "pred": jnp.bool_, "s8": jnp.int8, "s32": jnp.int32, "s64": jnp.int64, "u8": jnp.uint8, "u32": jnp.uint32,
    "f16": jnp.float16, "bf16": jnp.bfloat16, "f32": jnp.float32, "f64": jnp.float64,
    "c64": jnp.complex64, "c128": jnp.complex128,
}
TYPE_NAMES = {np.dtype(t): name for name, t in TYPES.items()}

Results = tuple[jax.Array, ...]
Function = Callable[..., Results]


@dataclass(frozen=True)
class Input:
    """A parameter whose elements are low + step * k, for a hashed k below levels.

    The defaults, scaled by a power of two, are exact in every float type.
    """

    name: str
    dtype: str
    dims: tuple[int, ...]
    spec: str = ""
    low: float = -1
    step: float = 1 / 128
    levels: int = 256

    def array(self, seed: int) -> np.ndarray:
        """Mirrors generate in inputs.go."""
        parts = 2 if self.dtype.startswith("c") else 1
        h = np.arange(math.prod(self.dims) * parts, dtype=np.uint32) + np.uint32((seed + 1) * 0x9E3779B9 % 2**32)
        for _ in range(2):
            h = (h ^ h >> 16) * np.uint32(0x45D9F3B)
        values = self.low + self.step * ((h ^ h >> 16) % self.levels).astype(np.float64)
        return (values.view(np.complex128) if parts == 2 else values).astype(TYPES[self.dtype]).reshape(self.dims)


def weight(name: str, dims: tuple[int, ...], spec: str = "") -> Input:
    scale = 2.0 ** -round(math.log2(dims[0]) / 2)
    return Input(name, "f32", dims, spec, -scale, scale / 128)


def indices(name: str, dims: tuple[int, ...], limit: int, spec: str = "") -> Input:
    return Input(name, "s32", dims, spec, 0, 1, limit)


def placed(mesh: Mesh, spec: str) -> NamedSharding:
    return NamedSharding(mesh, PartitionSpec(*[None if a == "_" else a for a in spec.split(",") if a]))


def norm(x: jax.Array) -> jax.Array:
    return x * jax.lax.rsqrt(jnp.mean(x * x, -1, keepdims=True) + 1e-6)


def cross_entropy(logits: jax.Array, labels: jax.Array) -> jax.Array:
    return -jnp.mean(jnp.sum(jax.nn.log_softmax(logits) * jax.nn.one_hot(labels, logits.shape[-1]), -1))


def training_step(loss: Callable[[Results, jax.Array, jax.Array], jax.Array]) -> Function:
    """Maps (weights..., x, y) to (new weights..., loss) by gradient descent."""

    def step(*args: jax.Array) -> Results:
        value, gradients = jax.value_and_grad(loss)(args[:-2], *args[-2:])
        return *(w - 0.5 * g for w, g in zip(args, gradients)), value

    return step


def transformer_inputs(layers: int, width: int, vocabulary: int, length: int) -> list[Input]:
    inputs = [weight("embedding", (vocabulary, width), "model,_")]
    for i in range(layers):
        inputs += [weight(f"layer{i}.{name}", (width, width), "_,model") for name in ("query", "key", "value")]
        inputs += [
            weight(f"layer{i}.out", (width, width), "model,_"),
            Input(f"layer{i}.gain", "f32", (width,), "_", 0.5, 1 / 256),
            weight(f"layer{i}.up", (width, 4 * width), "_,model"),
            weight(f"layer{i}.down", (4 * width, width), "model,_"),
        ]
    return inputs + [indices(name, (8, length), vocabulary, "data,_") for name in ("tokens", "targets")]


def transformer(mesh: Mesh | None = None) -> Function:
    def constrain(x: jax.Array, spec: str) -> jax.Array:
        return x if mesh is None else jax.lax.with_sharding_constraint(x, placed(mesh, spec))

    def loss(weights: Results, tokens: jax.Array, targets: jax.Array) -> jax.Array:
        x = constrain(weights[0][tokens], "data,_,_")
        for i in range(1, len(weights), 7):
            *qkv, out, gain, up, down = weights[i : i + 7]
            q, k, v = (constrain((norm(x) @ w).reshape(*tokens.shape, 4, -1), "data,_,model,_") for w in qkv)
            scores = jnp.einsum("bqhd,bkhd->bhqk", q, k) / math.sqrt(q.shape[-1])
            attention = jax.nn.softmax(jnp.where(jnp.tri(tokens.shape[1], dtype=bool), scores, -1e9))
            x += jnp.einsum("bhqk,bkhd->bqhd", attention, v).reshape(x.shape) @ out
            x += constrain(jax.nn.gelu(norm(x) * gain @ up), "data,_,model") @ down
        return cross_entropy(norm(x) @ weights[0].T, targets)

    return training_step(loss)


def decode(keys: jax.Array, values: jax.Array, token: jax.Array, position: jax.Array, *weights: jax.Array) -> Results:
    """Decodes one token greedily. The first four results are the next call's first four arguments."""
    embedding, query, key, value, out = weights
    x = norm(embedding[token])
    keys = jax.lax.dynamic_update_index_in_dim(keys, x @ key, position, 1)
    values = jax.lax.dynamic_update_index_in_dim(values, x @ value, position, 1)
    scores = jnp.where(jnp.arange(keys.shape[1]) <= position, jnp.einsum("bd,bkd->bk", x @ query, keys), -1e9)
    logits = norm(jnp.einsum("bk,bkd->bd", jax.nn.softmax(scores), values) @ out) @ embedding.T
    return keys, values, jnp.argmax(logits, -1), position + 1, logits


def mlp_loss(weights: Results, x: jax.Array, labels: jax.Array) -> jax.Array:
    w1, b1, w2, b2 = weights
    return cross_entropy(jax.nn.relu(x @ w1 + b1) @ w2 + b2, labels)


def scan(w: jax.Array, state: jax.Array, xs: jax.Array) -> Results:
    def cell(h: jax.Array, x: jax.Array) -> Results:
        h = jnp.tanh(h @ w + x)
        return h, h.sum(-1)

    return jax.lax.scan(cell, state, xs)


def mixed(*args: jax.Array) -> Results:
    pred, s8, s64, u8, u32, f16, bf16, f64, c64, c128 = args
    return (
        pred ^ (f16 > 0), jnp.where(pred, s8, -s8), s64 << 40, u8 + 200, (u32 * 2654435761).max(),
        f16 * 3, bf16.T + 1, jnp.exp(f64), c64 * jnp.conj(c64[::-1]), c128 / (2 + 1j),
    )


def mapped(mesh: Mesh) -> Function:
    def local(x: jax.Array, w: jax.Array) -> Results:
        y = jax.lax.psum(x @ w, "model")
        return y, jax.lax.ppermute(y, "data", [(0, 1), (1, 0)]) + jax.lax.axis_index("data")

    specs = (PartitionSpec("data", "model"), PartitionSpec("model", None))
    return jax.shard_map(local, mesh=mesh, in_specs=specs, out_specs=(PartitionSpec("data", None),) * 2)


def export(
    name: str,
    function: Function,
    inputs: Sequence[Input],
    *,
    mesh: Mesh | None = None,
    result_specs: Sequence[str] = (),
    donate: Sequence[int] = (),
    suffix: str = "mlir",
) -> str:
    """Writes one program and returns its entry in the manifest."""
    options = {}
    if mesh is not None:
        options["in_shardings"] = tuple(placed(mesh, i.spec) for i in inputs)
        options["out_shardings"] = tuple(placed(mesh, spec) for spec in result_specs)
    arrays = [item.array(seed) for seed, item in enumerate(inputs)]
    lowered = jax.jit(function, donate_argnums=tuple(donate), keep_unused=True, **options).lower(*arrays)
    encodings = {
        "mlir": lambda: lowered.as_text().encode(),
        "mlirbc": lambda: stablehlo.serialize_portable_artifact_str(lowered.as_text(), "1.0.0"),
        "pb": lambda: lowered.compiler_ir("hlo").as_serialized_hlo_module_proto(),
    }
    (DATA / f"{name}.{suffix}").write_bytes(encodings[suffix]())
    results = lowered.compile()(*arrays)

    # The variants of a model share the outputs of the first. Only small ones are kept.
    family = name.split("_")[0]
    kept = [r.nbytes <= 8192 for r in results]
    if name == family:
        (DATA / f"{family}.outputs").write_bytes(b"".join(np.asarray(r).tobytes() for r, k in zip(results, kept) if k))
    parameters = [
        vars(i) | {"shardDims": placed(mesh, i.spec).shard_shape(i.dims) if mesh else i.dims} for i in inputs
    ]
    described = [
        {"dtype": TYPE_NAMES[r.dtype], "dims": r.shape, "shardDims": r.sharding.shard_shape(r.shape), "spec": s, "kept": k}
        for r, s, k in zip(results, result_specs or [""] * len(results), kept)
    ]
    return json.dumps({
        "name": name, "file": f"{name}.{suffix}", "outputs": f"{family}.outputs", "donate": list(donate),
        "devices": mesh.size if mesh else 1, "axes": ",".join(f"{a}={n}" for a, n in mesh.shape.items()) if mesh else "",
        "parameters": parameters, "results": described,
    }, separators=(",", ":"))


def export_training(name: str, function: Function, inputs: Sequence[Input], mesh: Mesh | None = None, donate: bool = False) -> str:
    specs = [i.spec for i in inputs[:-2]] + [""]
    return export(name, function, inputs, mesh=mesh, result_specs=specs, donate=range(len(inputs) - 2) if donate else ())


def main() -> None:
    jax.config.update("jax_num_cpu_devices", 8)
    jax.config.update("jax_traceback_in_locations_limit", 0)  # keeps file paths out of the programs
    meshes = {n: Mesh(np.reshape(jax.devices("cpu")[:n], (2, -1)), ("data", "model")) for n in (4, 8)}
    small = transformer_inputs(layers=1, width=16, vocabulary=32, length=8)
    mlp_inputs = [
        weight("w1", (12, 16), "_,model"), weight("b1", (16,), "model"), weight("w2", (16, 4), "model,_"),
        weight("b2", (4,), "_"), Input("x", "f32", (8, 12), "data,_"), indices("labels", (8,), 4, "data"),
    ]
    mlp = functools.partial(export, function=training_step(mlp_loss), inputs=mlp_inputs)
    entries = [
        export_training("transformer", transformer(), small),
        export_training("transformer_donate", transformer(), small, donate=True),
        export_training("large", transformer(), transformer_inputs(layers=4, width=256, vocabulary=1024, length=64), donate=True),
        mlp("mlp"),
        mlp("mlp_bytecode", suffix="mlirbc"),
        mlp("mlp_hlo", suffix="pb"),
        export("scan", scan, [weight("w", (8, 8)), Input("state", "f32", (2, 8)), Input("xs", "f32", (20, 2, 8))]),
        export("decode", decode, [
            Input("keys", "f32", (2, 32, 16)), Input("values", "f32", (2, 32, 16)), indices("token", (2,), 32),
            Input("position", "s32", (), "", 3, 0, 1), weight("embedding", (32, 16)),
            *(weight(name, (16, 16)) for name in ("query", "key", "value", "out")),
        ], donate=(0, 1)),
    ]
    with jax.enable_x64(True):
        integers = [Input(t, t, (2, 3), "", -100 if t[0] == "s" else 0, 1, 200) for t in ("s8", "s64", "u8", "u32")]
        floats = [Input(t, t, (2, 3)) for t in ("f16", "bf16", "f64", "c64", "c128")]
        entries.append(export("mixed", mixed, [Input("pred", "pred", (2, 3), "", 0, 1, 2), *integers, *floats]))
    for dialect in ("shardy", "gspmd"):
        jax.config.update("jax_use_shardy_partitioner", dialect == "shardy")
        for n, mesh in meshes.items():
            entries.append(export_training(f"transformer_{dialect}{n}", transformer(mesh), small, mesh, donate=n == 8))
        entries.append(export(
            "shardmap" if dialect == "shardy" else "shardmap_gspmd", mapped(meshes[4]),
            [Input("x", "f32", (4, 8), "data,model"), weight("w", (8, 6), "model,_")],
            mesh=meshes[4], result_specs=["data,_"] * 2,
        ))
    (DATA / "manifest.jsonl").write_text("\n".join(entries) + "\n")


if __name__ == "__main__":
    main()
