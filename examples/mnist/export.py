"""Exports the programs in programs/ from JAX.

Run it with JAX 0.10.2: python examples/mnist/export.py
"""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

import jax
import jax.numpy as jnp

SHAPES = [(5, 5, 1, 10), (10,), (5, 5, 10, 20), (20,), (320, 50), (50,), (50, 10), (10,)]

# A batch size that appears nowhere else. It is written as BATCH, for model.go to fill in.
BATCH = 7919

Arrays = tuple[jax.Array, ...]


def layer(x: jax.Array, kernel: jax.Array, bias: jax.Array) -> jax.Array:
    """A convolution, 2x2 max pooling and a rectifier."""
    x = jax.lax.conv_general_dilated(x, kernel, (1, 1), "VALID", dimension_numbers=("NHWC", "HWIO", "NHWC"))
    n, h, w, c = x.shape
    return jax.nn.relu(x.reshape(n, h // 2, 2, w // 2, 2, c).max(axis=(2, 4)) + bias)


def logits(p: Arrays, images: jax.Array) -> jax.Array:
    x = (images.astype(jnp.float32)[..., None] / 255 - 0.286) / 0.353
    x = layer(layer(x, p[0], p[1]), p[2], p[3]).reshape(len(x), -1)
    return jax.nn.relu(x @ p[4] + p[5]) @ p[6] + p[7]


def loss(p: Arrays, images: jax.Array, labels: jax.Array) -> jax.Array:
    total = -(jax.nn.log_softmax(logits(p, images)) * jax.nn.one_hot(labels, 10)).sum()
    return total / (labels < 10).sum()  # counted, so that the batch size appears only in shapes


def gradient(p: Arrays, images: jax.Array, labels: jax.Array) -> Arrays:
    value, gradients = jax.value_and_grad(loss)(p, images, labels)
    return (*gradients, value)


def update(p: Arrays, velocity: Arrays, gradients: Arrays, rate: jax.Array) -> Arrays:
    velocity = tuple(0.9 * v + g for v, g in zip(velocity, gradients))
    return (*(w - rate * v for w, v in zip(p, velocity)), *velocity)


def evaluate(p: Arrays, images: jax.Array, labels: jax.Array) -> jax.Array:
    return (logits(p, images).argmax(axis=1) == labels).sum(dtype=jnp.int32)


def export(function: Callable[..., object], arguments: Sequence[object]) -> None:
    text = jax.jit(function).lower(*arguments).as_text()
    text = re.sub(r" attributes \{mhlo\.num_.*?\}", "", text, count=1)  # the number of replicas is chosen at run time
    path = Path(__file__).parent / "programs" / f"{function.__name__}.mlir"
    path.write_text(text.replace(str(BATCH), "BATCH"))


def main() -> None:
    p = tuple(jax.ShapeDtypeStruct(shape, jnp.float32) for shape in SHAPES)
    batch = (jax.ShapeDtypeStruct((BATCH, 28, 28), jnp.uint8), jax.ShapeDtypeStruct((BATCH,), jnp.uint8))
    export(gradient, (p, *batch))
    export(update, (p, p, p, jax.ShapeDtypeStruct((), jnp.float32)))
    export(evaluate, (p, *batch))


if __name__ == "__main__":
    main()
